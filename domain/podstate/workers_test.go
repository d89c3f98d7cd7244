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

func TestARecordStaysForWorkersAndCaches(t *testing.T) {
	usual, beside, ending := podstate.Goal{Revision: "new"}, podstate.Goal{Revision: "new", OnWorkerNodes: true}, podstate.Goal{OnWorkerNodes: true, TearingDown: true}
	for name, tc := range map[string]struct {
		goal podstate.Goal
		site podstate.NodeState
		want podstate.Step
	}{
		"an agent's worker gets a record":    {usual, site(noPod, noRecord, agentWorker), podstate.Release},
		"another does not":                   {usual, site(noPod, noRecord, plainWorker), podstate.Keep},
		"nor one that is going":              {ending, site(noPod, noRecord, agentWorker), podstate.Keep},
		"a FUSE pod starts beside a worker":  {beside, site(noPod, noRecord, plainWorker), podstate.Create},
		"a worker's record awaits a plugin":  {usual, site(noPod, released, noPlugin, agentWorker), podstate.Release},
		"a cache keeps the record":           {usual, site(noPod, released, cleaned, cached), podstate.Release},
		"until it is purged":                 {ending, site(noPod, released, cleaned), podstate.DeleteNodeMount},
		"or its node is deleted":             {usual, site(noPod, released, cached, gone), podstate.DeleteNodeMount},
		"a kept record serves a new reader":  {usual, site(noPod, released, cleaned, cached, reader), podstate.Create},
		"once the release is confirmed":      {usual, site(noPod, released, cleaned, behind, cached, reader), podstate.Release},
		"or tells it why no pod can be made": {podstate.Goal{}, site(noPod, released, cleaned, cached, reader), podstate.Keep},
	} {
		got, _ := podstate.Next(tc.goal, tc.site, now)
		assert.Equal(t, tc.want, got, name)
	}
}
