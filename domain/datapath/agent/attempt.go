package agent

import (
	"time"

	"github.com/sluice/sluice/domain/datapath/client"
)

// AttemptID names one run of one client. Zero names none.
type AttemptID int

// StartKind separates attempts that must not queue behind one another.
type StartKind int

const (
	// Fresh is a version's first attempt.
	Fresh StartKind = iota
	// Restart replaces a client that had been serving.
	Restart
	// Retry follows a failure.
	Retry
)

// Attempt is a client to start after Delay.
type Attempt struct {
	ID    AttemptID
	Mount client.Mount
	Kind  StartKind
	Delay time.Duration
	// Connection, unless empty, is an earlier agent's that the attempt resumes.
	Connection string
}

// Steps are what an event calls for.
type Steps struct {
	Start []Attempt
	// Release are no longer wanted. Those that served must be left to finish their open files.
	Release []AttemptID
}

const (
	firstBackoff = 500 * time.Millisecond
	maxBackoff   = 30 * time.Second
)

// Backoff is the wait after some failures in a row.
func Backoff(failures int) time.Duration {
	if failures == 0 {
		return 0
	}
	return min(firstBackoff<<min(failures-1, 8), maxBackoff)
}

// BackoffUnderReaders is Backoff for a mount whose calls wait meanwhile, and fail if that takes too long.
func BackoffUnderReaders(failures int) time.Duration { return min(Backoff(failures), 4*time.Second) }
