package gateway

import (
	"maps"
	"time"
)

// Outages times the failures of each object, so that a client's own retries share one limit with the gateway's.
type Outages struct{ of map[subject]span }

type subject struct {
	key    string
	writes bool
}

type span struct{ first, last time.Time }

const (
	minPause, maxPause = 50 * time.Millisecond, 2 * time.Second
	// forgetAfter is longer than any client waits between its retries.
	forgetAfter = 30 * time.Second
)

// Failed notes the passing failure of a try that began at sent. It returns the wait before the next, or false if
// the request has failed for the whole limit.
func (o *Outages) Failed(r Request, sent, now time.Time, limit time.Duration) (time.Duration, bool) {
	which := subject{r.Key, r.Action.Writes()}
	s, known := o.of[which]
	if !known || sent.Sub(s.last) > forgetAfter {
		s.first = now
	}
	s.last = now
	if o.of == nil {
		o.of = map[subject]span{}
	}
	o.of[which] = s
	lasted := now.Sub(s.first)
	return min(max(lasted/4, minPause), maxPause), lasted < limit && now.Sub(sent) < limit
}

// Succeeded ends the object's outage.
func (o *Outages) Succeeded(r Request) { delete(o.of, subject{r.Key, r.Action.Writes()}) }

// Expire forgets the objects that nobody has asked for within the limit.
func (o *Outages) Expire(now time.Time, limit time.Duration) {
	maps.DeleteFunc(o.of, func(_ subject, s span) bool { return now.Sub(s.last) > limit+forgetAfter })
}

const (
	// blip is how long a passing failure may last before it is shown.
	blip = 2 * time.Second
	// writeMemory is how long a failed write is shown if nothing is written after it. Reads are simply tried again.
	writeMemory = 5 * time.Minute
)

// Health remembers what the store has last refused.
type Health struct{ read, write lastFailure }

type lastFailure struct {
	failure *Failure
	span
}

// Record takes in the outcome of a request. Only a new version shows that writing works.
func (h *Health) Record(action Action, failure *Failure, now time.Time) {
	s := &h.read
	if action.Writes() {
		s = &h.write
	}
	switch {
	case failure == nil && (!action.Writes() || action == Commit):
		*s = lastFailure{}
	case failure == nil:
		if s.failure != nil && s.failure.Passing {
			*s = lastFailure{}
		}
	case s.failure == nil:
		*s = lastFailure{failure, span{now, now}}
	default:
		s.failure, s.last = failure, now
	}
}

// ReadFailure returns the failure of the latest request that changes nothing, or nil.
func (h *Health) ReadFailure() *Failure { return h.read.failure }

// Problem returns what the status should say, or "".
func (h *Health) Problem(now time.Time) string {
	lasts := func(s lastFailure) bool { return s.failure != nil && (!s.failure.Passing || now.Sub(s.first) >= blip) }
	switch {
	case lasts(h.read):
		return h.read.failure.Cause
	case lasts(h.write) && now.Sub(h.write.last) < writeMemory:
		return "a write has failed: " + h.write.failure.Cause
	}
	return ""
}
