// Package relay holds the tables and rules of the relay, which stands between the kernel and a FUSE client so that a
// mount outlives the client, and so that close means stored.
package relay

import "time"

// Kind is a family of clients that the relay treats alike.
type Kind string

// The kinds.
const (
	// Other is a client of which the relay knows only FUSE's own rules.
	Other   Kind = ""
	Rclone  Kind = "rclone"
	S3FS    Kind = "s3fs"
	JuiceFS Kind = "juicefs"
	Alluxio Kind = "alluxio"
)

// HasObjects reports whether each file is an object, which is only ever replaced whole.
func (k Kind) HasObjects() bool { return k == Rclone || k == S3FS }

// HasInodes reports whether the client's node numbers hold for its successors too, so that no path is needed.
func (k Kind) HasInodes() bool { return k == JuiceFS }

// WritesOnce reports whether the client stores a file when its writer's handle is released, and takes no write after.
func (k Kind) WritesOnce() bool { return k == Alluxio }

// Streams reports whether the client needs a file's requests in order. One read that overtakes another makes it start
// its block again, from the store if that is not cached yet.
func (k Kind) Streams() bool { return k == Alluxio }

// DefaultTimeout is how long calls wait for a client.
const DefaultTimeout = time.Minute

// Spec is part of the plan, so the format may only grow.
type Spec struct {
	Kind Kind `json:"kind,omitempty"`
	// Timeout is how long calls wait for a client, and StoreTimeout how long a close waits for a store that fails.
	Timeout      time.Duration `json:"timeout"`
	StoreTimeout time.Duration `json:"storeTimeout,omitempty"`
	// WritesBack is true if the user has chosen that the client uploads after close has returned.
	WritesBack bool `json:"writesBack,omitempty"`
	// NoTimes is true if the client does not show the times of objects.
	NoTimes bool `json:"noTimes,omitempty"`
	// SkipsOpen has the kernel open files by itself. The agent clears it where that would change what readers see.
	SkipsOpen bool `json:"skipsOpen,omitempty"`
	// AsksClient is for an rclone with no gateway, which the relay asks what its store has.
	AsksClient bool `json:"asksClient,omitempty"`
	// RefusesLocks fails the locks that the kernel would keep to its node.
	RefusesLocks bool `json:"refusesLocks,omitempty"`
	// RealLinks is for a source whose symlinks are no objects. A new one could lead the client to its own container's
	// files.
	RealLinks bool `json:"realLinks,omitempty"`
	// RealDirs is for a source that keeps a directory which has nothing in it.
	RealDirs bool `json:"realDirs,omitempty"`
	// These are the agent's to decide, since they depend on the container's variables.
	Reads      Reads      `json:"-"`
	Attributes Attributes `json:"-"`
}

const (
	// ListingAge is the oldest that a listing of a writable mount may be, and AttributeAge the same for a file's
	// attributes. With the kernel's own second, both stay within 10 s.
	ListingAge, AttributeAge = 5 * time.Second, 8 * time.Second
	// HiddenPrefix starts the name under which the client keeps a file that was removed while open, and never stored.
	HiddenPrefix = ".sluice-removed-"
)
