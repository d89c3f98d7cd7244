package nginx_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/nginx"
)

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

// The model's nginx evicts every 10 s, and blocks arrive while the directory is being counted.
func TestTheDiskStaysWithinTheQuotaAndGoesOnTakingBlocks(t *testing.T) {
	for _, spec := range []nginx.Spec{{Quota: 16 * cache.MiB, High: 1}, {Quota: 1 << 30, High: 0.9}} {
		var room nginx.Room
		require.False(t, room.Admit(1, spec), "nothing is known of the directory yet")
		random, disk, lateBlocks := rand.New(rand.NewPCG(1, 2)), int64(0), 0
		var fetching []int64
		arrive := func() {
			for _, size := range fetching {
				disk += size + 4096
				room.Fetched(size, true)
			}
			fetching = nil
		}
		for step := range 2400 {
			now := noon.Add(time.Duration(step) * 250 * time.Millisecond)
			for range random.IntN(100) {
				if size := 1 + random.Int64N(cache.MiB); room.Admit(size, spec) {
					fetching, lateBlocks = append(fetching, size), lateBlocks+step/2000
				}
			}
			if room.CountDue(spec, now) {
				found, seen := room.Counting(), disk
				arrive()
				room.Counted(found, seen, now, now.Add(time.Millisecond))
			} else if random.IntN(2) == 0 {
				arrive()
			}
			require.LessOrEqual(t, disk, min(spec.Quota, room.Used()))
			if step%40 == 0 {
				disk = min(disk, spec.EvictsAt())
			}
		}
		assert.Greater(t, lateBlocks, 40)
	}
}

func TestADirectoryThatCannotChangeIsNotCounted(t *testing.T) {
	var room nginx.Room
	spec := nginx.Spec{Quota: 1 << 40, High: 0.9}
	room.Counted(0, 1<<30, noon, noon.Add(10*time.Second))
	assert.False(t, room.CountDue(spec, noon.Add(time.Hour)))
	require.True(t, room.Admit(1, spec))
	room.Fetched(1, true)
	assert.False(t, room.CountDue(spec, noon.Add(5*time.Minute)), "a slow count is rare")
	assert.True(t, room.CountDue(spec, noon.Add(time.Hour)))
}

func TestOnlyReadersRequestsCount(t *testing.T) {
	var stats cache.Stats
	for _, line := range []string{
		"GET HIT 10", "GET MISS 5", "GET BYPASS 1", "HEAD MISS 0", "GET - 179", "", "GET HIT",
	} {
		stats = nginx.CountRequest(stats, line)
	}
	assert.Equal(t, cache.Stats{Hits: 1, HitBytes: 10, Misses: 2, MissBytes: 6}, stats)
}
