package podstate_test

import (
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
)

var (
	now = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	gpu = map[string]string{"gpu": "yes"}
)

// A trait marks a difference from a node whose current pod serves and has no reader.
type trait func(*podstate.NodeState)

func nodeState(traits ...trait) podstate.NodeState {
	pod := nodemount.FusePod{UID: "p1", Revision: "new"}
	s := podstate.NodeState{
		Node: podstate.Node{Name: "n1"}, Pod: &podstate.Pod{FusePod: pod, Name: "photos-fuse", Created: now},
		NodeMount: &podstate.NodeMount{
			Spec:   nodemount.Spec{Pod: pod},
			Status: nodemount.Status{PodUID: "p1", State: nodemount.Serving, Alive: true}, Observed: true,
			UpToDate: true,
		},
	}
	for _, apply := range traits {
		apply(&s)
	}
	return s
}

func reader(s *podstate.NodeState) { s.Readers = append(s.Readers, dataset.Reader{Name: "app"}) }

func leaving(s *podstate.NodeState) {
	s.Readers = append(s.Readers, dataset.Reader{Name: "job", Terminating: true})
}

func noPod(s *podstate.NodeState) { s.Pod = nil }

func noNodeMount(s *podstate.NodeState) { s.NodeMount = nil }

func outdated(s *podstate.NodeState) { s.Pod.Revision, s.NodeMount.Spec.Pod.Revision = "old", "old" }

func broken(s *podstate.NodeState) {
	s.NodeMount.Status.State, s.NodeMount.Status.Alive = nodemount.Starting, false
}

func slow(s *podstate.NodeState) { s.NodeMount.Status.State = nodemount.Slow }

func givenUp(s *podstate.NodeState) { s.NodeMount.Status.ReplacePod = true }

func successor(s *podstate.NodeState) { s.Pod.UID = "p2" }

func agent(s *podstate.NodeState) { s.Pod.Mounter = mountmode.Agent }

func finished(s *podstate.NodeState) { s.Pod.Finished = true }

func rejected(s *podstate.NodeState) { s.Pod.Finished, s.Pod.Container.NeverRan = true, true }

func evacuating(s *podstate.NodeState) { s.Pod.NamespaceTerminating = true }

func gone(s *podstate.NodeState) { s.Node.Gone = true }

func cordoned(s *podstate.NodeState) { s.Node.Cordoned = true }

func labelled(s *podstate.NodeState) { s.Node.Labels = gpu }

func released(s *podstate.NodeState) { s.NodeMount.Spec.Released = true }

func cleaned(s *podstate.NodeState) { s.NodeMount.Status.State = nodemount.Released }

func behind(s *podstate.NodeState) { s.NodeMount.UpToDate = false }

func noPlugin(s *podstate.NodeState) { s.NodeMount.Observed = false }

func deleted(ago time.Duration) trait {
	return func(s *podstate.NodeState) { s.Pod.Deleted = now.Add(-ago) }
}
