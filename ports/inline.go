package ports

import (
	"context"

	"github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/inline"
	"github.com/sluice/sluice/domain/node/mount"
)

// The ports through which the node plugin serves agents that have no privileges.

// FuseMounter makes the mounts that relays serve, each at a staging path of its own.
type FuseMounter interface {
	// Mount returns a descriptor of /dev/fuse that does not block, and which the caller closes.
	Mount(point string, options relay.MountOptions) (fd int, device mount.Device, err error)
	// RaiseReadAhead must follow the answer to INIT, which can only lower it.
	RaiseReadAhead(point string, size int) error
	// Unmount is safe to repeat. Copies of the mount live on.
	Unmount(point string) error
}

// InlineTargets is the paths at which agents' pods get their inline volumes.
type InlineTargets interface {
	// Make shows source at the target, for the kinds that have one. It is safe to repeat.
	Make(ctx context.Context, p inline.Published, source string) error
	// Made reports whether the target shows what Make has mounted there. A reboot ends that.
	Made(p inline.Published) bool
	// Opener returns a function that takes over what the agent of an Agent volume has mounted so far. All that it
	// returns share one bound on calls that hang.
	Opener(p inline.Published) func() (AgentMounts, error)
	// Staged returns the staging paths in use.
	Staged(p inline.Published) ([]string, error)
	// WriteReport replaces the report of a dataset's FUSE pod, or removes it if the text is empty.
	WriteReport(dir dataset.Dir, text []byte) error
}

// AgentMounts is what a privileged agent would work with by itself.
type AgentMounts struct {
	Root    AgentRoot
	Mounter FuseMounter
	Views   SidecarDir
}

// InlineLedger keeps the inline volumes across restarts of the plugin.
type InlineLedger interface {
	LoadInline() ([]inline.Published, error)
	SaveInline(p inline.Published) error
	EraseInline(target string) error
}

// MountSockets takes agents' calls.
type MountSockets interface {
	// Serve listens in dir, and makes one call at a time. Stop returns when none is under way.
	Serve(dir string, calls MountCalls) (stop func(), err error)
}

// MountCalls is all that an agent can ask of its node. A mount is known by a name of the agent's choice, in the place
// of its staging path.
type MountCalls interface {
	FuseMounter
	// Begin is a new agent's first call. It lets go of what an earlier one has staged.
	Begin() error
	Attach(path, name string) error
	Retain(paths []string) error
	CloseRoot() error
	// Report takes an empty text for a report that is withdrawn.
	Report(text []byte, ready bool) error
}

// Tiers is the cache directories that the node plugin makes for datasets. Parents each hold some of one dataset's.
type Tiers interface {
	// Prepare makes the directory, and gives it and all that it holds to the user.
	Prepare(ctx context.Context, dir string, user int64) error
	// Size counts bytes on the disk, and stops once they are above bound.
	Size(ctx context.Context, parents []string, bound int64) (int64, error)
	// Trim removes all but what the store may lack. No pod may have the directories.
	Trim(ctx context.Context, parents []string) error
}
