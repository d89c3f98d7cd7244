package diagnosis

import (
	"fmt"
	"slices"
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/explain/status"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
)

// fusePod says how the FUSE pod on a node stands. The status may be behind, and lists only some nodes, so the pod and
// the NodeMount are asked as well.
func (d Dataset) fusePod(s NodeState) Finding {
	key := dataset.Key{Namespace: d.Key.Namespace, Name: d.Key.FusePodName(s.Node)}
	name, container := fmt.Sprintf("FUSE pod %s on node %s", key, s.Node), s.Pod.Container
	ofPod := func(p dataset.Problem) bool {
		return p.Node == s.Node && p.Condition == status.Ready && slices.Contains(fusePodReasons, p.Reason)
	}
	if p, found := d.problem(ofPod); found {
		return d.fault(p.Fault)
	}
	switch problem := container.Problem(name, key.Namespace, key.Name); {
	case s.Pod.Stopping:
		return note(Waiting, "is stopping")
	case problem != nil && !container.Running:
		return d.fault(problem)
	case s.Obstacle != "" && (s.Status == nil || !s.Status.Alive):
		return d.fault(fault.Waiting(podstate.ReasonCannotStart, "%s", s.Obstacle))
	case s.PodPresence == Unread:
		return unread
	case s.PodPresence == Missing:
		return note(Waiting, "has not been made yet")
	case container.NeverRan && s.PodWarning != "" && s.PodAge > patience:
		return broken(podstate.ReasonCannotStart, name+" cannot start: "+s.PodWarning,
			"see "+describe(key)+", and "+askDoctor)
	case !container.Running:
		return note(Waiting, "is starting")
	case s.Pod.Restarts > 0:
		return note(OK, "running, after "+Count(s.Pod.Restarts, "restart"))
	}
	return note(OK, "running")
}

// client says whether the mounts on a node serve.
func (d Dataset) client(s NodeState) Finding {
	r := s.Status
	switch {
	case r == nil:
		return d.clientByStatus(s.Node)
	case status.StateProblem(s.Node, *r) != nil:
		return d.fault(status.StateProblem(s.Node, *r))
	case r.State == "" || (s.PodPresence == Present && r.PodUID != s.Pod.UID):
		return Finding{
			State: Waiting, Message: "the node plugin has not reported yet", Next: "if this lasts, " + askDoctor,
		}
	}
	for _, outdated := range []bool{false, true} {
		i := slices.IndexFunc(r.Problems, func(p nodemount.MountProblem) bool {
			return p.Error != "" && p.Outdated == outdated
		})
		if i >= 0 {
			failure := d.mountFailure(s.Node, r.Problems[i])
			if outdated {
				return failure.as(Warning)
			}
			return failure
		}
	}
	if r.State != nodemount.Serving {
		return note(Waiting, r.Detail)
	}
	if n := len(r.Repairs); n > 0 && !r.Repairs[n-1].Paused {
		last := r.Repairs[n-1]
		return note(OK, fmt.Sprintf("serving; files that were open during an outage of %s at %s must be opened again",
			last.Outage.Round(time.Millisecond), last.Ended.UTC().Format(time.RFC3339)))
	}
	return note(OK, "serving")
}

// mountFailure prefers the controller's own refusal of the mount, which the node only repeats.
func (d Dataset) mountFailure(node string, m nodemount.MountProblem) Finding {
	if p, refused := d.problem(func(p dataset.Problem) bool { return p.Mount == m.Path && p.Node == "" }); refused {
		return d.fault(p.Fault)
	}
	return d.fault(status.MountProblem(node, m))
}

// clientByStatus is for someone who may not read the NodeMounts.
func (d Dataset) clientByStatus(node string) Finding {
	ready, _ := d.condition(status.Ready)
	synced, _ := d.condition(status.MountsSynced)
	p, found := d.problem(func(p dataset.Problem) bool {
		return p.Node == node && (p.Condition == status.Ready || p.Condition == status.MountsSynced)
	})
	_, anyNode := d.problem(func(p dataset.Problem) bool { return p.Node != "" && p.Condition == status.Ready })
	switch {
	case found && ready.True:
		return d.fault(p.Fault).as(Warning)
	case found:
		return d.fault(p.Fault)
	case synced.True && !anyNode:
		return note(OK, "serving, by the Dataset's conditions")
	case synced.Reason == status.ReasonSyncing:
		return note(Waiting, synced.Message)
	}
	return note(Unknown, "the node's NodeMount could not be read")
}
