package cache_test

import (
	"math"
	"path"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/cache"
)

func TestANodesClientsShareTheirSpaceButNotTheirReads(t *testing.T) {
	node := cache.Node{
		Fuse:    &cache.Stats{Cached: 5, Capacity: 10, HitBytes: 1},
		Workers: []cache.Stats{{Cached: 4, Capacity: 20, HitBytes: 2, MissBytes: 7}},
	}
	assert.Equal(t, cache.Stats{Cached: 5, Capacity: 20, HitBytes: 3, MissBytes: 7}, node.Total())
	assert.Zero(t, cache.Node{}.Total())
}

func FuzzTier(f *testing.F) {
	f.Add("/a, /b:/a/", " 0.5", int64(math.MaxInt64))
	f.Add("/a/../b", "NaN", int64(-1))
	f.Fuzz(func(t *testing.T, paths, high string, quota int64) {
		tier := cache.Tier{Path: paths, QuotaList: []int64{quota, quota}}
		dirs, _ := tier.Dirs(",:")
		for i, dir := range dirs {
			assert.Equal(t, []any{path.Join("/", dir), i}, []any{dir, slices.Index(dirs, dir)})
		}
		if size, problem := tier.Size(len(dirs)); problem == nil {
			assert.GreaterOrEqual(t, *size, min(max(quota, 0), 1<<62))
		}
		ratio, _ := cache.Ratio("high", high)
		assert.True(t, ratio >= 0 && ratio <= 1, ratio)
	})
}
