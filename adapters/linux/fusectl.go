package linux

import (
	"bytes"
	"os"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/domain/node/mount"
)

// FuseControl is the kernel's list of FUSE connections.
type FuseControl struct{ fd int }

// OpenFuseControl mounts the list without attaching it anywhere, so no host path is needed.
func OpenFuseControl() (FuseControl, error) {
	fd, err := mountDetached("fusectl")
	return FuseControl{fd}, err
}

func mountDetached(fileSystem string) (int, error) {
	config, err := unix.Fsopen(fileSystem, unix.FSOPEN_CLOEXEC)
	if err != nil {
		return -1, os.NewSyscallError("fsopen "+fileSystem, err)
	}
	defer func() { _ = unix.Close(config) }()
	if err := unix.FsconfigCreate(config); err != nil {
		return -1, os.NewSyscallError("fsconfig "+fileSystem, err)
	}
	fd, err := unix.Fsmount(config, unix.FSMOUNT_CLOEXEC, 0)
	return fd, os.NewSyscallError("fsmount "+fileSystem, err)
}

// Waiting reports whether the mount has a request that its client has not answered.
func (c FuseControl) Waiting(device mount.Device) bool {
	fd, err := unix.Openat(c.fd, strconv.Itoa(device.Major<<20|device.Minor)+"/waiting", unix.O_RDONLY|unix.O_CLOEXEC,
		0)
	if err != nil {
		return false
	}
	defer func() { _ = unix.Close(fd) }()
	var count [32]byte
	n, err := unix.Read(fd, count[:])
	return err == nil && n > 0 && !bytes.Equal(bytes.TrimSpace(count[:n]), []byte("0"))
}
