package linux

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"

	"golang.org/x/sys/unix"
)

// Disk is a directory that a FUSE container shares. Its methods follow no symlink and enter no mount, so they
// cannot block on a client or reach remote data. Their paths are relative.
type Disk struct{ MountPoint }

// OpenDisk makes the directory if need be.
func OpenDisk(dir string, create bool) (Disk, error) {
	if create {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return Disk{}, err
		}
	}
	spot, err := Open(dir)
	return Disk{spot}, err
}

func (d Disk) open(name string, flags int, mode uint64) (*os.File, error) {
	fd, err := unix.Openat2(d.fd, name, &unix.OpenHow{
		Flags: uint64(flags | unix.O_CLOEXEC), Mode: mode,
		Resolve: unix.RESOLVE_BENEATH | unix.RESOLVE_NO_SYMLINKS | unix.RESOLVE_NO_XDEV,
	})
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: path.Join(d.path, name), Err: err}
	}
	return os.NewFile(uintptr(fd), path.Join(d.path, name)), nil
}

// inParent calls use with the directory that holds name, and the last part of name.
func (d Disk) inParent(op, name string, use func(dir int, base string) error) error {
	parent, err := d.open(path.Dir(name), unix.O_PATH|unix.O_DIRECTORY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = parent.Close() }()
	if err := use(int(parent.Fd()), path.Base(name)); err != nil {
		return &os.PathError{Op: op, Path: path.Join(d.path, name), Err: err}
	}
	return nil
}

// IsDir reports whether name is a real directory with nothing mounted on it.
func (d Disk) IsDir(name string) bool {
	dir, err := d.open(name, unix.O_PATH|unix.O_DIRECTORY, 0)
	return err == nil && dir.Close() == nil
}

// Mkdir does nothing if the name exists.
func (d Disk) Mkdir(name string) error {
	err := d.inParent("mkdir", name, func(dir int, base string) error { return unix.Mkdirat(dir, base, 0o755) })
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	return err
}

// ReadFile refuses anything but a regular file of at most limit bytes.
func (d Disk) ReadFile(name string, limit int64) ([]byte, error) {
	// Merely opening a device can have an effect, and a pod can make one.
	handle, err := d.open(name, unix.O_PATH, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = handle.Close() }()
	if info, err := handle.Stat(); err != nil || !info.Mode().IsRegular() || info.Size() > limit {
		return nil, errors.Join(err, fmt.Errorf("%s is not a regular file of at most %d bytes", handle.Name(), limit))
	}
	file, err := os.OpenFile(fmt.Sprint("/proc/thread-self/fd/", handle.Fd()), os.O_RDONLY|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", handle.Name(), err)
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit))
}

// WriteFile replaces the file in one step.
func (d Disk) WriteFile(name string, content []byte) error {
	const draft = ".new"
	// A directory in the draft's place is not emptied: the pod that has made it could keep filling it.
	if err := d.unlink(name+draft, 0); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	file, err := d.open(name+draft, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	return d.inParent("rename", name, func(dir int, base string) error {
		return unix.Renameat(dir, base+draft, dir, base)
	})
}

func (d Disk) unlink(name string, flags int) error {
	return d.inParent("remove", name, func(dir int, base string) error { return unix.Unlinkat(dir, base, flags) })
}

// RemoveAll deletes name and what is below it. The kernel refuses each step that would enter a mount,
// so one that appears meanwhile makes the call fail and loses nothing.
func (d Disk) RemoveAll(name string) error {
	switch err := d.unlink(name, 0); {
	case err == nil || errors.Is(err, os.ErrNotExist):
		return nil
	case !errors.Is(err, unix.EISDIR):
		return err
	case tooDeep(name):
		return fmt.Errorf("%s has directories more than %d deep: delete them by hand", d.path, maxDepth)
	}
	dir, err := d.open(name, unix.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return err
	}
	err = eachEntry(dir, func(child os.DirEntry) error { return d.RemoveAll(path.Join(name, child.Name())) })
	if err = errors.Join(err, dir.Close()); err != nil {
		return err
	}
	return d.unlink(name, unix.AT_REMOVEDIR)
}
