package linux

import (
	"errors"
	"os"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/domain/node/mount"
)

// moveMountBeneath is MOVE_MOUNT_BENEATH, from Linux 6.5.
const moveMountBeneath = 0x200

// MountPoint is a handle on the file or directory that a path led to when it was opened. Working through the handle
// means that swapping the path for a symlink afterwards redirects nothing.
type MountPoint struct {
	fd   int
	path string
	proc string // where this thread finds procfs
}

// Open opens the absolute path, and refuses a symlink in any part of it.
func Open(path string) (MountPoint, error) { return open(path, "/proc") }

func open(path, proc string) (MountPoint, error) {
	spot := MountPoint{path: path, proc: proc}
	how := &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS}
	err := uninterrupted(func() (err error) {
		spot.fd, err = unix.Openat2(unix.AT_FDCWD, path, how)
		return err
	})
	return spot, spot.failed("open", err)
}

// At opens path, calls use, and closes it again.
func At(path string, use func(MountPoint) error) error {
	spot, err := Open(path)
	if err != nil {
		return err
	}
	defer spot.Close()
	return use(spot)
}

// FD is valid until Close.
func (s MountPoint) FD() int { return s.fd }

// Close releases the handle.
func (s MountPoint) Close() { _ = unix.Close(s.fd) }

// Probe asks the file system for the spot's attributes, past the kernel's cache. See Disconnected.
func (s MountPoint) Probe() error {
	var stat unix.Statx_t
	return s.failed("probe", uninterrupted(func() error {
		return unix.Statx(s.fd, "", unix.AT_EMPTY_PATH|unix.AT_STATX_FORCE_SYNC, unix.STATX_MODE, &stat)
	}))
}

// MountID returns the ID of the mount that the spot is on. It does not ask the file system.
func (s MountPoint) MountID() (int, error) {
	var stat unix.Statx_t
	err := unix.Statx(s.fd, "", unix.AT_EMPTY_PATH|unix.AT_STATX_DONT_SYNC, 0, &stat)
	return int(stat.Mnt_id), s.failed("identify", err)
}

// IsDirectory does not ask the file system.
func (s MountPoint) IsDirectory() bool {
	var stat unix.Statx_t
	return unix.Statx(s.fd, "", unix.AT_EMPTY_PATH|unix.AT_STATX_DONT_SYNC, unix.STATX_TYPE, &stat) == nil &&
		stat.Mode&unix.S_IFMT == unix.S_IFDIR
}

// MakeReadOnly makes the mount at the spot read-only, in this namespace alone.
func (s MountPoint) MakeReadOnly() error {
	return s.failed("make read-only", setAttributes(s.fd, false, unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY}))
}

// Restrict adds the flags to the mount at the spot, in this namespace alone.
func (s MountPoint) Restrict(flags mount.Restrictions) error {
	var attr unix.MountAttr
	if flags.NoSUID {
		attr.Attr_set |= unix.MOUNT_ATTR_NOSUID
	}
	if flags.NoDev {
		attr.Attr_set |= unix.MOUNT_ATTR_NODEV
	}
	return s.failed("restrict", setAttributes(s.fd, false, attr))
}

// Attach mounts tree on the spot.
func (s MountPoint) Attach(tree Tree) error { return s.move(tree, 0) }

// Replace puts tree in the place of the mount at the spot. Files that are open in the old mount stay usable.
// From Linux 6.5 the place is never empty in between.
func (s MountPoint) Replace(tree Tree) error {
	err := s.move(tree, moveMountBeneath)
	// ENOENT is for a bind of a directory that has lost its name, as one in a dead mount does at the next look-up.
	if !errors.Is(err, unix.EINVAL) && !errors.Is(err, unix.ENOENT) {
		if err != nil {
			return err
		}
		return s.Detach()
	}
	if err := s.Detach(); err != nil {
		return err
	}
	uncovered, err := open(s.path, s.proc)
	if err != nil {
		return err
	}
	defer uncovered.Close()
	return uncovered.Attach(tree)
}

// Detach takes the mount at the spot out of the tree, with all mounts below it. It does not wait for users of the
// mount.
func (s MountPoint) Detach() error {
	return s.failed("detach", unix.Unmount(s.proc+"/thread-self/fd/"+strconv.Itoa(s.fd), unix.MNT_DETACH))
}

// SetFileSystemReadOnly changes the superblock of the mount at the spot, and so every mount of that file system.
func (s MountPoint) SetFileSystemReadOnly(readOnly bool) error {
	flag := "rw"
	if readOnly {
		flag = "ro"
	}
	return s.reconfigure(func(config int) error { return unix.FsconfigSetFlag(config, flag) })
}

// Resize sets the size of a tmpfs.
func (s MountPoint) Resize(size string) error {
	return s.reconfigure(func(config int) error { return unix.FsconfigSetString(config, "size", size) })
}

func (s MountPoint) reconfigure(set func(config int) error) error {
	config, err := unix.Fspick(s.fd, "", unix.FSPICK_EMPTY_PATH|unix.FSPICK_CLOEXEC)
	if err != nil {
		return s.failed("reconfigure", err)
	}
	defer func() { _ = unix.Close(config) }()
	if err := set(config); err != nil {
		return s.failed("reconfigure", err)
	}
	return s.failed("reconfigure", unix.FsconfigReconfigure(config))
}

func (s MountPoint) move(tree Tree, flags int) error {
	return s.failed("attach",
		unix.MoveMount(tree.fd, "", s.fd, "", unix.MOVE_MOUNT_F_EMPTY_PATH|unix.MOVE_MOUNT_T_EMPTY_PATH|flags))
}

func (s MountPoint) failed(op string, err error) error {
	if err == nil {
		return nil
	}
	return &os.PathError{Op: op, Path: s.path, Err: err}
}

// ErrUnmounted means that a client's mount is not where it was made.
var ErrUnmounted = errors.New("the client unmounted itself")

// AtMount is At, but never hands over the bare directory that a client which gave up leaves behind.
func AtMount(point string, use func(MountPoint) error) error {
	spot, err := Open(point)
	if errors.Is(err, os.ErrNotExist) {
		return ErrUnmounted
	} else if err != nil {
		return err
	}
	defer spot.Close()
	table, err := Table()
	if err != nil {
		return err
	}
	if len(table.At(point)) == 0 {
		return ErrUnmounted
	}
	return use(spot)
}

// IsSymlink reports whether err is an Opener's refusal of a symlink.
func IsSymlink(err error) bool { return errors.Is(err, unix.ELOOP) }
