package load

import (
	"cmp"
	"fmt"
	"time"

	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/podstate"
)

// Phase is where a load stands.
type Phase string

// The phases. A load that repeats goes from Complete or Failed back to Executing.
const (
	Pending   Phase = "Pending"
	Executing Phase = "Executing"
	Complete  Phase = "Complete"
	Failed    Phase = "Failed"
)

// State is a DataLoad's status. Its times are whole seconds, as the API stores them.
type State struct {
	Phase   Phase
	Reason  fault.Reason
	Message string
	// Version is that of the Load which the rest describes.
	Version                   string
	Started, Ended            time.Time
	LastSchedule, LastSuccess time.Time
	// Cleared is true once the operation in runAfter has been seen complete.
	Cleared bool
	// Done and Total are sums over Pods, of which PodsDone have finished.
	Done, Total    warm.Count
	Pods, PodsDone int
}

func (s State) finished() bool { return s.Phase == Complete || s.Phase == Failed }

// NeedsEvent reports whether the state deserves an event: it is another run, wait or outcome.
func (s State) NeedsEvent(before State) bool {
	return s.Reason != before.Reason || !s.Started.Equal(before.Started)
}

// IsWarning reports whether that event is a warning.
func (s State) IsWarning() bool { return s.Phase == Failed || s.Reason == ReasonNoDataset }

// Run is the ID of the orders of the latest run.
func (s State) Run() string { return fmt.Sprint(s.Version, "-", s.Started.Unix()) }

// Decision is what follows for a load.
type Decision struct {
	State  State
	Orders []NodeOrder
	// Expired asks for the DataLoad to be deleted.
	Expired bool
	// Again is how soon time alone changes the decision, or zero.
	Again time.Duration
}

// NodeOrder is an order and the node of its pod.
type NodeOrder struct {
	Node string
	warm.Order
}

// Next decides for one load. All that it needs to go on after a restart is in the State.
func Next(l Load, targets Targets, now time.Time) Decision {
	s := l.State
	if l.Terminating {
		return Decision{State: s, Expired: true}
	}
	if s.finished() && !l.repeats() {
		return l.expire(s, now)
	}
	edited := s.Version != l.Version
	s.Version = l.Version
	if edited && l.After != nil && l.After.Phase != "" && l.After.Phase != Complete {
		s.Cleared = false // runAfter may name another by now
	}
	problem := l.check()
	var order warm.Order
	if problem == nil && targets.Support != nil {
		order, problem = l.order(*targets.Support)
		if targets.Support.Refusal != "" {
			problem = fault.Invalid(ReasonUnsupported, "%s", targets.Support.Refusal)
		}
	}
	switch {
	case problem != nil && s.Phase == Failed && s.Message == problem.Error():
		return Decision{State: s}
	case problem != nil:
		return l.expire(s.end(Failed, problem, now), now)
	case s.Phase == Executing && !edited:
		return l.execute(s, order, targets, now)
	}
	if due := l.due(s); s.Phase != Executing && due.After(now) {
		if !s.finished() || (edited && s.Phase == Failed) {
			s.Phase = Pending
			s.Reason = ReasonScheduled
			s.Message = "the next run is at " + due.UTC().Format(time.RFC3339)
		}
		return Decision{State: s, Again: due.Sub(now)}
	}
	s.Cleared = s.Cleared || l.After == nil || l.After.Phase == Complete
	if wait := fault.First(l.awaited(s), targets.unready()); wait != nil {
		s.Phase, s.Reason, s.Message = Pending, wait.Reason, wait.Error()
		return Decision{State: s}
	}
	s.Phase, s.Started, s.Ended = Executing, now.Truncate(time.Second), time.Time{}
	if l.repeats() {
		s.LastSchedule = s.Started
	}
	return l.execute(s, order, targets, now)
}

// Unchanged keeps a load's state, and the orders that the nodes have for it.
func Unchanged(l Load, states []podstate.NodeState) Decision {
	v := Decision{State: l.State}
	for _, state := range states {
		if state.NodeMount == nil {
			continue
		}
		for _, order := range state.NodeMount.Spec.Orders {
			if order.ID == l.State.Run() {
				v.Orders = append(v.Orders, NodeOrder{state.Node.Name, order})
			}
		}
	}
	return v
}

// due lets runs that were missed collapse into one.
func (l Load) due(s State) time.Time {
	switch {
	case !l.repeats():
		return time.Time{}
	case s.LastSchedule.IsZero():
		return l.Schedule(l.Created)
	}
	return l.Schedule(s.LastSchedule)
}

func (l Load) awaited(s State) *fault.Fault {
	switch {
	case s.Cleared:
		return nil
	case l.After.Phase == "":
		return fault.Waiting(ReasonWaiting, "waiting for DataLoad %s, which does not exist", l.After.Key).
			Advise("create it or change runAfter")
	case l.After.Phase == Failed:
		return fault.Waiting(ReasonWaiting, "waiting for DataLoad %s, which has failed", l.After.Key).
			Advise("create it again or change runAfter")
	}
	return fault.Waiting(ReasonWaiting, "waiting for DataLoad %s to complete", l.After.Key)
}

func (s State) end(phase Phase, outcome *fault.Fault, now time.Time) State {
	if s.Phase != Executing {
		s.Started = now.Truncate(time.Second)
	}
	s.Phase, s.Reason, s.Message, s.Ended = phase, outcome.Reason, outcome.Error(), now.Truncate(time.Second)
	if phase == Complete {
		s.LastSuccess = s.Ended
	}
	return s
}

// expire keeps a load that another waits for, which would otherwise never see it complete.
func (l Load) expire(s State, now time.Time) Decision {
	v := Decision{State: s}
	switch {
	case l.repeats() && l.Schedule != nil:
		v.Again = max(l.due(s).Sub(now), time.Second)
	case l.TTL == nil || l.repeats() || (l.Awaited && s.Phase == Complete):
	case s.Ended.Add(*l.TTL).After(now):
		v.Again = s.Ended.Add(*l.TTL).Sub(now)
	default:
		v.Expired = l.State.finished() // the status is written first
	}
	return v
}

func (l Load) execute(s State, order warm.Order, targets Targets, now time.Time) Decision {
	order.ID = s.Run()
	if targets.Support == nil {
		return l.executeUnready(s, targets, now)
	}
	left := s.Started.Add(order.Limit).Sub(now)
	r := targets.run(order)
	s.Done, s.Total, s.Pods, s.PodsDone = r.done, r.total, r.pods, r.pods-len(r.busy)
	switch {
	case r.failure != nil:
		return l.expire(s.end(Failed, r.failure, now), now)
	case r.pods > 0 && len(r.busy) == 0:
		return l.expire(s.end(Complete, fault.Waiting(ReasonSucceeded, "%s", r.outcome()), now), now)
	case left <= 0:
		return l.expire(s.end(Failed,
			fault.Waiting(ReasonTimedOut, "the load has not finished within %s%s", order.Limit, r.slowestPod()).
				Advise("raise the option timeout"), now), now)
	}
	s.Reason = ReasonExecuting
	s.Message = cmp.Or(r.account, fmt.Sprintf("%d of %d pods have finished", s.PodsDone, s.Pods))
	return Decision{State: s, Orders: r.orders, Again: left}
}

// executeUnready is for a run whose dataset is broken or gone, so that what the pods do is not known.
func (l Load) executeUnready(s State, targets Targets, now time.Time) Decision {
	order, _ := l.order(warm.Support{Command: []string{}}) // the options have passed, whatever the runtime took
	left, cause := s.Started.Add(order.Limit).Sub(now), targets.unready()
	switch {
	case targets.Gone:
		return l.expire(s.end(Failed, cause, now), now)
	case left <= 0:
		return l.expire(s.end(Failed,
			fault.Waiting(ReasonTimedOut, "the load has not finished within %s: %s", order.Limit, cause.Error()), now),
			now)
	}
	s.Reason, s.Message = cause.Reason, cause.Error()
	return Decision{State: s, Again: left}
}
