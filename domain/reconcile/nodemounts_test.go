package reconcile_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/podstate/worker"
	"github.com/sluice/sluice/domain/reconcile"
)

func TestFirstSpec(t *testing.T) {
	assert.Equal(t, nodemount.Spec{
		Dataset: dataset.Key{Namespace: "lab", Name: "photos"}, Engine: "thin", ReadOnly: true, SkipCheck: true,
		Method: "symlink",
		Mounts: []dataset.MountPath{{Name: "a", Path: "/a"}}, ConfigRevision: "c1",
		Pod: nodemount.FusePod{Revision: "new"}, Obstacle: "over quota",
	}, desired(tuned).NodeMountSpec(nodeState(noPod, noNodeMount, reader), fault.Waiting("Refused", "over quota")))
}

func TestSpecDescribesThePodThatIsThereOrWas(t *testing.T) {
	assert.Equal(t, nodemount.FusePod{UID: "p1", Revision: "old"},
		desired(nil).NodeMountSpec(nodeState(outdated), nil).Pod)
	assert.Equal(t, nodemount.FusePod{UID: "p1", Revision: "old", Stopping: true},
		desired(nil).NodeMountSpec(nodeState(outdated, noPod), nil).Pod)
}

func TestBadEditKeepsTheMountsOnTheNode(t *testing.T) {
	b, s := desired(nil), nodeState()
	s.NodeMount.Spec = b.NodeMountSpec(s, nil)
	want := s.NodeMount.Spec
	b.Config, b.Blocker, want.Obstacle = nil, fault.Waiting("SecretMissing", "needs a Secret"), "needs a Secret"
	assert.Equal(t, want, b.NodeMountSpec(s, nil))
}

func TestMistypedAnnotationChangesNothingOnTheNode(t *testing.T) {
	s := nodeState()
	s.NodeMount.Spec = desired(tuned).NodeMountSpec(s, nil)
	assert.Equal(t, s.NodeMount.Spec,
		desired(map[string]string{skipCheck: "Al", metadataList: "[{"}).NodeMountSpec(s, nil))
}

func TestEachRepairIsAnnouncedOnce(t *testing.T) {
	s := nodeState()
	s.NodeMount.Status.Repairs = []nodemount.Repair{
		{Cause: "first", Ended: now}, {Cause: "second", Ended: now.Add(time.Second)},
	}
	s.NodeMount.Spec.Announced = now
	require.Equal(t, s.NodeMount.Status.Repairs[1:], s.Unannounced())
	s.NodeMount.Spec = desired(nil).NodeMountSpec(s, nil)
	assert.Empty(t, s.Unannounced())
	assert.Empty(t, nodeState(noNodeMount).Unannounced())
}

func TestCachesArePurgedOnlyAtTheEndAndAfterTheWorkers(t *testing.T) {
	b := desired(nil)
	a := b.ReleasedSpec(nodeState(noPod, noNodeMount, agentWorker, plainWorker))
	assert.Equal(t, []any{true, false, []string{"w1"}, "thin"}, []any{a.Released, a.Purge, a.Workers, a.Engine})
	assert.False(t, b.ReleasedSpec(nodeState(noPod, cached)).Purge)
	b.Dataset = dataset.Terminating
	assert.False(t, b.ReleasedSpec(nodeState(noPod, cached, plainWorker)).Purge)
	assert.True(t, b.ReleasedSpec(nodeState(noPod, cached)).Purge)
}

func TestTheAnnotationDiscardsOnlyInADeletion(t *testing.T) {
	for value, want := range map[string]bool{"true": true, "True\n": true, "false": false, "": false} {
		assert.Equal(t, want, engine.Discards(map[string]string{engine.DiscardAnnotation: value}), value)
	}
	b := desired(nil)
	b.Discard = true
	assert.False(t, b.ReleasedSpec(nodeState()).Discard)
	b.Dataset = dataset.Terminating
	assert.True(t, b.ReleasedSpec(nodeState()).Discard)
}

func TestWhichNodesKeepANodeMount(t *testing.T) {
	whole := engine.Declaration{Dataset: dataset.Present, Engine: struct{ engine.Engine }{}}
	read := podstate.NodeState{Readers: []dataset.Reader{{}}}
	for name, tc := range map[string]struct {
		declared engine.Declaration
		site     podstate.NodeState
		want     bool
	}{
		"a reader's node":                {whole, read, true},
		"a pod's node":                   {whole, podstate.NodeState{Pod: &podstate.Pod{}}, true},
		"not an idle node":               {whole, podstate.NodeState{}, false},
		"none is made without a runtime": {engine.Declaration{Dataset: dataset.Present}, read, false},
		"none is made without a Dataset": {engine.Declaration{Engine: whole.Engine}, read, false},
		"one that exists outlives both": {
			engine.Declaration{}, podstate.NodeState{NodeMount: &podstate.NodeMount{}}, true,
		},
		"not that of a node that is gone": {
			whole, podstate.NodeState{Node: podstate.Node{Gone: true}, NodeMount: &podstate.NodeMount{}}, false,
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, tc.want,
				reconcile.State{Desired: engine.Desired{Declaration: tc.declared}}.NeedsNodeMount(tc.site))
		})
	}
}

func TestCachesGoWithTheirTierOnceNoPodUsesIt(t *testing.T) {
	outdatedWorker := func(s *reconcile.State) {
		s.WorkerSet = worker.Set{Replicas: 1, Want: &worker.Revision{Fixed: "new"}, Pods: []worker.Pod{{Node: "n1"}}}
	}
	for name, tc := range map[string]struct {
		roots  []string
		node   podstate.NodeState
		change func(*reconcile.State)
		want   []string
	}{
		"a removed tier": {roots: []string{}, node: nodeState(cached), want: []string{"/cache"}},
		"a moved one": {
			roots: []string{"/other"}, node: nodeState(cached, noPod), want: []string{"/cache"},
		},
		"one that stays":           {roots: []string{"/cache"}, node: nodeState(cached)},
		"a bad edit tells nothing": {node: nodeState(cached)},
		"an outdated pod":          {roots: []string{}, node: nodeState(cached, outdated)},
		"an outdated worker":       {roots: []string{}, node: nodeState(cached), change: outdatedWorker},
		"an outdated sidecar": {roots: []string{}, node: nodeState(cached), change: func(s *reconcile.State) {
			s.Sidecars = []podstate.Sidecar{{Revision: "old"}}
		}},
	} {
		s := desired(nil)
		s.CacheRoots = tc.roots
		if tc.change != nil {
			tc.change(&s)
		}
		assert.Equal(t, tc.want, s.NodeMountSpec(tc.node, nil).PurgeRoots, name)
		assert.Equal(t, tc.want, s.ReleasedSpec(tc.node).PurgeRoots, name)
	}
}
