package linux

import (
	"context"
	"errors"
	"os"
	"path"

	"golang.org/x/sys/unix"
)

// Entry is a file or directory that Walk has found.
type Entry struct {
	// Path is from the top of the disk, and Parent is a descriptor of the directory that holds it.
	Path   string
	Parent int
	Stat   unix.Stat_t
	// TooDeep is true for a directory that Walk has not entered.
	TooDeep bool
}

// Name is the entry's in its parent.
func (e Entry) Name() string { return path.Base(e.Path) }

// IsDir reports whether it is a directory.
func (e Entry) IsDir() bool { return e.Stat.Mode&unix.S_IFMT == unix.S_IFDIR }

// Walk visits all that is on the disk, each directory after what it holds. It passes over what goes meanwhile, and
// holds little in memory however a pod has filled the disk.
func (d Disk) Walk(ctx context.Context, visit func(Entry) error) error {
	return d.walk(ctx, ".", "", visit)
}

func (d Disk) walk(ctx context.Context, name, at string, visit func(Entry) error) error {
	dir, err := d.open(name, unix.O_RDONLY|unix.O_DIRECTORY, 0)
	if errors.Is(err, os.ErrNotExist) || errors.Is(err, unix.ELOOP) || errors.Is(err, unix.ENOTDIR) {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { _ = dir.Close() }()
	inner := Disk{MountPoint{fd: int(dir.Fd()), path: d.path}}
	err = eachEntry(dir, func(child os.DirEntry) error {
		e := Entry{Path: path.Join(at, child.Name()), Parent: inner.fd}
		if ctx.Err() != nil || unix.Fstatat(e.Parent, child.Name(), &e.Stat, unix.AT_SYMLINK_NOFOLLOW) != nil {
			return ctx.Err()
		}
		e.TooDeep = e.IsDir() && tooDeep(e.Path)
		if e.IsDir() && !e.TooDeep {
			if err := inner.walk(ctx, child.Name(), e.Path, visit); err != nil {
				return err
			}
		}
		return visit(e)
	})
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}

// ReadDir lists a directory that holds few entries.
func (d Disk) ReadDir(name string) ([]os.DirEntry, error) {
	dir, err := d.open(name, unix.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = dir.Close() }()
	return dir.ReadDir(0)
}
