package cache

import (
	"fmt"
	"strconv"
)

// Node holds the stats of one node's clients.
type Node struct {
	Fuse    *Stats
	Workers []Stats
}

// Held returns the bytes that the node has. Its clients share a directory, so their stats do not add up.
func (n Node) Held() int64 {
	var held int64
	for _, f := range n.clients() {
		held = max(held, f.Cached)
	}
	return held
}

// Total sums up the node's clients. What describes their shared directory counts once.
func (n Node) Total() Stats {
	var total Stats
	var capacity int64
	for _, f := range n.clients() {
		total, capacity = total.Plus(f), max(capacity, f.Capacity)
	}
	total.Cached, total.Capacity = n.Held(), capacity
	return total
}

func (n Node) clients() []Stats {
	if n.Fuse == nil {
		return n.Workers
	}
	return append([]Stats{*n.Fuse}, n.Workers...)
}

// Summary is a whole dataset's stats.
type Summary struct {
	Stats
	// Counted is true if the clients count hits, and Sized if they know the size of the source.
	Counted, Sized bool
	// Given takes the place of all else, for an engine that words its own stats.
	Given map[string]string
}

// Style says how an engine's stats combine.
type Style struct {
	// Pooled is true if the workers form one cache. Otherwise each node has a copy of its own.
	Pooled         bool
	Counted, Sized bool
}

// Summarize returns nil if no client gives stats.
func Summarize(style Style, nodes []Node) *Summary {
	var all, workers Stats
	var held, holders, sourceBytes, sourceFiles int64
	clients, anyWorker := 0, false
	for _, node := range nodes {
		for _, f := range node.clients() {
			all, clients = all.Plus(f), clients+1
			sourceBytes, sourceFiles = max(sourceBytes, f.SourceBytes), max(sourceFiles, f.SourceFiles)
		}
		for _, f := range node.Workers {
			workers, anyWorker = workers.Plus(f), true
		}
		if node.Held() > 0 || len(node.Workers) > 0 {
			held, holders = min(held+node.Held(), MaxCount), holders+1
		}
	}
	if clients == 0 {
		return nil
	}
	all.Cached, all.SourceBytes, all.SourceFiles = held/max(holders, 1), sourceBytes, sourceFiles
	if anyWorker {
		all.Capacity = workers.Capacity
	}
	if anyWorker && style.Pooled {
		all.Cached = workers.Cached
	}
	return &Summary{Stats: all, Counted: style.Counted, Sized: style.Sized}
}

// States returns the summary under Fluid's keys.
func (s Summary) States() map[string]string {
	if s.Given != nil {
		return s.Given
	}
	states := map[string]string{"cached": Bytes(s.Cached), "cacheCapacity": Bytes(s.Capacity)}
	if s.Sized {
		states["cachedPercentage"] = percent(s.Cached, s.SourceBytes)
	}
	if s.Counted {
		states["cacheHitRatio"] = percent(s.Hits, s.Hits+s.Misses)
		states["cacheThroughputRatio"] = percent(s.HitBytes, s.HitBytes+s.MissBytes)
	}
	return states
}

// Source returns ufsTotal and fileNum, or empty strings.
func (s Summary) Source() (total, files string) {
	if !s.Sized {
		return "", ""
	}
	return Bytes(s.SourceBytes), strconv.FormatInt(s.SourceFiles, 10)
}

// percent stops at 100, because a cache also counts each block's overhead.
func percent(part, whole int64) string {
	return fmt.Sprintf("%.1f%%", 100*float64(min(part, whole))/float64(max(whole, 1)))
}
