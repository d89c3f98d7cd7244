package linux

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

const (
	// mountDeadline bounds calls that should not involve a client at all.
	mountDeadline = 10 * time.Second
	maxAbandoned  = 8
)

// Calls bounds the calls on one agent's mounts, and how many threads those that never return can cost.
type Calls struct{ abandoned atomic.Int32 }

// Run is Bounded, but refuses while too many earlier calls still hang.
func (c *Calls) Run(call func() error) error {
	if c.abandoned.Load() >= maxAbandoned {
		return errors.New("earlier calls still wait for a FUSE client that does not answer")
	}
	ended := make(chan struct{})
	err := Bounded(context.Background(), mountDeadline, func() error {
		defer close(ended)
		return call()
	})
	if errors.Is(err, context.DeadlineExceeded) {
		c.abandoned.Add(1)
		go func() { <-ended; c.abandoned.Add(-1) }()
	}
	return err
}
