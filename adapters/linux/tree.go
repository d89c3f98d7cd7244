package linux

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// Tree is a copy of some mounts that is attached nowhere yet. Flags set now hold in every namespace that it
// later propagates to, which is not so for a remount after a bind.
type Tree struct{ fd int }

// Clone copies the spot and every mount below it. The copy is private, so unmounting it leaves the original alone.
func (s MountPoint) Clone() (Tree, error) { return s.clone(unix.AT_RECURSIVE, unix.MS_PRIVATE) }

// CloneTop is Clone without the mounts below.
func (s MountPoint) CloneTop() (Tree, error) { return s.clone(0, unix.MS_PRIVATE) }

// CloneAsSlave is Clone, but later mounts in the original arrive in the copy too.
func (s MountPoint) CloneAsSlave() (Tree, error) { return s.clone(unix.AT_RECURSIVE, unix.MS_SLAVE) }

func (s MountPoint) clone(flags uint, propagation uint64) (Tree, error) {
	fd, err := unix.OpenTree(s.fd, "", unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC|unix.AT_EMPTY_PATH|flags)
	if err != nil {
		return Tree{}, s.failed("clone", err)
	}
	tree := Tree{fd}
	if err := setAttributes(fd, true, unix.MountAttr{Propagation: propagation}); err != nil {
		tree.Close()
		return Tree{}, s.failed("clone", err)
	}
	return tree, nil
}

// MakeReadOnly sets the flag on the tree's top mount, or on all of its mounts.
func (t Tree) MakeReadOnly(all bool) error {
	return setAttributes(t.fd, all, unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
}

// Close releases the handle, and the mounts too unless they were attached.
func (t Tree) Close() { _ = unix.Close(t.fd) }

func setAttributes(fd int, recursive bool, attr unix.MountAttr) error {
	flags := uint(unix.AT_EMPTY_PATH)
	if recursive {
		flags |= unix.AT_RECURSIVE
	}
	if err := unix.MountSetattr(fd, "", flags, &attr); err != nil {
		return fmt.Errorf("set mount attributes: %w", err)
	}
	return nil
}
