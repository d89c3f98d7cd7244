package fuse_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/cache"
	"github.com/sluice/sluice/domain/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuse"
)

func unstored(s *fuse.Site) { s.Record.Report.Unstored = client.Unstored{Files: 1} }

func TestNextWithDataThatIsNotStored(t *testing.T) {
	usual, onDemand := fuse.Goal{Revision: "new"}, fuse.Goal{Revision: "new", Policy: fuse.OnDemand}
	ending, discarding := fuse.Goal{Revision: "new", Ending: true}, fuse.Goal{Revision: "new", Ending: true, Discard: true}
	for name, tc := range map[string]struct {
		goal   fuse.Goal
		traits []trait
		want   fuse.Step
	}{
		"an edit waits":                          {usual, []trait{outdated}, fuse.Keep},
		"OnDemand waits":                         {onDemand, []trait{cordoned}, fuse.Keep},
		"a deletion waits":                       {ending, nil, fuse.Keep},
		"also for a client that is down":         {ending, []trait{broken}, fuse.Keep},
		"which an edit may mend":                 {usual, []trait{outdated, broken}, fuse.Retire},
		"a pod comes back to upload":             {ending, []trait{noPod}, fuse.Start},
		"also after a release":                   {onDemand, []trait{noPod, released, cleaned}, fuse.Start},
		"a drained node keeps its record":        {ending, []trait{noPod, released, cleaned, cordoned}, fuse.Release},
		"a gone node does not":                   {ending, []trait{noPod, gone}, fuse.Forget},
		"a discard ends a pod that is uploading": {discarding, []trait{agent, deleted(time.Minute)}, fuse.Drop},
		"but not under its readers":              {discarding, []trait{reader}, fuse.Keep},
		"and starts none":                        {discarding, []trait{noPod}, fuse.Release},
	} {
		step, _ := fuse.Next(tc.goal, site(append(tc.traits, unstored)...), now)
		assert.Equal(t, tc.want, step, name)
	}
}

func TestAnEarlierAgentsStagedBlocksCountWhileItRuns(t *testing.T) {
	staged := func(s *fuse.Site) { s.Record.Report.Cache = &cache.Figures{Staged: 3} }
	assert.Equal(t, client.Unstored{Files: 3}, site(staged).Unstored())
	assert.Zero(t, site(staged, broken).Unstored())
}

func TestAnAgentGetsTimeToUpload(t *testing.T) {
	assert.Equal(t, 24*time.Hour, site(agent).RetireGrace())
	assert.Equal(t, site().Pod.RetireGrace(), site(agent, broken).RetireGrace())
	assert.Equal(t, site().Pod.RetireGrace(), site().RetireGrace())
	assert.Equal(t, site().Grace(), fuse.Config{}.Grace(site()))
	assert.Equal(t, site().Grace()+5*time.Minute, fuse.Config{WritesBack: true}.Grace(site()))
}

func TestTheAnnotationDiscardsOnlyInADeletion(t *testing.T) {
	for value, want := range map[string]bool{"true": true, "True\n": true, "false": false, "": false} {
		assert.Equal(t, want, fuse.Discards(map[string]string{fuse.DiscardAnnotation: value}), value)
	}
	b := fuse.Blueprint{Declaration: fuse.Declaration{Dataset: dataset.Present, Runtime: dataset.Present, Discard: true}}
	assert.False(t, b.Release(site()).Discard)
	b.Dataset = dataset.Terminating
	assert.True(t, b.Release(site()).Discard)
}
