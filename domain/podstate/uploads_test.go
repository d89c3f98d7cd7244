package podstate_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
)

func unstored(s *podstate.NodeState) { s.NodeMount.Status.Unstored = client.Unstored{Files: 1} }

func TestNextWithDataThatIsNotStored(t *testing.T) {
	usual, onDemand := podstate.Goal{Revision: "new"}, podstate.Goal{Revision: "new", Policy: podstate.OnDemand}
	ending := podstate.Goal{Revision: "new", TearingDown: true}
	discarding := podstate.Goal{Revision: "new", TearingDown: true, Discard: true}
	for name, tc := range map[string]struct {
		goal   podstate.Goal
		traits []trait
		want   podstate.Step
	}{
		"an edit waits":                  {usual, []trait{outdated}, podstate.Keep},
		"OnDemand waits":                 {onDemand, []trait{cordoned}, podstate.Keep},
		"a deletion waits":               {ending, nil, podstate.Keep},
		"also for a client that is down": {ending, []trait{broken}, podstate.Keep},
		"which an edit may mend":         {usual, []trait{outdated, broken}, podstate.DeleteIdle},
		"a pod comes back to upload":     {ending, []trait{noPod}, podstate.Create},
		"also after a release":           {onDemand, []trait{noPod, released, cleaned}, podstate.Create},
		"a drained node keeps its NodeMount": {
			ending, []trait{noPod, released, cleaned, cordoned}, podstate.Release,
		},
		"a gone node does not": {ending, []trait{noPod, gone}, podstate.DeleteNodeMount},
		"a discard ends a pod that is uploading": {
			discarding, []trait{agent, deleted(time.Minute)}, podstate.ForceDelete,
		},
		"but not under its readers": {discarding, []trait{reader}, podstate.Keep},
		"and starts none":           {discarding, []trait{noPod}, podstate.Release},
	} {
		step, _ := podstate.Next(tc.goal, nodeState(append(tc.traits, unstored)...), now)
		assert.Equal(t, tc.want, step, name)
	}
}

func TestAnEarlierAgentsStagedBlocksCountWhileItRuns(t *testing.T) {
	staged := func(s *podstate.NodeState) { s.NodeMount.Status.Cache = &cache.Stats{Staged: 3} }
	assert.Equal(t, client.Unstored{Files: 3}, nodeState(staged).Unstored())
	assert.Zero(t, nodeState(staged, broken).Unstored())
}

func TestAnAgentGetsTimeToUpload(t *testing.T) {
	assert.Equal(t, 24*time.Hour, nodeState(agent).DeletionGrace())
	assert.Equal(t, 2*time.Second, nodeState(agent, broken).DeletionGrace())
	assert.Equal(t, 2*time.Second, nodeState().DeletionGrace())
	assert.Equal(t, nodeState().Grace(false)+5*time.Minute, nodeState().Grace(true))
}

func TestAnIdlePodStaysWhileItsClientUploads(t *testing.T) {
	for name, tc := range map[string]struct {
		report nodemount.Status
		want   podstate.Step
	}{
		"staged data":     {nodemount.Status{PodUID: "p", Alive: true, Cache: &cache.Stats{Staged: 1}}, podstate.Keep},
		"all is uploaded": {nodemount.Status{PodUID: "p", Alive: true, Cache: &cache.Stats{}}, podstate.DeleteIdle},
		"a dead client":   {nodemount.Status{PodUID: "p", Cache: &cache.Stats{Staged: 1}}, podstate.DeleteIdle},
		"an earlier pod": {
			nodemount.Status{PodUID: "old", Alive: true, Cache: &cache.Stats{Staged: 1}}, podstate.DeleteIdle,
		},
	} {
		s := podstate.NodeState{
			Pod: &podstate.Pod{FusePod: nodemount.FusePod{UID: "p"}}, NodeMount: &podstate.NodeMount{Status: tc.report},
		}
		step, _ := podstate.Next(podstate.Goal{TearingDown: true}, s, time.Time{})
		assert.Equal(t, []bool{tc.want == podstate.Keep, tc.want == podstate.DeleteIdle},
			[]bool{s.Uploading(), step == podstate.DeleteIdle}, name)
	}
}
