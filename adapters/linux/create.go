package linux

import (
	"errors"
	"os"
	"path"

	"golang.org/x/sys/unix"
)

// MakeDirs is MkdirAll that follows no symlink, and asks nothing of a mount at the very path, which may be dead.
func MakeDirs(dir string) error {
	err := At(dir, func(MountPoint) error { return nil })
	if !errors.Is(err, os.ErrNotExist) {
		return err
	}
	if err := MakeDirs(path.Dir(dir)); err != nil {
		return err
	}
	return create(dir, func(parent int, base string) error { return unix.Mkdirat(parent, base, 0o755) })
}

// MakeFile makes an empty file unless the name exists. It follows no symlink, and does not open the file.
func MakeFile(name string) error {
	return create(name, func(parent int, base string) error {
		return unix.Mknodat(parent, base, unix.S_IFREG|0o644, 0)
	})
}

// create works through a handle on the parent, since a FUSE client can call it a symlink at the next look-up.
func create(name string, call func(parent int, base string) error) error {
	return At(path.Dir(name), func(parent MountPoint) error {
		err := uninterrupted(func() error { return call(parent.fd, path.Base(name)) })
		if err == nil || errors.Is(err, unix.EEXIST) {
			return nil
		}
		return &os.PathError{Op: "create", Path: name, Err: err}
	})
}
