package relay

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// These bound what the node plugin keeps for an agent that is gone. No pod's memory limit covers that.
const (
	// MaxTimeout is the longest that a mount can ask for.
	MaxTimeout = 24 * time.Hour
	// MaxKeptJournalBytes is for all of a dataset's journals on a node.
	MaxKeptJournalBytes = 256 << 20
)

// KeptFor returns how long a connection waits for the next agent, given what the last one has asked for.
func KeptFor(asked time.Duration) time.Duration { return min(max(asked, 0), MaxTimeout) }

// ExcessJournals takes the size of each journal that has no agent, and returns the connections to close. It gives up
// the largest, so that as many mounts as possible carry on.
func ExcessJournals(sizes map[string]int64) []string {
	ids := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int {
		return cmp.Or(cmp.Compare(sizes[a], sizes[b]), cmp.Compare(a, b))
	})
	left := int64(MaxKeptJournalBytes)
	for i, id := range ids {
		if left -= sizes[id]; left < 0 {
			return ids[i:]
		}
	}
	return nil
}
