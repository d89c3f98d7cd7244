package health

import "time"

const (
	// slowAfter is how long a probe may go unanswered before that is reported.
	slowAfter = 5 * time.Second
	// stalledAfter is the same for readers' requests.
	stalledAfter = 10 * time.Second
	// A client that makes no more calls than this between two looks is only answering probes and retrying.
	idleCalls, idleCallsPerMount = 30, 10
)

// stall notices a backend that does not answer. Most clients answer a probe from memory, so the only sign is
// that readers wait while the client has nothing to do.
type stall struct {
	since time.Time
	calls uint64
}

func (s *stall) check(o Observation, busy bool, now time.Time) bool {
	if busy || o.Traffic == nil || !o.Traffic.Waiting {
		*s = stall{}
		return false
	}
	if s.since.IsZero() || o.Traffic.Calls-s.calls > uint64(idleCalls+idleCallsPerMount*len(o.Mounts)) {
		s.since = now
	}
	s.calls = o.Traffic.Calls
	return now.Sub(s.since) >= stalledAfter
}

func longestPending(mounts []Mount) (path string, silence time.Duration) {
	for _, m := range mounts {
		if m.Pending > silence {
			path, silence = m.Path, m.Pending
		}
	}
	return path, silence
}
