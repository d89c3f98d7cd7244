package linux

import (
	"errors"
	"os"
	"path"

	"golang.org/x/sys/unix"
)

// OpenBeneath opens a file of a FUSE mount for reading, and follows no symlink out of dir. os.Open would offer the file
// to Go's poller, which asks the client in a call that the runtime cannot preempt: a frozen client would freeze this
// process.
func OpenBeneath(dir, name string) (*os.File, error) {
	fd, err := openFrom(dir, name, unix.OpenHow{Flags: unix.O_RDONLY | unix.O_CLOEXEC, Resolve: unix.RESOLVE_BENEATH})
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: name, Err: err}
	}
	return os.NewFile(uintptr(fd), path.Join(dir, name)), nil
}

const maxLookups = 1024

func openFrom(dir, name string, how unix.OpenHow) (fd int, err error) {
	var top int
	if err := uninterrupted(func() (err error) {
		top, err = unix.Open(dir, unix.O_PATH|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
		return err
	}); err != nil {
		return -1, err
	}
	defer unix.Close(top)
	// The kernel gives up on a symlink's ".." if anything on the node is renamed or mounted meanwhile.
	for range maxLookups {
		if fd, err = unix.Openat2(top, name, &how); !errors.Is(err, unix.EAGAIN) && !errors.Is(err, unix.EINTR) {
			break
		}
	}
	return fd, err
}
