package engine

import "time"

// Candidate is one of the runtimes that have a Dataset's name. Only one can serve it.
type Candidate struct {
	Serving bool
	Created time.Time
}

// Compare puts first the runtime that already serves, so that no other takes over under readers, and then the oldest.
func (c Candidate) Compare(other Candidate) int {
	switch {
	case c.Serving == other.Serving:
		return c.Created.Compare(other.Created)
	case c.Serving:
		return -1
	}
	return 1
}
