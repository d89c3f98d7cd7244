package relay

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/hanwen/go-fuse/v2/fuse"
	"golang.org/x/sys/unix"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

var mountFlags = map[string]uintptr{
	"ro": unix.MS_RDONLY, "noexec": unix.MS_NOEXEC, "noatime": unix.MS_NOATIME, "nodiratime": unix.MS_NODIRATIME,
	"sync":    unix.MS_SYNCHRONOUS,
	"dirsync": unix.MS_DIRSYNC, "suid": unix.MS_NOSUID, "dev": unix.MS_NODEV,
}

// mount makes the kernel's connection, and reads its INIT.
func (r *Relay) mount(options rules.MountOptions) error {
	fd, err := unix.Open("/dev/fuse", unix.O_RDWR|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	if err != nil {
		return fmt.Errorf("open /dev/fuse, which needs the node's fuse module: %w", err)
	}
	flags := uintptr(unix.MS_NOSUID | unix.MS_NODEV)
	for _, name := range slices.Compact(slices.Sorted(slices.Values(options.Flags))) {
		flags ^= mountFlags[name]
	}
	if r.ReadOnly {
		flags |= unix.MS_RDONLY
	}
	data := fmt.Sprintf("fd=%d,rootmode=40000,user_id=%d,group_id=%d,%s",
		fd, os.Getuid(), os.Getgid(), strings.Join(options.Data, ","))
	if err := unix.Mount(options.Source, r.MountPoint, options.Type, flags, data); err != nil {
		_ = unix.Close(fd)
		return fmt.Errorf("mount with the options %s: %w",
			strings.Join(slices.Concat(options.Flags, options.Data), ","), err)
	}
	kernel, err := newDevice(fd) // only a mounted one can be polled
	if err != nil {
		return err
	}
	r.mu.Lock()
	r.kernel = kernel
	r.mu.Unlock()
	raw, _, err := kernel.read()
	if err == nil {
		r.init, err = parseRequest(raw)
	}
	return err
}

// offered are the features that clients may choose from. Left out are those that need the real device, and those
// that change the layout of requests.
const offered = fuse.CAP_ASYNC_READ | fuse.CAP_POSIX_LOCKS | fuse.CAP_ATOMIC_O_TRUNC | fuse.CAP_BIG_WRITES |
	fuse.CAP_DONT_MASK |
	fuse.CAP_FLOCK_LOCKS | fuse.CAP_IOCTL_DIR | fuse.CAP_AUTO_INVAL_DATA | fuse.CAP_ASYNC_DIO |
	fuse.CAP_PARALLEL_DIROPS |
	fuse.CAP_HANDLE_KILLPRIV | fuse.CAP_POSIX_ACL | fuse.CAP_MAX_PAGES | fuse.CAP_CACHE_SYMLINKS

func (r *Relay) features() uint32 {
	switch {
	case r.Spec.Kind.HasInodes(): // the table need not count what these show to the kernel
		return offered | fuse.CAP_READDIRPLUS | fuse.CAP_READDIRPLUS_AUTO | fuse.CAP_EXPORT_SUPPORT |
			fuse.CAP_WRITEBACK_CACHE
	case r.Spec.Kind.HasObjects(): // with a cache of writes, the kernel would ignore an object's new size
		return offered
	}
	return offered | fuse.CAP_WRITEBACK_CACHE
}

// initClient repeats the kernel's INIT, and returns the answer that the kernel may have.
func (r *Relay) initClient(c *Client, maxRead int) (*fuse.InitOut, error) {
	const flagsAt = inHeaderSize + 12
	m := message{head: slices.Clone(r.init.head), tail: make([]byte, len(r.init.tail))}
	features := as[uint32](m.head[flagsAt:])
	*features &= r.features()
	a, err := c.call(m, nil)
	if err != nil {
		return nil, err
	}
	var out fuse.InitOut // an old client's is shorter
	copy(bytesOf(&out), a.body)
	if out.Major != 7 || out.Minor < oldestMinor {
		return nil, fmt.Errorf("the client speaks FUSE %d.%d, which is too old for the relay: run it without",
			out.Major, out.Minor)
	}
	out.Flags, out.Flags2 = out.Flags&*features, 0
	if r.Spec.Kind == rules.Rclone {
		out.Flags |= fuse.CAP_ATOMIC_O_TRUNC // rclone honours the flag, and only so can O_TRUNC be told from ftruncate
	}
	pages := uint16(max(max(maxRead, rules.MaxTransfer)/os.Getpagesize(), 1))
	out.MaxWrite, out.MaxPages = min(out.MaxWrite, rules.MaxTransfer), min(out.MaxPages, pages)
	if maxRead > rules.MaxTransfer { // their libraries are older than this field
		out.Flags, out.MaxPages = out.Flags|*features&fuse.CAP_MAX_PAGES, pages
	}
	return &out, nil
}

// raiseReadAhead must follow the answer to INIT, which can only lower it. Reads are merely slower if it fails, as it
// does where /sys is read-only.
func (r *Relay) raiseReadAhead(maxRead int, accepted *fuse.InitOut) {
	offered := *as[uint32](r.init.head[inHeaderSize+8:])
	size := rules.ReadAhead(maxRead, int(offered), int(accepted.MaxReadAhead))
	if size == 0 {
		return
	}
	var stat unix.Statx_t
	err := unix.Statx(unix.AT_FDCWD, r.MountPoint, unix.AT_STATX_DONT_SYNC, 0, &stat) // this sends no request
	if err == nil {
		setting := fmt.Sprintf("/sys/class/bdi/%d:%d/read_ahead_kb", stat.Dev_major, stat.Dev_minor)
		err = os.WriteFile(setting, []byte(strconv.Itoa(size>>10)), 0)
	}
	if err != nil {
		r.Log.Info("cannot raise the kernel's read-ahead, so reads may be slower", "cause", err.Error())
	}
}

// receive reads the kernel's requests until the mount is gone.
func (r *Relay) receive() {
	defer r.unmounted()
	for {
		raw, held, err := r.kernel.read()
		if err != nil {
			return
		}
		m, err := parseRequest(raw)
		if err != nil {
			r.Log.Error("the kernel has sent a request that the relay cannot read", "bytes", len(raw))
			return
		}
		switch header := m.header(); {
		case header.Opcode == opForget || header.Opcode == opBatchForget:
			r.edit(func() {
				for _, link := range m.forgets() {
					r.table.Forget(link.ID, link.Lookups)
				}
			})
		case header.Opcode == opInterrupt:
			r.interrupt(*m.argument())
		case r.handlerOf(header.Opcode) == nil:
			_ = r.sendToKernel(header.Unique, -int32(syscall.ENOSYS), nil)
		default:
			r.start(m, held)
		}
	}
}

// sendToKernel fails for a request that the kernel has given up.
func (r *Relay) sendToKernel(unique uint64, status int32, body []byte) error {
	header := fuse.OutHeader{Length: uint32(outHeaderSize + len(body)), Status: status, Unique: unique}
	return r.kernel.write(bytesOf(&header), body)
}

// invalidate makes the kernel ask for the node's attributes again. To drop its pages too would wait for the reads of
// them.
func (r *Relay) invalidate(node uint64) {
	// It may have forgotten the node.
	_ = r.sendToKernel(0, -fuse.NOTIFY_INVAL_INODE, bytesOf(&fuse.NotifyInvalInodeOut{Ino: node, Off: -1}))
}

// notified passes on what a client says of its own inodes. Other clients' numbers are not the kernel's.
func (r *Relay) notified(raw []byte) {
	if !r.Spec.Kind.HasInodes() {
		return
	}
	switch -as[fuse.OutHeader](raw).Status {
	case fuse.NOTIFY_INVAL_INODE:
		if notice, err := decode[fuse.NotifyInvalInodeOut](raw[outHeaderSize:]); err == nil && notice.Off < 0 {
			r.invalidate(notice.Ino)
			return
		}
		fallthrough
	case fuse.NOTIFY_INVAL_ENTRY, fuse.NOTIFY_DELETE:
		go func() { _ = r.kernel.write(raw) }() // it may wait for the client's next answers
	}
}

const (
	pruneEvery = 5 * time.Second
	pruneBatch = 1024
)

// prune asks the kernel to give up the nodes that a walk has left. Before Linux 6.18 only a lack of memory makes it do
// so.
func (r *Relay) prune() {
	for tick := time.Tick(pruneEvery); ; {
		select {
		case <-r.ended:
			return
		case <-tick:
		}
		var idle []uint64
		var shrunk bool
		r.edit(func() { idle, shrunk = r.table.Prune() })
		for batch := range slices.Chunk(idle, pruneBatch) {
			body := slices.Clone(bytesOf(&fuse.NotifyPruneOut{Count: uint32(len(batch))}))
			for _, id := range batch {
				body = append(body, bytesOf(&id)...)
			}
			if errors.Is(r.sendToKernel(0, -fuse.NOTIFY_PRUNE, body), unix.EINVAL) {
				break
			}
		}
		if shrunk {
			debug.FreeOSMemory()
		}
	}
}
