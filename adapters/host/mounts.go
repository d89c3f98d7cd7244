// Package host implements the node plugin's ports on a Linux node.
package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/health"
	"github.com/sluice/sluice/domain/node/mount"
)

// callLimit bounds one operation on a mount. Only a path that leads through a FUSE mount can take that long.
const callLimit = 2 * time.Second

// Mounts implements ports.HostMounts.
type Mounts struct {
	*linux.CachedTable
	// Served is true in a process that serves some of the mounts itself.
	Served   bool
	underWay sync.Map
	// abandoned counts the calls that have been given up and still hang, and probes those that are under way.
	abandoned, probes counts
}

// NewMounts returns the mounts of this process's namespace.
func NewMounts() (*Mounts, error) {
	table, err := linux.NewCachedTable()
	return &Mounts{CachedTable: table}, err
}

// Apply makes the change on the host.
func (m *Mounts) Apply(ctx context.Context, c mount.Change) error {
	return m.bounded(ctx, c.DatasetRoot(), c.Point, func(ctx context.Context) error {
		return change(ctx, c, func(use func(linux.Opener) error) error { return use(linux.Open) })
	})
}

// Protect makes the mount's superblock read-only.
func (m *Mounts) Protect(ctx context.Context, e mount.Entry) error {
	defer m.Forget()
	return m.bounded(ctx, dataset.RootOf(e.Point), e.Point, func(context.Context) error {
		return at(linux.Open, e.Point, e.ID, func(spot linux.MountPoint) error {
			return spot.SetFileSystemReadOnly(true)
		})
	})
}

// bounded refuses a call while an abandoned one for the same place still hangs, or too many for the dataset with that
// root, so that retries and new readers pile up no threads.
func (m *Mounts) bounded(ctx context.Context, root, place string, call func(context.Context) error) error {
	hung := fmt.Errorf("%s: a FUSE client on the way there does not answer", place)
	if m.abandoned.of(root) >= health.MaxBlockedCalls {
		return fmt.Errorf("%s: %s", place, health.TooManyBlocked)
	} else if _, busy := m.underWay.LoadOrStore(place, true); busy {
		return hung
	}
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	ended := make(chan struct{})
	err := linux.Bounded(ctx, callLimit, func() error {
		defer close(ended)
		defer m.underWay.Delete(place)
		if m.Served {
			return linux.InOwnNamespace(func() error { return call(ctx) })
		}
		return call(ctx)
	})
	if ctx.Err() != nil {
		m.abandoned.add(root, 1)
		go func() {
			<-ended
			m.abandoned.add(root, -1)
		}()
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return hung
	}
	return err
}

// change copies the source here, and edits the point wherever enter leads.
func change(ctx context.Context, c mount.Change, enter func(func(linux.Opener) error) error) error {
	var tree linux.Tree
	if c.Source != "" {
		var err error
		if tree, err = copyOf(c); errors.Is(err, os.ErrNotExist) && c.MakesSource && isDirectory(c, enter) {
			if err = linux.MakeDirs(c.Source); err == nil {
				tree, err = copyOf(c)
			}
		}
		if err != nil {
			return err
		}
		defer tree.Close()
	}
	return enter(func(open linux.Opener) error {
		carried := takeAlong(open, c.Keep)
		defer func() {
			for _, other := range carried {
				other.Close()
			}
		}()
		err := at(open, c.Point, c.PointID, func(spot linux.MountPoint) error {
			switch {
			case ctx.Err() != nil: // the caller has given up, and may have unpublished since
				return ctx.Err()
			case c.Action == mount.Attach:
				return spot.Attach(tree)
			case c.Action == mount.Replace:
				return spot.Replace(tree)
			case c.Action == mount.MakeReadOnly:
				return spot.MakeReadOnly()
			case c.Action == mount.Restrict:
				return spot.Restrict(c.Restrictions)
			}
			return spot.Detach()
		})
		if err != nil {
			return err
		}
		for point, other := range carried {
			err = errors.Join(err, at(open, point, 0, func(spot linux.MountPoint) error { return spot.Attach(other) }))
		}
		return err
	})
}

func isDirectory(c mount.Change, enter func(func(linux.Opener) error) error) (is bool) {
	_ = enter(func(open linux.Opener) error { // a point that cannot be reached is none
		return at(open, c.Point, c.PointID, func(spot linux.MountPoint) error {
			is = spot.IsDirectory()
			return nil
		})
	})
	return is
}

func copyOf(c mount.Change) (tree linux.Tree, err error) {
	err = at(linux.Open, c.Source, c.SourceID, func(spot linux.MountPoint) (err error) {
		clone := spot.Clone
		if c.Flat {
			clone = spot.CloneTop
		}
		if tree, err = clone(); err != nil || (!c.ReadOnly && !c.TopReadOnly) {
			return err
		}
		if err = tree.MakeReadOnly(c.ReadOnly); err != nil {
			tree.Close()
		}
		return err
	})
	return tree, err
}

// takeAlong copies what it can reach: the way to a mount below a dead one may be closed.
func takeAlong(open linux.Opener, points []string) map[string]linux.Tree {
	trees := map[string]linux.Tree{}
	for _, point := range points {
		_ = at(open, point, 0, func(spot linux.MountPoint) error {
			tree, err := spot.Clone()
			if err == nil {
				trees[point] = tree
			}
			return err
		})
	}
	return trees
}

// at calls use if the path leads onto the mount with that ID, or onto any if the ID is zero.
func at(open linux.Opener, path string, mountID int, use func(linux.MountPoint) error) error {
	spot, err := open(path)
	if linux.IsSymlink(err) {
		return fmt.Errorf("%s leads through a symlink, which Sluice does not follow: name the real directory", path)
	}
	if err != nil {
		return err
	}
	defer spot.Close()
	id, err := spot.MountID()
	switch {
	case err != nil:
		return err
	case mountID != 0 && id != mountID:
		return fmt.Errorf("%s: %w", path, fault.ErrStale)
	}
	return use(spot)
}
