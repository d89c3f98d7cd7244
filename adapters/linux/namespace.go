package linux

import (
	"os"

	"golang.org/x/sys/unix"
)

// Opener opens an absolute path in some mount namespace, and refuses a symlink in any part of it.
type Opener func(path string) (MountPoint, error)

// Namespace is a handle on a process's mount namespace.
type Namespace struct{ file *os.File }

// OpenNamespace returns the process's mount namespace.
func (p Process) OpenNamespace() (Namespace, error) {
	file, err := p.open("ns/mnt")
	return Namespace{file}, err
}

// Close releases the handle.
func (n Namespace) Close() { _ = n.file.Close() }

// Enter runs use on a thread that has joined the namespace, where paths resolve within the container's root.
// The thread ends afterwards.
func (n Namespace) Enter(use func(Opener) error) error {
	return OnOwnThread(func() error { return n.join(use) })
}

func (n Namespace) join(use func(Opener) error) error {
	proc, err := unix.Open("/proc", unix.O_PATH|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return os.NewSyscallError("open /proc", err)
	}
	defer func() { _ = unix.Close(proc) }()
	if err := unix.Unshare(unix.CLONE_FS); err != nil {
		return os.NewSyscallError("unshare", err)
	}
	if err := unix.Setns(int(n.file.Fd()), unix.CLONE_NEWNS); err != nil {
		return os.NewSyscallError("setns", err)
	}
	// The container's own /proc is not to be trusted, so ours stays at hand as the working directory.
	if err := unix.Fchdir(proc); err != nil {
		return os.NewSyscallError("fchdir", err)
	}
	return use(func(path string) (MountPoint, error) { return open(path, ".") })
}
