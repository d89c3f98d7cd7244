package cache_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/cache"
)

func TestHitsLeaveOutWhatIsFetchedAheadAndSurviveAReset(t *testing.T) {
	hits := cache.Hits{}.Add(0, 100).Add(100, 100).Add(150, 150).Add(0, 0).Add(10, 0)
	stats := hits.Into(cache.Stats{})
	assert.Equal(t, []int64{110, 50}, []int64{stats.HitBytes, stats.MissBytes})
}

func TestParseAlluxio(t *testing.T) {
	metrics, err := cache.ParseAlluxio([]byte(`{"gauges":{"Cluster.CapacityTotal":{"value":4294967296},
		"Cluster.CapacityUsed":{"value":7},"Master.Other":{"value":["text"]}},
		"counters":{"Cluster.BytesReadRemote":{"count":5},"Cluster.BytesReadUfsAll":{"count":3}}}`))
	require.NoError(t, err)
	assert.Equal(t, cache.AlluxioMetrics{Capacity: 4 << 30, Used: 7, Served: 5, Fetched: 3}, metrics)
	for _, text := range []string{"", "{}", "<html>"} {
		_, err = cache.ParseAlluxio([]byte(text))
		assert.ErrorContains(t, err, "serves no metrics")
	}
}
