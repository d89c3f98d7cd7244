package relay

import "time"

// idleWriter is how long an agent that is told to stop waits for a file that is not written to and not closed.
const idleWriter = 30 * time.Second

// Activity is what would be lost or repeated if the agent stopped now.
type Activity struct {
	// Unacknowledged is true if an open file has a change, and Changing while a call makes or stores one.
	Unacknowledged, Changing bool
	// Quiet is how long ago such a call last began or ended, and Stalled how long the client has made no progress.
	Quiet, Stalled time.Duration
}

// MayHandOver reports whether the agent should wait no longer for a better moment.
func (s Spec) MayHandOver(a Activity) bool {
	if a.Changing {
		return min(a.Quiet, a.Stalled) >= s.Timeout+s.StoreTimeout
	}
	return !a.Unacknowledged || a.Quiet >= idleWriter
}

// MaxAgents may leave a request unanswered before it fails, since it may be what ends them.
const MaxAgents = 8

// WriteLost notes a write whose data has gone with an agent. ClientLost then fails the handle.
func (t *Table) WriteLost(h *Handle, mapped bool) {
	h.Write(mapped)
	if t.kind.HasObjects() && h.Fault == NoFault {
		h.Node.File.Change = Written
	}
}
