package diagnosis

import (
	"fmt"
	"slices"
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuse"
	"github.com/sluice/sluice/domain/mount"
	"github.com/sluice/sluice/domain/status"
)

// fusePod says how the FUSE pod on a node stands. The Ready condition names only the first node with a fault, so
// the pod and the record are asked as well.
func (d Dataset) fusePod(s Site) Finding {
	key := dataset.Key{Namespace: d.Key.Namespace, Name: d.Key.FusePodName(s.Node)}
	name, container := fmt.Sprintf("FUSE pod %s on node %s", key, s.Node), s.Pod.Container
	if ready, here := d.onNode(status.Ready, s.Node); here && slices.Contains(fusePodReasons, ready.Reason) {
		return d.fault(ready.Reason, ready.Message)
	}
	switch trouble := container.Trouble(name, key.Namespace, key.Name); {
	case s.Pod.Stopping:
		return note(Waiting, "is stopping")
	case trouble != nil && !container.Running:
		return d.fault(trouble.Reason, trouble.Message)
	case s.Obstacle != "" && (s.Report == nil || !s.Report.Alive):
		return d.fault(fuse.ReasonCannotStart, s.Obstacle)
	case s.PodPresence == Unread:
		return unread
	case s.PodPresence == Missing:
		return note(Waiting, "has not been made yet")
	case container.NeverRan && s.PodWarning != "" && s.PodAge > patience:
		return broken(fuse.ReasonCannotStart, name+" cannot start: "+s.PodWarning, "see "+describe("pod", key)+", and "+askDoctor)
	case !container.Running:
		return note(Waiting, "is starting")
	case s.Pod.Restarts > 0:
		return note(OK, "running, after "+Count(s.Pod.Restarts, "restart"))
	}
	return note(OK, "running")
}

// client says whether the mounts on a node serve.
func (d Dataset) client(s Site) Finding {
	r := s.Report
	switch {
	case r == nil:
		return d.clientByConditions(s.Node)
	case r.State == mount.Dead:
		return d.fault(status.ReasonMountDead, "on node "+s.Node+", "+r.Detail)
	case r.State == mount.Slow:
		return d.fault(status.ReasonClientSlow, "on node "+s.Node+", "+r.Detail)
	case r.State == "" || (s.PodPresence == Present && r.PodUID != s.Pod.UID):
		return Finding{State: Waiting, Message: "the node plugin has not reported yet", Next: "if this lasts, " + askDoctor}
	}
	for _, outdated := range []bool{false, true} {
		if i := slices.IndexFunc(r.Problems, func(p mount.Problem) bool { return p.Error != "" && p.Outdated == outdated }); i >= 0 {
			failure := d.fault(status.ReasonMountFailed, r.Problems[i].Describe(" on node "+s.Node))
			if outdated {
				return failure.as(Warning)
			}
			return failure
		}
	}
	if r.State != mount.Serving {
		return note(Waiting, r.Detail)
	}
	if n := len(r.Repairs); n > 0 && !r.Repairs[n-1].Paused {
		last := r.Repairs[n-1]
		return note(OK, fmt.Sprintf("serving; files that were open during an outage of %s at %s must be opened again",
			last.Outage.Round(time.Millisecond), last.Ended.UTC().Format(time.RFC3339)))
	}
	return note(OK, "serving")
}

func (d Dataset) clientByConditions(node string) Finding {
	ready, unready := d.onNode(status.Ready, node)
	synced, failed := d.onNode(status.MountsSynced, node)
	switch {
	case unready:
		return d.fault(ready.Reason, ready.Message)
	case failed && ready.True:
		return d.fault(synced.Reason, synced.Message).as(Warning)
	case failed:
		return d.fault(synced.Reason, synced.Message)
	case synced.True && len(nodesOf(ready)) == 0:
		return note(OK, "serving, by the Dataset's conditions")
	case synced.Reason == status.ReasonSyncing:
		return note(Waiting, synced.Message)
	}
	return note(Unknown, "the node's record could not be read")
}
