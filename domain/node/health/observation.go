// Package health judges a dataset on a node: whether a reader may start, and what to do about a client that is gone.
package health

import (
	"slices"
	"time"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/node/mount"
)

// Observation is one look at a dataset's root.
type Observation struct {
	RootExists bool
	// Mounts are those that are visible at or below the root.
	Mounts []Mount
	// Agent is the agent's report, or nil.
	Agent *client.Report
	// Delivered is the config revision in the FUSE pod's volume.
	Delivered string
	// Viewed is true if some pod has the dataset published.
	Viewed bool
	// Traffic is nil where the clients' processes cannot be seen.
	Traffic *Traffic
}

// Traffic tells a client that is busy from one that is stuck.
type Traffic struct {
	// Waiting is true if some request has no answer yet.
	Waiting bool
	// Calls counts the clients' reads and writes so far.
	Calls uint64
}

// Mount is a mount and its last answer.
type Mount struct {
	mount.Entry
	Path string // within the dataset
	ProbeResult
}

// ProbeResult is the outcome of probing a mount.
type ProbeResult struct {
	// Sent is when the latest answered probe was sent, or zero if none was answered.
	Sent time.Time
	// Disconnected means that the client is gone. Error is any other failure.
	Disconnected bool
	Error        string
	// Paused qualifies Disconnected: the connection is kept for the next agent, and calls wait.
	Paused bool
	// Pending is how long the current probe has had no answer.
	Pending time.Duration
	// TooManyBlocked is true while the dataset is at MaxBlockedCalls. A new mount is not probed then.
	TooManyBlocked bool
}

func (spec ProbeResult) lives() bool { return !spec.Sent.IsZero() && !spec.Disconnected }

func (spec ProbeResult) servesSince(since time.Time) bool {
	return spec.lives() && spec.Error == "" && !spec.Sent.Before(since)
}

func (o Observation) at(path string) (Mount, bool) {
	if i := slices.IndexFunc(o.Mounts, func(m Mount) bool { return m.Path == path }); i >= 0 {
		return o.Mounts[i], true
	}
	return Mount{}, false
}
