package controller_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine/juicefs"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/podstate/worker"
	"github.com/sluice/sluice/ports"
)

// withJuiceFS is a declared cluster whose runtime is a JuiceFSRuntime with two workers.
func withJuiceFS() *cluster {
	c := declared()
	c.declared.Spec = dataset.Spec{
		Mounts:              []dataset.Mount{{Name: "vol", Source: "juicefs:///"}},
		SharedSecretOptions: []dataset.SecretOption{{Name: "metaurl", Secret: "creds", Key: "key"}},
	}
	c.declared.Engine = juicefs.Engine{Defaults: juicefs.Defaults{CommunityImage: "v1"}}
	c.declared.Workers = &worker.Spec{Replicas: 2}
	return c
}

// finishSetup lets the set-up pod succeed, and returns the writes that follow.
func (c *cluster) finishSetup(t *testing.T) []string {
	require.NotNil(t, c.setup)
	c.setup.Succeeded = true
	return c.settle(t)
}

// working is that cluster at rest.
func working(t *testing.T) *cluster {
	c := withJuiceFS()
	c.settle(t)
	c.finishSetup(t)
	require.Equal(t, 2, c.status.Workers.Updated)
	return c
}

func (c *cluster) editWorker(change func(*juicefs.Settings)) {
	engine, _ := c.declared.Engine.(juicefs.Engine)
	change(&engine.Worker)
	c.declared.Engine = engine
}

func image(name string) func(*juicefs.Settings) {
	return func(w *juicefs.Settings) { w.Image = name }
}

func prefetch(w *juicefs.Settings) { w.Options = map[string]string{"prefetch": "2"} }

func podNetwork(w *juicefs.Settings) { w.NetworkMode = "ContainerNetwork" }

// ofWorkers keeps the writes that concern a worker.
func ofWorkers(writes []string) []string {
	return slices.DeleteFunc(writes, func(write string) bool { return !strings.Contains(write, " w") })
}

func TestWorkersFollowAnEditInTurn(t *testing.T) {
	for name, tc := range map[string]struct {
		change func(*juicefs.Settings)
		fail   map[string]error
		want   []string
	}{
		"an image": {image("v2"), nil, []string{"update w1", "update w0"}},
		"an option": {
			prefetch, nil, []string{
				"update w1", "write plan w1", "refresh w1", "update w0", "write plan w0", "refresh w0",
			},
		},
		"a network": {
			podNetwork, nil, []string{"stop w1", "write plan w1", "create w1", "stop w0", "write plan w0", "create w0"},
		},
		"no resize": {
			image("v2"), map[string]error{"update w0": ports.ErrCannotResize},
			[]string{"update w1", "stop w0", "create w0"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := working(t)
			c.editWorker(tc.change)
			c.fail = tc.fail
			assert.Equal(t, tc.want, ofWorkers(c.settle(t)))
			assert.True(t, c.condition("WorkersUpToDate").True)
			if c.workerPods > 2 {
				assert.Equal(t, worker.Affinity{Node: "n1"}, c.workers[0].Affinity)
			}
		})
	}
}

func TestABadImageStopsAtOneWorkerUntilItIsReverted(t *testing.T) {
	c := working(t)
	c.editWorker(image("bad"))
	assert.Equal(t, []string{"update w1"}, c.settle(t))
	assert.EqualValues(t, "RolloutStopped", c.condition("WorkersUpToDate").Reason)
	c.editWorker(image(""))
	assert.Equal(t, []string{"update w1"}, c.settle(t))
	assert.Equal(t, 2, c.status.Workers.Updated)
}

func TestAPodThatCannotBeMadeTouchesNoWorker(t *testing.T) {
	refusal := fault.Waiting("WorkerRefused", "no")
	for name, tc := range map[string]struct {
		change func(*juicefs.Settings)
		fails  string
		want   fault.Reason
	}{
		"an update":     {image("v2"), "dry run worker", "WorkerRefused"},
		"a replacement": {podNetwork, "dry run worker", "WorkerRefused"},
		"its pod":       {image("v2"), "render workers", "WorkerRefused"},
		"its own option": {
			func(w *juicefs.Settings) { w.Options = map[string]string{"force": ""} }, "", "InvalidRuntime",
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := working(t)
			c.editWorker(tc.change)
			c.fail = map[string]error{tc.fails: refusal}
			assert.Empty(t, ofWorkers(c.settle(t)))
			assert.Equal(t, tc.want, c.condition("WorkersUpToDate").Reason)
		})
	}
}

func TestKeysReachWorkersAtOnceUnlessTheirOptionsWait(t *testing.T) {
	c := working(t)
	c.declared.Workers.Strategy = "OnDelete"
	c.rotate("2")
	assert.Equal(t, []string{"write plan w0", "refresh w0", "write plan w1", "refresh w1"}, ofWorkers(c.settle(t)))
	c.finishSetup(t)
	assert.Equal(t, "2", c.status.SecretVersions["creds"])

	c.editWorker(prefetch)
	c.rotate("3")
	assert.Empty(t, ofWorkers(append(c.settle(t), c.finishSetup(t)...)))
	assert.Equal(t, "2", c.status.SecretVersions["creds"])
}

func TestNoWorkerIsTouchedWhileItsNodeCannotBeSaved(t *testing.T) {
	c := working(t)
	c.savedNodes, c.fail = nil, map[string]error{"save nodes": assert.AnError}
	c.editWorker(podNetwork)
	_, err := c.sync()
	require.ErrorIs(t, err, assert.AnError)
	assert.Empty(t, ofWorkers(c.writes))
}

func TestWorkersGoWithTheirPlansAndSavedNode(t *testing.T) {
	c := working(t)
	c.declared.Workers.Replicas = 1
	assert.Equal(t, []string{"delete plan w1", "stop w1"}, ofWorkers(c.settle(t)))
	assert.Equal(t, map[int]worker.LastNode{0: {Node: "n1"}}, c.savedNodes)

	c.declared.Dataset = dataset.Terminating
	writes := c.settle(t)
	assert.Equal(t, "remove finalizers", writes[len(writes)-1])
	assert.Equal(t, []any{0, 0, 0}, []any{len(c.workers), len(c.own), len(c.savedNodes)})
	assert.Nil(t, c.nodes["n1"].NodeMount)
}
