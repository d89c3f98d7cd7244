package status

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/reconcile"
)

// Reasons of the MountsSynced condition.
const (
	ReasonSynced      fault.Reason = "Synced"
	ReasonSyncing                  = reconcile.ReasonSyncing
	ReasonMountFailed fault.Reason = "MountFailed"
	// ReasonSent is Synced with sidecars, of which less is known.
	ReasonSent fault.Reason = "SentToSidecars"
	// ReasonNotReady means that the Ready condition has the cause.
	ReasonNotReady fault.Reason = "NotReady"
)

func (f facts) mountsSynced() check {
	nodes := f.active()
	reason, message := ReasonSynced, "every node serves the current mounts and keys"
	switch {
	case len(f.Sidecars) > 0:
		reason, message = ReasonSent, "every FUSE pod serves the current config, and it was sent to every sidecar; a "+
			"sidecar confirms nothing, so see its log"
	case f.Cluster != nil:
		message = "every pod has the current config"
	case len(nodes) == 0:
		message = "no node uses the dataset, so the mounts have not been tried"
	case f.Container != nil && !f.Container.Mounter.Reports():
		message = "every node has the current config, and its mount table shows the mounts; the image does not " +
			"confirm more"
	}
	return checked(MountsSynced, reason, message, f.unsynced(nodes)...)
}

func (f facts) unsynced(nodes []podstate.NodeState) []*fault.Fault {
	if f.Config == nil {
		return present(f.blocked())
	}
	var failures, pods, waits []*fault.Fault
	for _, n := range nodes {
		node := n.Node.Name
		pods = append(pods, f.podProblem(n))
		status, applied := f.applied(n)
		switch {
		case !applied:
			waits = append(waits, fault.Waiting(ReasonSyncing, "node %s has not applied the config yet", node))
			continue
		case len(status.Problems) == 0 && status.State != nodemount.Serving && len(f.Config.Mounts) > 0:
			waits = append(waits, fault.Waiting(ReasonSyncing, "on node %s, %s", node, status.Detail))
		}
		for _, p := range status.Problems {
			if p.Error != "" {
				failures = append(failures, MountProblem(node, p))
			} else {
				waits = append(waits, MountProblem(node, p))
			}
		}
	}
	if !f.sent() {
		waits = append(waits, fault.Waiting(ReasonSyncing, "the config is being sent to the sidecars"))
	}
	return slices.Concat(f.refusedMounts(), f.Problems.Of(reconcile.Setup), f.sourceProblems(true),
		slices.DeleteFunc(failures, f.repeatsRefusal), f.sidecarProblems(), pods, present(f.sourcesBehind()), waits)
}

func (f facts) sent() bool {
	return !slices.ContainsFunc(f.Sidecars, func(s podstate.Sidecar) bool { return !s.Sent(f.Config.Revision) })
}

// blocked points at the cause without repeating it as a second alarm.
func (f facts) blocked() *fault.Fault {
	if cause := fault.First(f.deletion(), f.Blocker); cause != nil {
		return cause.Wrap(ReasonNotReady, "")
	}
	return fault.Waiting(ReasonNotReady, "see the Ready condition")
}

func (f facts) applied(s podstate.NodeState) (nodemount.Status, bool) {
	report, _ := s.Status()
	return report, report.Applied == f.Config.Revision
}

// refusedMounts puts a missing Secret first, since more than one mount may wait for it.
func (f facts) refusedMounts() []*fault.Fault {
	if f.Config == nil {
		return nil
	}
	return slices.SortedStableFunc(slices.Values(f.Config.Refused), func(a, b *fault.Fault) int {
		return cmp.Compare(b.Kind, a.Kind)
	})
}

// repeatsRefusal reports whether a node only says back what the config has told it.
func (f facts) repeatsRefusal(p *fault.Fault) bool {
	return slices.ContainsFunc(f.refusedMounts(), func(refused *fault.Fault) bool {
		return p.Reason == ReasonMountFailed && refused.Mount == p.Mount
	})
}
