package podstate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/podstate"
)

func agentWorker(s *podstate.NodeState) {
	s.Workers = append(s.Workers, podstate.Worker{UID: "w1", Mounter: mountmode.Agent})
}

func plainWorker(s *podstate.NodeState) { s.Workers = append(s.Workers, podstate.Worker{UID: "w2"}) }

func cached(s *podstate.NodeState) {
	s.NodeMount.Status.CacheDirs = []cache.Dir{{Root: "/cache", Name: "id"}}
}

func TestANodeMountStaysForWorkersAndCaches(t *testing.T) {
	usual := podstate.Goal{Revision: "new"}
	beside := podstate.Goal{Revision: "new", OnWorkerNodes: true}
	ending := podstate.Goal{OnWorkerNodes: true, TearingDown: true}
	for name, tc := range map[string]struct {
		goal podstate.Goal
		site podstate.NodeState
		want podstate.Step
	}{
		"an agent's worker gets a NodeMount": {usual, nodeState(noPod, noNodeMount, agentWorker), podstate.Release},
		"another does not":                   {usual, nodeState(noPod, noNodeMount, plainWorker), podstate.Keep},
		"nor one that is going":              {ending, nodeState(noPod, noNodeMount, agentWorker), podstate.Keep},
		"a FUSE pod starts beside a worker":  {beside, nodeState(noPod, noNodeMount, plainWorker), podstate.Create},
		"a worker's NodeMount awaits a plugin": {
			usual, nodeState(noPod, released, noPlugin, agentWorker), podstate.Release,
		},
		"a cache keeps the NodeMount": {usual, nodeState(noPod, released, cleaned, cached), podstate.Release},
		"until it is purged":          {ending, nodeState(noPod, released, cleaned), podstate.DeleteNodeMount},
		"or its node is deleted": {
			usual, nodeState(noPod, released, cached, gone), podstate.DeleteNodeMount,
		},
		"a kept NodeMount serves a new reader": {
			usual, nodeState(noPod, released, cleaned, cached, reader), podstate.Create,
		},
		"once the release is confirmed": {
			usual, nodeState(noPod, released, cleaned, behind, cached, reader), podstate.Release,
		},
		"or tells it why no pod can be made": {
			podstate.Goal{}, nodeState(noPod, released, cleaned, cached, reader), podstate.Keep,
		},
	} {
		got, _ := podstate.Next(tc.goal, tc.site, now)
		assert.Equal(t, tc.want, got, name)
	}
}
