package cache

import (
	"encoding/json"
	"errors"
	"strconv"
)

// Hits tells hits from misses for an engine that counts only the bytes which it serves, and those which it fetches.
// What is fetched while nothing is served, as to complete a block, is no miss.
type Hits struct{ served, fetched, hit, missed int64 }

// Add takes the next reading of both counters.
func (h Hits) Add(served, fetched int64) Hits {
	read := max(served-h.served, 0)
	missed := min(max(fetched-h.fetched, 0), read)
	return Hits{served, fetched, h.hit + read - missed, h.missed + missed}
}

// Into returns the stats with the hits and misses so far.
func (h Hits) Into(s Stats) Stats {
	s.Hits, s.HitBytes, s.Misses, s.MissBytes = h.hit, h.hit, h.missed, h.missed
	return s
}

// AlluxioMetrics are bytes, summed over all workers.
type AlluxioMetrics struct{ Capacity, Used, Served, Fetched int64 }

// ParseAlluxio reads what a master serves at /metrics/json/.
func ParseAlluxio(text []byte) (AlluxioMetrics, error) {
	var metrics struct {
		Gauges   map[string]struct{ Value json.RawMessage }
		Counters map[string]struct{ Count float64 }
	}
	if json.Unmarshal(text, &metrics) != nil || metrics.Gauges == nil {
		return AlluxioMetrics{}, errors.New("the master's web port serves no metrics")
	}
	gauge := func(name string) int64 {
		value, _ := strconv.ParseFloat(string(metrics.Gauges[name].Value), 64) // 0 until a worker has reported
		return Clamp(value)
	}
	return AlluxioMetrics{
		gauge("Cluster.CapacityTotal"), gauge("Cluster.CapacityUsed"),
		Clamp(metrics.Counters["Cluster.BytesReadRemote"].Count),
		Clamp(metrics.Counters["Cluster.BytesReadUfsAll"].Count),
	}, nil
}
