package juicefs_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/dataset"
)

func abilityOf(changes ...change) warm.Support {
	g := declare(changes...)
	return g.Components(g.Inputs)[dataset.Client].Caching.Warm
}

func TestEachEditionWarmsWithItsOwnCommand(t *testing.T) {
	assert.Equal(t, "juicefs --no-agent warmup", line(abilityOf().Command))
	assert.Regexp(t, `^/\S*juicefs warmup$`, line(abilityOf(enterprise).Command))
	assert.Subset(t, abilityOf().Skip, []string{"/.accesslog", "/.jfs.accesslog", "/.trash"}, "the log never ends")
}

func TestThePodsThatALoadWarmsNeedACache(t *testing.T) {
	none := options{"cache-size": "0"}
	assert.Empty(t, abilityOf().Refusal)
	assert.Empty(t, abilityOf(forFuse(none), forWorkers(nil)).Refusal)
	assert.Contains(t, abilityOf(forFuse(none)).Refusal, "size 0")
	assert.Contains(t, abilityOf(forWorkers(none)).Refusal, "size 0")
}

func TestAContainerSaysThatItWritesBack(t *testing.T) {
	for value, want := range map[string]bool{"": true, "true": true, "false": false} {
		g := declare(forWorkers(options{"writeback": value}))
		c, problem := g.container(dataset.Worker)
		require.Nil(t, problem)
		assert.Equal(t, want, c.WritesBack, value)
	}
}

func FuzzCacheSize(f *testing.F) {
	for _, seed := range []string{"1.5G", "10 MiB", "999999999999999999P", "-1", "1e9"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, size string) {
		if p, problem := declare(forFuse(options{"cache-size": size})).compile(t); problem == nil {
			assert.Regexp(t, ` --cache-size=\d+ `, line(p.fuse.Args), "the client gets whole MiB")
		}
	})
}
