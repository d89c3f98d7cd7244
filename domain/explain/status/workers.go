package status

import (
	"fmt"
	"slices"

	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/podstate/worker"
	"github.com/sluice/sluice/domain/reconcile"
)

// The conditions of a dataset whose runtime has workers.
const (
	WorkersReady    = "WorkersReady"
	WorkersUpToDate = "WorkersUpToDate"
)

// Reasons of those conditions.
const (
	ReasonWorkersReady   fault.Reason = "WorkersReady"
	ReasonRollingOut     fault.Reason = "RollingOut"
	ReasonRolloutStopped fault.Reason = "RolloutStopped"
	ReasonAwaitsDeletion fault.Reason = "AwaitsDeletion"
)

// WorkerCount tallies workers. Updated are those that run the current revision.
type WorkerCount struct {
	Count
	Updated int
}

func (f facts) workerCount() WorkerCount {
	count := WorkerCount{Count: Count{Desired: f.WorkerSet.Replicas, Current: len(f.WorkerSet.Pods)}}
	if f.Workers != nil && f.Workers.Replicas < 0 {
		count.Desired = count.Current
	}
	for _, p := range f.WorkerSet.Wanted() {
		if p.Ready() {
			count.Ready++
		}
		if p.RolledOut() && f.WorkerSet.Want != nil && !f.WorkerSet.Outdated(p) {
			count.Updated++
		}
	}
	return count
}

func (f facts) workerChecks() []check {
	if f.Workers == nil {
		return nil
	}
	return []check{
		checked(WorkersReady, ReasonWorkersReady, "every worker is ready", f.workersUnready()...),
		checked(WorkersUpToDate, ReasonUpToDate, "every worker runs the current settings", f.workersOutdated()),
	}
}

func (f facts) workersUnready() []*fault.Fault {
	count := f.workerCount()
	if count.Ready >= count.Desired {
		return nil
	}
	waits := fault.Waiting(worker.ReasonStarting, "%d of %d workers are ready", count.Ready, count.Desired)
	if f.WorkerSet.Want == nil {
		waits = f.blocked()
	}
	unready := f.workerProblems(func(p worker.Pod) bool { return !p.Ready() })
	return slices.Concat(unready, f.Problems.Of(reconcile.Workers), present(waits))
}

func (f facts) workersOutdated() *fault.Fault {
	count, problems := f.workerCount(), f.Problems.Of(reconcile.Workers)
	switch {
	case len(problems) > 0:
		return problems[0]
	case count.Updated >= count.Desired:
		return nil
	case f.WorkerSet.Want == nil:
		return f.blocked()
	}
	progress := fmt.Sprintf("%d of %d workers are updated", count.Updated, count.Desired)
	var outdated []string
	for _, p := range slices.DeleteFunc(f.WorkerSet.Wanted(),
		func(p worker.Pod) bool { return !f.WorkerSet.Outdated(p) }) {
		outdated = append(outdated, p.Name)
	}
	if f.WorkerSet.Strategy == worker.OnDelete && len(outdated) > 0 {
		return fault.Waiting(ReasonAwaitsDeletion,
			"updateStrategy is %s, so these workers keep their settings until you delete them: %s",
			worker.OnDelete, few(outdated, ", "))
	}
	if stuck := f.workerProblems(func(p worker.Pod) bool { return !f.WorkerSet.Outdated(p) }); len(stuck) > 0 {
		return stuck[0].Wrap(ReasonRolloutStopped, progress+", and the rollout has stopped: ")
	}
	return fault.Waiting(ReasonRollingOut, "%s", progress)
}

func (f facts) workerProblems(counts func(worker.Pod) bool) (faults []*fault.Fault) {
	for _, p := range f.WorkerSet.Wanted() {
		if problem := p.Problem(f.Key.Namespace); problem != nil && counts(p) {
			faults = append(faults, problem)
		}
	}
	return faults
}

// workersBehind reports whether a worker may still use earlier keys.
func (f facts) workersBehind() bool {
	return slices.ContainsFunc(f.WorkerSet.Wanted(), func(p worker.Pod) bool {
		return p.Mounter.Reports() && p.Ready() &&
			(f.Worker.Config == nil || p.Status.Applied != f.Worker.Config.Revision || !p.Status.Current)
	})
}
