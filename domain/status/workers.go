package status

import (
	"fmt"
	"slices"

	"github.com/sluice/sluice/domain/cache"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/worker"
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

func (f Facts) workerCount() WorkerCount {
	count := WorkerCount{Count: Count{Desired: f.Fleet.Replicas, Current: len(f.Fleet.Pods)}}
	if f.Workers != nil && f.Workers.Replicas < 0 {
		count.Desired = count.Current
	}
	for _, p := range f.Fleet.Wanted() {
		if p.Ready() {
			count.Ready++
		}
		if p.Settled() && f.Fleet.Want != nil && !f.Fleet.Outdated(p) {
			count.Updated++
		}
	}
	return count
}

func (f Facts) workerConditions() []Condition {
	var conditions []Condition
	if f.Workers != nil {
		conditions = append(conditions,
			condition(WorkersReady, f.workersUnready(), ReasonWorkersReady, "every worker is ready"),
			condition(WorkersUpToDate, f.workersOutdated(), ReasonUpToDate, "every worker runs the current settings"))
	}
	return conditions
}

func (f Facts) workersUnready() *fault.Fault {
	count := f.workerCount()
	if count.Ready >= count.Desired {
		return nil
	}
	trouble := f.workerTrouble(func(p worker.Pod) bool { return !p.Ready() })
	if f.Fleet.Want == nil {
		return fault.First(trouble, f.WorkerProblem, f.blocked())
	}
	return fault.First(trouble, f.WorkerProblem, fault.Waiting(worker.ReasonStarting, "%d of %d workers are ready", count.Ready, count.Desired))
}

func (f Facts) workersOutdated() *fault.Fault {
	count := f.workerCount()
	switch {
	case f.WorkerProblem != nil:
		return f.WorkerProblem
	case count.Updated >= count.Desired:
		return nil
	case f.Fleet.Want == nil:
		return f.blocked()
	}
	progress := fmt.Sprintf("%d of %d workers are updated", count.Updated, count.Desired)
	var outdated []string
	for _, p := range slices.DeleteFunc(f.Fleet.Wanted(), func(p worker.Pod) bool { return !f.Fleet.Outdated(p) }) {
		outdated = append(outdated, p.Name)
	}
	if f.Fleet.Strategy == worker.OnDelete && len(outdated) > 0 {
		return fault.Waiting(ReasonAwaitsDeletion, "updateStrategy is %s, so these workers keep their settings until you delete them: %s", worker.OnDelete, few(outdated, ", "))
	}
	if trouble := f.workerTrouble(func(p worker.Pod) bool { return !f.Fleet.Outdated(p) }); trouble != nil {
		return fault.Waiting(ReasonRolloutStopped, "%s, and the rollout has stopped: %s", progress, trouble.Message)
	}
	return fault.Waiting(ReasonRollingOut, "%s", progress)
}

func (f Facts) workerTrouble(counts func(worker.Pod) bool) *fault.Fault {
	for _, p := range f.Fleet.Wanted() {
		if trouble := p.Trouble(f.Key.Namespace); trouble != nil && counts(p) {
			return trouble
		}
	}
	return nil
}

// workersBehind reports whether a worker may still use earlier keys.
func (f Facts) workersBehind() bool {
	return slices.ContainsFunc(f.Fleet.Wanted(), func(p worker.Pod) bool {
		return p.Agent && p.Ready() && (f.WorkerConfig == nil || p.Report.Applied != f.WorkerConfig.Revision || !p.Report.Current)
	})
}

func (f Facts) cacheSummary() *cache.Summary {
	var nodes []cache.Node
	for _, site := range f.Sites {
		if site.Record != nil && !site.Node.Gone {
			nodes = append(nodes, site.Record.Report.Figures())
		}
	}
	return cache.Summarize(f.Caching.Style, nodes)
}
