package status

import (
	"fmt"
	"slices"

	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/podstate/worker"
	"github.com/sluice/sluice/domain/reconcile"
)

// The conditions of a dataset whose runtime has workers, or masters. While true, the ready ones are their own reason.
const (
	WorkersReady, WorkersUpToDate = "WorkersReady", "WorkersUpToDate"
	MasterReady, MasterUpToDate   = "MasterReady", "MasterUpToDate"
)

// Reasons of those conditions.
const (
	ReasonRollingOut     fault.Reason = "RollingOut"
	ReasonRolloutStopped fault.Reason = "RolloutStopped"
	ReasonAwaitsDeletion fault.Reason = "AwaitsDeletion"
)

// WorkerCount tallies workers or masters. Updated are those that run the current revision.
type WorkerCount struct {
	Count
	Updated int
}

func countOf(g reconcile.Group) WorkerCount {
	count := WorkerCount{Count: Count{Desired: g.Replicas, Current: len(g.Pods), Ready: g.Ready()}}
	if g.Asked != nil && g.Asked.Replicas < 0 {
		count.Desired = count.Current
	}
	for _, p := range g.Wanted() {
		if p.RolledOut() && g.Want != nil && !g.Outdated(p) {
			count.Updated++
		}
	}
	return count
}

func (f facts) groupChecks(g reconcile.Group, ready, upToDate string) []check {
	if g.Asked == nil {
		return nil
	}
	every := "every " + g.Role.String()
	return []check{
		checked(ready, fault.Reason(ready), every+" is ready", f.groupUnready(g)...),
		checked(upToDate, ReasonUpToDate, every+" runs the current settings", f.groupOutdated(g)),
	}
}

func (f facts) groupUnready(g reconcile.Group) []*fault.Fault {
	count := countOf(g)
	if count.Ready >= count.Desired {
		return nil
	}
	waits := fault.Waiting(worker.ReasonStarting, "%d of %d %ss are ready", count.Ready, count.Desired, g.Role)
	if g.Want == nil {
		waits = f.blocked()
	}
	unready := f.podProblems(g, func(p worker.Pod) bool { return !p.Ready() })
	return slices.Concat(unready, f.Problems.Of(g.Part), present(waits))
}

func (f facts) groupOutdated(g reconcile.Group) *fault.Fault {
	count, problems := countOf(g), f.Problems.Of(g.Part)
	switch {
	case len(problems) > 0:
		return problems[0]
	case count.Updated >= count.Desired:
		return nil
	case g.Want == nil:
		return f.blocked()
	}
	progress := fmt.Sprintf("%d of %d %ss are updated", count.Updated, count.Desired, g.Role)
	var outdated []string
	for _, p := range slices.DeleteFunc(g.Wanted(), func(p worker.Pod) bool { return !g.Outdated(p) }) {
		outdated = append(outdated, p.Name)
	}
	if g.Strategy == worker.OnDelete && len(outdated) > 0 {
		return fault.Waiting(ReasonAwaitsDeletion,
			"updateStrategy is %s, so these %ss keep their settings until you delete them: %s",
			worker.OnDelete, g.Role, few(outdated, ", "))
	}
	if stuck := f.podProblems(g, func(p worker.Pod) bool { return !g.Outdated(p) }); len(stuck) > 0 {
		return stuck[0].Wrap(ReasonRolloutStopped, progress+", and the rollout has stopped: ")
	}
	return fault.Waiting(ReasonRollingOut, "%s", progress)
}

func (f facts) podProblems(g reconcile.Group, counts func(worker.Pod) bool) (faults []*fault.Fault) {
	for _, p := range g.Wanted() {
		if problem := p.Problem(f.Key.Namespace); problem != nil && counts(p) {
			faults = append(faults, problem)
		}
	}
	return faults
}

// behind reports whether one of the pods may still use earlier keys.
func behind(g reconcile.Group) bool {
	return slices.ContainsFunc(g.Wanted(), func(p worker.Pod) bool {
		return p.Mounter.Reports() && p.Ready() &&
			(g.Config == nil || p.Status.Applied != g.Config.Revision || !p.Status.Current)
	})
}
