package load

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/podstate/worker"
)

// Targets is what a dataset offers its loads.
type Targets struct {
	// Support is nil while Blocker keeps it from being known. Gone is true if the dataset is missing or going.
	Support *warm.Support
	Blocker *fault.Fault
	Gone    bool
	Pods    []Target
	// Key and OwnPods are for loads that run in a pod of their own.
	Key     dataset.Key
	OwnPods []podstate.LoadPod
}

// Target is a pod whose cache a load fills.
type Target struct {
	// UID is empty while there is no such pod.
	Name, UID, Node string
	Ready           bool
	// Problem says why it will not be ready by itself.
	Problem  *fault.Fault
	Capacity int64
	// Follower is the UID of a FUSE pod that must rescan once this pod has finished.
	Follower string
	// Reports are those of its node.
	Reports []warm.Progress
}

// TargetsOf chooses the workers, if they run clients, and otherwise the FUSE pods that are started ahead. An engine
// that loads by itself has one target, or none.
func TargetsOf(b engine.Desired, servers engine.Servers, states []podstate.NodeState, own []podstate.LoadPod) Targets {
	workers := servers.Workers
	switch {
	case b.Dataset != dataset.Present:
		return Targets{Gone: true,
			Blocker: fault.Waiting(ReasonNoDataset, "Dataset %s does not exist or is being deleted", b.Key).
				Advise("create it or change spec.dataset.name")}
	case b.Spec.IsGuest():
		return Targets{
			Support: &warm.Support{Refusal: "the Dataset refers to another, whose cache it uses: load that one"},
		}
	case (b.Container == nil && !b.NoClient) || b.TearingDown():
		cause := cmp.Or(b.Blocker, &fault.Fault{Message: "its runtime is being deleted"})
		return Targets{
			Gone:    b.TearingDown(),
			Blocker: cause.Wrap(ReasonDatasetUnready, "Dataset "+b.Key.String()+" is not ready: "),
		}
	}
	g := Targets{Support: new(b.Caching.Warm), Key: b.Key, OwnPods: own}
	if b.Blocker != nil {
		g.Blocker = b.Blocker.Wrap(ReasonDatasetUnready, "Dataset "+b.Key.String()+" is not ready: ")
	}
	switch {
	case g.Support.Shared && workers.Replicas == 0:
		g.Support.Refusal = "the runtime has no workers to warm: set worker.replicas"
	case g.Support.Shared:
		g.Blocker = fault.First(g.Blocker, b.Worker.Invalid)
		b.Caching.Style.Pooled = false // each has a share of its own
		g.Pods = workerTargets(b, workers, states)
	case g.Support.Runner == warm.OwnPod:
	case g.Support.Runner == warm.FirstMaster && workers.Replicas > 0:
		lead := servers.Lead()
		g.Pods = []Target{{
			Name: b.Key.PodName(dataset.Master, 0), UID: lead.UID, Node: lead.Node, Ready: g.Blocker == nil,
			Reports: reportsOn(lead.Node, states),
		}}
	case g.Support.Runner == warm.FirstMaster:
		g.Support.Refusal = "the runtime has no workers to warm: set spec.replicas"
	case workers.Replicas > 0 && !b.Caching.InFusePods:
		g.Pods = workerTargets(b, workers, states)
	case workers.Replicas > 0 || len(b.Prestart) > 0:
		g.Support.Command, g.Pods = nil, fuseTargets(b, workers, states) // the command cannot work on a read-only mount
	default:
		g.Support.Refusal = cmp.Or(g.Support.Refusal,
			"the runtime has no pods to warm: give it workers, or set fuse.prestartNodeSelector")
	}
	return g
}

func reportsOn(node string, states []podstate.NodeState) []warm.Progress {
	for _, s := range states {
		if s.Node.Name == node && s.NodeMount != nil {
			return s.NodeMount.Status.Loads
		}
	}
	return nil
}

func workerTargets(b engine.Desired, workers worker.Set, states []podstate.NodeState) []Target {
	var targets []Target
	for ordinal := range workers.Replicas {
		pod, _ := workers.Pod(ordinal)
		t := Target{
			Name: b.Key.PodName(dataset.Worker, ordinal), UID: pod.UID, Node: pod.Node, Ready: pod.Ready(),
			Problem: pod.Problem(b.Key.Namespace),
		}
		i := slices.IndexFunc(states, func(s podstate.NodeState) bool {
			return s.Node.Name == pod.Node && s.NodeMount != nil
		})
		if i >= 0 {
			t.Reports = states[i].NodeMount.Status.Loads
			if states[i].Serving() && !b.Caching.Style.Pooled && !b.Container.CacheInEmptyDir {
				t.Follower = states[i].Pod.UID
			}
		}
		if pod.Status.Cache != nil && !b.Caching.Style.Pooled {
			t.Capacity = pod.Status.Cache.Capacity
		}
		if t.Ready && b.Caching.Style.Pooled {
			return []Target{t} // it fills the whole group
		}
		targets = append(targets, t)
	}
	return targets
}

func fuseTargets(b engine.Desired, workers worker.Set, states []podstate.NodeState) []Target {
	var targets []Target
	for ordinal := range workers.Replicas {
		if pod, _ := workers.Pod(ordinal); pod.Node == "" { // a FUSE pod will follow it
			targets = append(targets, Target{
				Name: b.Key.PodName(dataset.Worker, ordinal), Problem: pod.Problem(b.Key.Namespace),
			})
		}
	}
	goal := b.Goal()
	for _, state := range states {
		if !goal.Prestarts(state) || !goal.Wants(state) {
			continue
		}
		t := Target{
			Name: b.Key.FusePodName(state.Node.Name), Node: state.Node.Name, Ready: state.Serving(),
			Problem: state.Problem(goal, b.Key.Namespace),
		}
		if report, known := state.Status(); known {
			t.UID, t.Reports = state.Pod.UID, report.Loads
			if report.Cache != nil {
				t.Capacity = report.Cache.Capacity
			}
			if len(report.Problems) > 0 && report.Problems[0].Error != "" && !t.Ready {
				t.Problem = cmp.Or(t.Problem,
					fault.Waiting(ReasonRuntimeUnready, "%s", report.Problems[0].Describe(" on node "+t.Node)))
			}
		}
		targets = append(targets, t)
	}
	return targets
}

// unready waits for the pods that are on their way, but not for those that are stuck, as long as one is ready.
func (g Targets) unready() *fault.Fault {
	if g.Support != nil && g.Support.Runner != warm.EachCache && (!g.Support.Shared || g.Blocker != nil) {
		return g.Blocker
	}
	var coming, stuck *fault.Fault
	ready := false
	for _, t := range g.Pods {
		ready = ready || t.Ready
		switch {
		case t.Ready:
		case t.Problem == nil:
			coming = fault.First(coming, fault.Waiting(ReasonRuntimeUnready, "waiting for pod %s to be ready", t.Name))
		default:
			stuck = fault.First(stuck, t.Problem.Wrap(ReasonRuntimeUnready, ""))
		}
	}
	if ready && g.Support != nil {
		return coming
	}
	return fault.First(g.Blocker, stuck, coming,
		fault.Waiting(ReasonRuntimeUnready, "no schedulable node matches fuse.prestartNodeSelector").
			Advise("label one"))
}
