package nginx

import (
	"strconv"
	"strings"
	"time"

	"github.com/sluice/sluice/domain/datapath/cache"
)

const (
	// reserve is for nginx's directories, and for files that a count has just missed.
	reserve = 2 * cache.MiB
	// leastHeadroom lets nginx evict before the agent has to refuse a block.
	leastHeadroom = 3 * reserve
)

// EvictsAt is nginx's own limit. It looks only every 10 s, and so would pass it by all that comes in that time.
func (s Spec) EvictsAt() int64 { return min(int64(float64(s.Quota)*s.High), s.Quota-leastHeadroom) }

// Room holds the cache to its quota. It adds each new block to the last count of the directory, and so never
// believes it smaller than it is.
type Room struct {
	counted, added, fetching int64
	countedAt                time.Time
	countTook                time.Duration
}

// onDisk adds nginx's header, and rounds up to the file system's blocks.
func onDisk(size int64) int64 { return size + 8<<10 }

// Used is at least what the directory holds.
func (r *Room) Used() int64 { return r.counted + r.added }

// Admit reports whether a block of that size may be fetched. If so, Fetched must follow.
func (r *Room) Admit(size int64, s Spec) bool {
	if r.countedAt.IsZero() || r.Used()+onDisk(size) > s.Quota-reserve {
		return false
	}
	r.added, r.fetching = r.added+onDisk(size), r.fetching+onDisk(size)
	return true
}

// Fetched ends an Admit.
func (r *Room) Fetched(size int64, kept bool) {
	r.fetching -= onDisk(size)
	if !kept {
		r.added -= onDisk(size)
	}
}

// CountDue keeps counts of a large directory to a small part of the time, and makes none of one that cannot change.
func (r *Room) CountDue(s Spec, now time.Time) bool {
	switch since := now.Sub(r.countedAt); {
	case r.countedAt.IsZero():
		return true
	case r.Used() > (s.EvictsAt()+s.Quota-reserve)/2: // half of the headroom is gone
		return since > 4*r.countTook
	default:
		return (r.added > 0 || r.counted > s.EvictsAt()+reserve) && since > max(3*time.Second, 50*r.countTook)
	}
}

// Counting returns what to pass to Counted: the new blocks that the count is going to find.
func (r *Room) Counting() (found int64) { return r.added - r.fetching }

// Counted takes in a count of the directory.
func (r *Room) Counted(found, bytes int64, began, now time.Time) {
	r.counted, r.added, r.countedAt, r.countTook = bytes, r.added-found, now, now.Sub(began)
}

// CountRequest adds a line of nginx's log to the stats. A load's requests are no reads, and do not count.
func CountRequest(stats cache.Stats, line string) cache.Stats {
	words := strings.Fields(line)
	if len(words) != 3 || words[0] != "GET" || words[1] == "-" {
		return stats
	}
	sent, _ := strconv.ParseFloat(words[2], 64) // 0 for anything else
	if words[1] == "HIT" {
		return stats.Plus(cache.Stats{Hits: 1, HitBytes: cache.Clamp(sent)})
	}
	return stats.Plus(cache.Stats{Misses: 1, MissBytes: cache.Clamp(sent)})
}

// IsUnfinished reports whether the file is one that nginx is writing, or was when it died. It never removes those.
func IsUnfinished(name string) bool { return strings.Contains(name, ".") }
