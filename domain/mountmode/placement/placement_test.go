package placement_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode/placement"
)

const host, zone = "kubernetes.io/hostname", "topology.kubernetes.io/zone"

// holders are meant if their name is in capitals. All are in zone z.
func holders(names ...string) (list []placement.CacheNode) {
	for _, name := range names {
		list = append(list, placement.CacheNode{
			Name: name, Labels: map[string]string{host: "host-" + name, zone: "z"},
			Warmed: name == strings.ToUpper(name),
		})
	}
	return list
}

func TestWhichNodesHoldACache(t *testing.T) {
	for name, tc := range map[string]struct {
		use          placement.Use
		holds, meant bool
	}{
		"a worker":                    {placement.Use{Worker: true}, true, true},
		"a cache started ahead":       {placement.Use{Caching: true, Prestarted: true}, true, true},
		"started ahead with no cache": {placement.Use{Prestarted: true}, false, false},
		"what readers left":           {placement.Use{Cached: 1}, true, false},
		"a reader's empty cache":      {placement.Use{Caching: true}, false, false},
	} {
		holder, holds := tc.use.CacheNode("n", nil)
		assert.Equal(t, []bool{tc.holds, tc.meant}, []bool{holds, holder.Warmed}, name)
	}
}

func TestWarmedNodesOutweighOtherHoldersAndThoseTheirZone(t *testing.T) {
	p, problem := placement.Near(nil, map[string]placement.Cache{
		"a": {Nodes: holders("b", "A")}, "cold": {HasWorkers: true},
	})
	require.Nil(t, problem)
	assert.Equal(t, placement.Placement{Preferences: []placement.Preference{
		{Weight: 100, Label: host, Values: []string{"host-A"}},
		{Weight: 100, Label: host, Values: []string{"host-A", "host-b"}},
		{Weight: 50, Label: zone, Values: []string{"z"}},
	}}, p)
}

func TestRequiredCaches(t *testing.T) {
	key := dataset.Key{Namespace: "lab", Name: "owner"}
	required := map[string]string{"fluid.io/dataset.a.sched": "required", "fluid.io/dataset.b.sched": "Required"}
	type caches = map[string]placement.Cache
	for name, tc := range map[string]struct {
		caches  caches
		nodes   []string
		beside  []dataset.Key
		refusal string
	}{
		"only the warmed nodes": {caches: caches{"a": {Nodes: holders("B", "c", "A")}}, nodes: []string{"A", "B"}},
		"else any holder":       {caches: caches{"a": {Nodes: holders("c")}, "optional": {}}, nodes: []string{"c"}},
		"two must meet": {
			caches: caches{"a": {Nodes: holders("A", "B")}, "b": {Nodes: holders("B", "C")}}, nodes: []string{"B"},
		},
		"two that never meet": {
			caches: caches{"a": {Nodes: holders("A")}, "b": {Nodes: holders("C")}}, refusal: "no node has the caches",
		},
		"workers are on the way": {caches: caches{"a": {Dataset: key, HasWorkers: true}}, beside: []dataset.Key{key}},
		"there is nothing to use": {
			caches: caches{"a": {Dataset: key}}, refusal: "dataset lab/owner, and there is none",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p, problem := placement.Near(required, tc.caches)
			assert.Equal(t, []any{tc.nodes, tc.beside, tc.refusal != ""}, []any{p.Nodes, p.Beside, problem != nil})
			assert.Contains(t, cmp.Or(problem, &fault.Fault{}).Message, tc.refusal)
		})
	}
}

func TestAPodWithNoDatasetOnlyPrefersOtherNodes(t *testing.T) {
	assert.Equal(t, placement.Placement{
		Preferences: []placement.Preference{{Weight: 100, Label: host, Values: []string{"host-a"}, Avoid: true}},
	}, placement.Away(holders("a")))
	assert.Zero(t, placement.Away(nil))
}
