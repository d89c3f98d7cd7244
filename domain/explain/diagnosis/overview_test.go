package diagnosis_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/explain/diagnosis"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/podstate/worker"
)

func TestSurvey(t *testing.T) {
	released := func(cached int64) change {
		return func(w *world) {
			noFusePod(w)
			w.site.Status = &nodemount.Status{
				State: nodemount.Released, Workers: []nodemount.WorkerStatus{{Cache: &cache.Stats{Cached: cached}}},
			}
		}
	}
	for name, tc := range map[string]struct {
		change change
		want   string
	}{
		"only the scheme of a source": {
			func(*world) {},
			`"mounts":\[{"path":"/a","scheme":"s3","readOnly":true}\],"nodes":\[{"pod":"f","node":"n1","state":"OK"`,
		},
		"a source with no scheme": {
			func(w *world) { w.d.Spec.Mounts[0].Source = "MARKED:x@host:/dir" }, `{"path":"/a","readOnly":true}`,
		},
		"a mount that fails":   {mountError("x"), `"failsOn":\["n1"\].*"state":"Broken"`},
		"a fault beside Ready": {unsynced("MountFailed", "x"), `"state":"OK".*"notices":\[{"state":"Warning"`},
		"work under way":       {unsynced("Syncing", "x"), `"notices":\[{"state":"Waiting"`},
		"a guest": {
			guest, `"owner":{"namespace":"ns","name":"d"},"mounts":\[{"path":"/","scheme":"dataset","subPath":"/sub"`,
		},
		"a node with only a cache":      {released(5), `"message":"no FUSE pod","cachedBytes":5`},
		"a node with nothing is hidden": {released(0), `"readOnly":true}\]}`},
	} {
		t.Run(name, func(t *testing.T) {
			text := string(fuseconfig.JSON(diagnosis.Summarize(*build(tc.change).d, nil, diagnosis.Usage{})))
			assert.Regexp(t, tc.want, text)
			assert.NotContains(t, text, "MARKED")
		})
	}
}

func TestSurveyListsWorkersInOrder(t *testing.T) {
	workers := []worker.Pod{
		{Ordinal: 3, Container: podstate.ContainerState{Reason: "ErrImagePull"}}, {Ordinal: 2, Terminating: true},
		{Ordinal: 1}, {KubeletReady: true},
	}
	var states []diagnosis.State
	for _, w := range diagnosis.Summarize(*build().d, workers, diagnosis.Usage{}).Workers {
		states = append(states, w.State)
	}
	assert.Equal(t, []diagnosis.State{diagnosis.OK, diagnosis.Waiting, diagnosis.Waiting, diagnosis.Broken}, states)
	assert.Equal(t, diagnosis.Broken, diagnosis.Worst(states...))
	assert.Equal(t, diagnosis.OK, diagnosis.Worst())
}

func TestDatasetAtTakesAnyMountRoot(t *testing.T) {
	key, ok := diagnosis.DatasetAt("/some/root/thin/ns/d/thin-fuse/")
	assert.True(t, ok)
	assert.Equal(t, dataset.Key{Namespace: "ns", Name: "d"}, key)
	for _, root := range []string{"", "/", "/root/thin/ns/d/other"} {
		_, ok = diagnosis.DatasetAt(root)
		assert.False(t, ok, root)
	}
}
