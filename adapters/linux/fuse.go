package linux

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/node/mount"
)

// mountFlags toggle those of a mount that starts as nosuid and nodev.
var mountFlags = map[string]uintptr{
	"ro": unix.MS_RDONLY, "noexec": unix.MS_NOEXEC, "noatime": unix.MS_NOATIME, "nodiratime": unix.MS_NODIRATIME,
	"sync": unix.MS_SYNCHRONOUS, "dirsync": unix.MS_DIRSYNC, "suid": unix.MS_NOSUID, "dev": unix.MS_NODEV,
}

// FuseMounter implements ports.FuseMounter for a privileged process. Nobody else may write to the points' directory.
type FuseMounter struct{ Calls *Calls }

// Mount implements ports.FuseMounter.
func (m FuseMounter) Mount(point string, options relay.MountOptions) (int, mount.Device, error) {
	if err := os.Mkdir(point, 0o755); err != nil {
		return -1, mount.Device{}, err
	}
	fd, err := unix.Open("/dev/fuse", unix.O_RDWR|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	if err != nil {
		return -1, mount.Device{}, fmt.Errorf("open /dev/fuse, which needs the node's fuse module: %w", err)
	}
	flags := uintptr(unix.MS_NOSUID | unix.MS_NODEV)
	for _, name := range slices.Compact(slices.Sorted(slices.Values(options.Flags))) {
		flags ^= mountFlags[name]
	}
	data := slices.Concat(options.Data, []string{"max_read=" + strconv.Itoa(options.MaxRead)})
	var device mount.Device
	err = m.Calls.Run(func() error {
		return unix.Mount(options.Source, point, options.Type, flags, fmt.Sprintf(
			"fd=%d,rootmode=40000,user_id=%d,group_id=%d,%s", fd, os.Getuid(), os.Getgid(), strings.Join(data, ",")))
	})
	if err == nil {
		device, err = FuseDevice(point)
	}
	if err != nil {
		_ = unix.Close(fd)
		return -1, device, fmt.Errorf("mount with the options %s: %w",
			strings.Join(slices.Concat(options.Flags, data), ","), err)
	}
	return fd, device, nil
}

// FuseDevice sends no request.
func FuseDevice(point string) (mount.Device, error) {
	var stat unix.Statx_t
	err := unix.Statx(unix.AT_FDCWD, point, unix.AT_STATX_DONT_SYNC|unix.AT_SYMLINK_NOFOLLOW, 0, &stat)
	return mount.Device{Major: int(stat.Dev_major), Minor: int(stat.Dev_minor)}, os.NewSyscallError("statx", err)
}

// RaiseReadAhead implements ports.FuseMounter.
func (FuseMounter) RaiseReadAhead(point string, size int) error {
	device, err := FuseDevice(point)
	if err != nil {
		return err
	}
	sys, err := ownSysfs()
	if err != nil {
		return err
	}
	name := fmt.Sprintf("class/bdi/%d:%d/read_ahead_kb", device.Major, device.Minor)
	setting, err := unix.Openat(sys, name, unix.O_WRONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return &os.PathError{Op: "open", Path: "/sys/" + name, Err: err}
	}
	defer func() { _ = unix.Close(setting) }()
	_, err = unix.Write(setting, []byte(strconv.Itoa(size>>10)))
	return os.NewSyscallError("write", err)
}

// ownSysfs is writable. A network namespace has one sysfs, and the runtime makes that of a pod's read-only, even for a
// privileged container.
var ownSysfs = sync.OnceValues(func() (fd int, err error) {
	err = OnOwnThread(func() (err error) {
		if err = os.NewSyscallError("unshare", unix.Unshare(unix.CLONE_NEWNET)); err == nil {
			fd, err = mountDetached("sysfs")
		}
		return err
	})
	return fd, err
})

// Unmount implements ports.FuseMounter.
func (m FuseMounter) Unmount(point string) error {
	err := m.Calls.Run(func() error { return RemoveMountPoint(point) })
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}

// RemoveMountPoint repeats, because the helper of a client that was killed as it started may just have mounted.
func RemoveMountPoint(dir string) (err error) {
	for range 3 {
		if err := DetachAll(dir); err != nil {
			return err
		}
		if err = os.Remove(dir); !errors.Is(err, unix.EBUSY) {
			break
		}
	}
	return err
}
