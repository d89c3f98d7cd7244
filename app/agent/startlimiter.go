package agent

import (
	"context"
	"sync"
	"time"
)

const (
	startsAtOnce = 8
	// startHold covers the processor time that a client needs to start. One that takes longer is waiting for
	// something else, and must not keep the next from starting.
	startHold = 500 * time.Millisecond
)

// startLimiter bounds how many clients start at the same time.
type startLimiter chan struct{}

func newStartLimiter() startLimiter { return make(startLimiter, startsAtOnce) }

// acquire waits for a place, which is given up by release or after startHold.
func (l startLimiter) acquire(ctx context.Context) (release func(), err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case l <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	release = sync.OnceFunc(func() { <-l })
	time.AfterFunc(startHold, release)
	return release, nil
}
