package gateway

import (
	"cmp"
	"hash/fnv"
	"slices"
	"time"
)

// Workers is a dataset's shared cache. It is part of the plan, so the format may only grow.
type Workers struct {
	Members []Worker `json:"members,omitempty"`
	// Keys has the dataset's own key, and during a rotation also the one before it.
	Keys []string `json:"keys"`
}

// Worker is one of them. Its share of the blocks follows from its name alone, and so outlasts its pod.
type Worker struct {
	Name string `json:"name"`
	// Address is a host and a port.
	Address string `json:"address"`
}

// Tries is how many workers are asked for a block before the bucket is.
const Tries = 2

// Owners returns the workers to ask for a block, in order. Each block ranks all workers in its own way, so that one
// which comes or goes moves no block between two others.
func Owners(block string, members []Worker, usable func(Worker) bool) []Worker {
	type ranked struct {
		Worker
		score uint64
	}
	best, seed := make([]ranked, 0, Tries+1), hash(block)
	for _, w := range members {
		next := ranked{w, mix(seed ^ hash(w.Name))}
		i, _ := slices.BinarySearchFunc(best, next, func(a, b ranked) int { return cmp.Compare(b.score, a.score) })
		if i < Tries && usable(w) {
			best = slices.Insert(best, i, next)[:min(len(best)+1, Tries)]
		}
	}
	owners := make([]Worker, len(best))
	for i, r := range best {
		owners[i] = r.Worker
	}
	return owners
}

// hash must be the same in every release, or an upgrade would empty the cache.
func hash(text string) uint64 {
	sum := fnv.New64a()
	_, _ = sum.Write([]byte(text)) // it cannot fail
	return mix(sum.Sum64())
}

// mix is the last step of SplitMix64, after which similar names no longer have similar numbers.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// A worker that has failed is left alone for a time. That is short at first, since it may only be starting.
const firstSkip, maxSkip = time.Second, 10 * time.Second

// Skip says whether a worker is left alone.
type Skip struct {
	until time.Time
	span  time.Duration
}

// Over reports whether the worker may be asked.
func (s Skip) Over(now time.Time) bool { return !now.Before(s.until) }

// Failed returns the skip after a failure. Requests that fail together count once.
func (s Skip) Failed(now time.Time) Skip {
	if !s.Over(now) {
		return s
	}
	span := min(max(2*s.span, firstSkip), maxSkip)
	return Skip{now.Add(span), span}
}
