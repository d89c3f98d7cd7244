package thin_test

import (
	"cmp"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/engine/thin"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode"
)

func TestWorkerContainer(t *testing.T) {
	e := selfMounting()
	_, problem := parts(e.Components(inputs())[dataset.Worker])
	assert.ErrorContains(t, problem, "worker.image")

	e.Profile.Worker = thin.Settings{Image: "worker", NodeSelector: options{"disk": "hdd", "zone": "a"}}
	e.Worker, e.Tier.Path = thin.Settings{ImageTag: "2", NodeSelector: options{"disk": "ssd"}}, "/a,/b"
	c, problem := parts(e.Components(inputs())[dataset.Worker])
	require.Nil(t, problem)
	assert.Equal(t, engine.Container{
		Dir: inputs().Dir, Image: "worker:2", PullPolicy: "IfNotPresent", HostNetwork: true, Metadata: c.Metadata,
		NodeSelector: options{"disk": "ssd", "zone": "a"},
		CacheDirs:    []engine.CacheDir{{Volume: "cache-dir", Path: "/a"}, {Volume: "cache-dir-1", Path: "/b"}},
	}, c)
}

func TestAWorkerWithNoImageOnlyHoldsANode(t *testing.T) {
	e := agentRun()
	c, badContainer := parts(e.Components(inputs())[dataset.Worker])
	config, badConfig := e.Components(inputs())[dataset.Worker].Config(
		inputs(dataset.Mount{Name: "a", Source: "s3://a"}))
	require.Nil(t, fault.First(badContainer, badConfig))
	assert.Equal(t, []any{mountmode.Agent, "s3fs", true},
		[]any{c.Mounter, c.Image, fuse(e, inputs()).Caching.InFusePods})
	assert.Equal(t, fuseconfig.EmptyPlan(), config)
}

func TestTheTierIsRclonesCache(t *testing.T) {
	gib := new(int64(1 << 30))
	for name, tc := range map[string]struct {
		tier cache.Tier
		// capacity is nil for no cache.
		capacity *int64
		warning  fault.Reason
	}{
		"no tier":              {cache.Tier{}, nil, ""},
		"no quota":             {cache.Tier{Path: "/a"}, new(int64(0)), ""},
		"the first path's":     {cache.Tier{Path: "/a,/b", Quota: gib}, new(int64(1 << 29)), ""},
		"its entry in a list":  {cache.Tier{Path: "/a,/b", QuotaList: []int64{1 << 30, 1}}, gib, ""},
		"a tiny quota":         {cache.Tier{Path: "/a", Quota: new(int64(0))}, nil, "CacheTooSmall"},
		"more than its memory": {cache.Tier{Path: "/a", Quota: gib, Memory: true}, nil, "CacheAboveMemoryLimit"},
		"a bad ratio":          {cache.Tier{Path: "/a", High: "90"}, nil, "InvalidRuntime"},
	} {
		t.Run(name, func(t *testing.T) {
			e := agentRun()
			e.Tier, e.Fuse.MemoryLimit = tc.tier, 1<<20
			var plan client.Plan
			require.NoError(t,
				json.Unmarshal(config(t, e,
					inputs(dataset.Mount{Name: "a", Source: "s3://a"})).Files[fuseconfig.PlanFile], &plan))
			var capacity *int64
			if spec := plan.Mounts[0].Process.Cache; spec != nil {
				capacity = &spec.Capacity
			}
			assert.Equal(t, tc.capacity, capacity)
			assert.Equal(t, tc.warning, cmp.Or(fuse(e, inputs()).Caching.Warning, &fault.Fault{}).Reason)
		})
	}
}
