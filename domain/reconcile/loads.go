package reconcile

import (
	"slices"

	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/operation/load"
	"github.com/sluice/sluice/domain/podstate"
)

// planLoads moves each DataLoad on. Its orders reach the nodes with PlanPods.
func planLoads(s State) Plan {
	if len(s.Loads) == 0 {
		return Plan{}
	}
	var plans []Plan
	targets := load.TargetsOf(s.Desired, s.Servers(), s.Nodes, s.LoadPods)
	for _, l := range s.Loads {
		name, decision := l.Key.Name, load.Next(l, targets, s.Now)
		about := Description{Object: "dataload/" + name}
		var actions []Action
		switch {
		case decision.Expired:
			about.Reason = "its time to live is over, or it was deleted"
			actions = []Action{DeleteLoad{about, name}}
		case decision.State.NeedsEvent(l.State):
			about.Reason = decision.State.Message
			fallthrough
		case decision.State != l.State:
			actions = []Action{UpdateLoadStatus{about, name, decision.State}}
		}
		plan := do(Subject{Load, name}, actions...).again(decision.Again)
		plan.loads = []load.Decision{decision}
		plans = append(plans, plan)
	}
	return join(plans...)
}

// withOrders gives the nodes the orders of the loads that run. No run begins or ends before its status shows it: it is
// named after its start, and its outcome goes with its orders.
func (s State) withOrders(decisions []load.Decision) State {
	s.Loads = slices.Clone(s.Loads)
	for i, decision := range decisions {
		if s.History.failedAt(Subject{Load, s.Loads[i].Key.Name}, s.Now) {
			decision = load.Unchanged(s.Loads[i], s.Nodes)
		}
		s.Loads[i].State = decision.State
		for _, order := range decision.Orders {
			if node := s.node(order.Node); node != nil {
				node.Orders = append(slices.Clip(node.Orders), order.Order)
			} else if s.Caching.Warm.Runner == warm.OwnPod {
				s.LoadRuns = append(slices.Clip(s.LoadRuns), LoadRun{s.Loads[i].Key.Name, order.Order})
			}
		}
	}
	return s
}

// LoadRun is a run of the DataLoad of that name.
type LoadRun struct {
	Load  string
	Order warm.Order
}

// planLoadPods keeps the pod of a run that has ended, for its log, until the next run or the DataLoad's deletion.
func planLoadPods(s State) Plan {
	var plans []Plan
	for _, p := range s.LoadPods {
		kept := slices.ContainsFunc(s.Loads, func(l load.Load) bool {
			return s.Key.LoadPodName(l.State.Run()) == p.Name &&
				(l.State.Phase == load.Executing || p.Succeeded || p.Failed)
		})
		if !p.Terminating && (!kept || s.RemovesOwnPods()) {
			plans = append(plans, do(Subject{Load, p.Name}, DeleteLoadPod{pod(p.Name, "its run is over"), p.Name}))
		}
	}
	e, _ := s.Engine.(engine.LoadEngine)
	for _, run := range s.LoadRuns {
		name := s.Key.LoadPodName(run.Order.ID)
		if !slices.ContainsFunc(s.LoadPods, func(p podstate.LoadPod) bool { return p.Name == name }) {
			create := CreateLoadPod{pod(name, "DataLoad "+run.Load+" runs"), name, run.Load, e.Loader(s.Dir, run.Order)}
			plans = append(plans, do(Subject{Load, name}, create))
		}
	}
	return join(plans...)
}
