package reconcile

import (
	"slices"

	"github.com/sluice/sluice/domain/operation/load"
)

// planLoads moves each DataLoad on. Its orders reach the nodes with PlanPods.
func planLoads(s State) Plan {
	if len(s.Loads) == 0 {
		return Plan{}
	}
	var plans []Plan
	targets := load.TargetsOf(s.Desired, s.WorkerSet, s.Nodes)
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
			}
		}
	}
	return s
}
