package relay

import (
	"cmp"
	"errors"
	"io"
	"os"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// device is /dev/fuse, or the socket that stands for it. Each read or write is one whole message.
type device struct {
	file    *os.File
	raw     syscall.RawConn
	buffers *sync.Pool
	// fd is set for the kernel's device. Latest, unless nil, gets the start of each message first.
	fd     int
	latest []byte
}

// newDevice takes a descriptor that does not block.
func newDevice(fd int) (device, error) {
	file := os.NewFile(uintptr(fd), "fuse")
	raw, err := file.SyscallConn()
	return device{file: file, raw: raw, buffers: usualBuffers, fd: fd}, err
}

// smallMessage is the most that is copied, so that a request which waits holds no large buffer.
const smallMessage = 8 << 10

// read returns the buffer that holds the message, if any, for recycling. It holds none while it waits.
func (d device) read() (raw []byte, held *buffer, err error) {
	waitErr := d.raw.Read(func(fd uintptr) bool {
		held, _ = d.buffers.Get().(*buffer)
		var n int
		// ENOENT is for a request that was withdrawn just now.
		for n, err = d.readInto(int(fd), held.bytes); errors.Is(err, unix.EINTR) || errors.Is(err, unix.ENOENT); {
			n, err = d.readInto(int(fd), held.bytes)
		}
		raw = held.bytes[:max(n, 0)]
		if n <= smallMessage {
			raw = append(make([]byte, 0, (len(raw)+15)&^15), raw...) // a smaller allocation may not be aligned
			held.recycle()
			held = nil
		}
		return !errors.Is(err, unix.EAGAIN)
	})
	if waitErr != nil {
		return nil, nil, waitErr
	} else if err == nil && len(raw) == 0 {
		err = io.EOF
	}
	return raw, held, err
}

func (d device) readInto(fd int, into []byte) (int, error) {
	if d.latest == nil {
		return unix.Read(fd, into)
	}
	n, err := unix.Readv(fd, [][]byte{d.latest, into[len(d.latest):]})
	copy(into[:max(n, 0)], d.latest)
	return n, err
}

func (d device) write(parts ...[]byte) (err error) {
	if waitErr := d.raw.Write(func(fd uintptr) bool {
		for _, err = unix.Writev(int(fd), parts); errors.Is(err, unix.EINTR); {
			_, err = unix.Writev(int(fd), parts)
		}
		return !errors.Is(err, unix.EAGAIN)
	}); waitErr != nil {
		return waitErr
	}
	return err
}

// post is write for the kernel, which never asks for patience. It takes no lock, since a notice may have to wait until
// another request has its answer.
func (d device) post(parts ...[]byte) (err error) {
	closed := d.raw.Control(func(fd uintptr) { _, err = unix.Writev(int(fd), parts) })
	return cmp.Or(closed, err)
}
