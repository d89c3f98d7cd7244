package status

import (
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/reconcile"
)

// Reasons of the FuseUpToDate condition.
const (
	ReasonUpToDate        fault.Reason = "UpToDate"
	ReasonReadersAttached fault.Reason = "ReadersAttached"
	ReasonReplacing       fault.Reason = "Replacing"
	ReasonAwaitsWriters   fault.Reason = "AwaitsWriters"
)

func (f facts) fuseUpToDate() check {
	return checked(FuseUpToDate, ReasonUpToDate, "every FUSE pod has the current settings", f.outdated())
}

func (f facts) outdated() *fault.Fault {
	goal := f.Goal()
	if goal.Revision == "" && (!f.NoClient || f.Blocker != nil) {
		return f.blocked()
	}
	var waiting, writing, replacing, reading []string
	stopped := fault.First(f.Problems.Of(reconcile.Rollout)...)
	for i, step := range podstate.Rollout(goal, f.Nodes, f.Now) {
		n := f.Nodes[i]
		stopped = fault.First(stopped, n.RolloutProblem(goal, f.Key.Namespace))
		if len(n.Readers) > 0 {
			reading = append(reading, n.Node.Name)
		}
		switch {
		case step == podstate.AwaitWriters:
			writing = append(writing, n.Node.Name)
		case step != podstate.AwaitNewPod && (n.Pod == nil || !goal.Outdated(n.Pod.FusePod)):
		case step == podstate.NoRollout && len(n.Readers) > 0 && !n.Pod.Terminating():
			waiting = append(waiting, n.Node.Name)
		default:
			replacing = append(replacing, n.Node.Name)
		}
	}
	var sidecars []string
	for _, sidecar := range f.Sidecars {
		if sidecar.Revision != goal.Revision {
			sidecars = append(sidecars, sidecar.Name)
		}
	}
	switch {
	case stopped != nil:
		return stopped.Wrap(ReasonRolloutStopped, "the rollout of FUSE pods has stopped: ")
	case len(writing) > 0:
		return fault.Waiting(ReasonAwaitsWriters, "these nodes keep the previous FUSE pod until the files that are "+
			"open for writing are closed and stored: %s", few(writing, ", "))
	case len(waiting) > 0:
		return fault.Waiting(ReasonReadersAttached,
			"these nodes keep the previous FUSE pod until their readers exit: %s", few(waiting, ", "))
	case f.Binding.SpecDiffers && len(reading) > 0:
		return fault.Waiting(ReasonReadersAttached,
			"the claim keeps its access modes, size and node affinity until the readers on these nodes exit: %s",
			few(reading, ", "))
	case len(sidecars) > 0:
		return fault.Waiting(ReasonReadersAttached,
			"these pods keep the previous sidecar until they are made again: %s", few(sidecars, ", "))
	case len(replacing) > 0:
		return fault.Waiting(ReasonReplacing, "the FUSE pods on these nodes are being replaced: %s",
			few(replacing, ", "))
	}
	return nil
}
