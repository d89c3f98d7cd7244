package relay

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"

	"golang.org/x/sys/unix"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// A client that may not mount by itself asks fusermount for a descriptor. Sluice's binary stands in for that program,
// and gives it a connection to the socket beside the mount point.

// socketBuffer holds the answers to all of the kernel's reads ahead.
const socketBuffer = 2 << 20

func socketBeside(mountPoint string) string { return mountPoint + ".fuse" }

// Fusermount does fusermount's work for a client whose relay listens. Channel is the descriptor in _FUSE_COMMFD.
func Fusermount(mountPoint, options string, channel int) error {
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return os.NewSyscallError("socket", err)
	}
	defer unix.Close(fd)
	raiseSendBuffer(fd)
	room, err := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_SNDBUF)
	if err != nil {
		return os.NewSyscallError("getsockopt", err)
	}
	options += fmt.Sprintf(",max_read=%d", rules.ReadFitting(room)) // the relay takes the least that is named
	if err := unix.Connect(fd, &unix.SockaddrUnix{Name: socketBeside(mountPoint)}); err != nil {
		return fmt.Errorf("connect to the relay: %w", err)
	}
	if _, err := unix.Write(fd, []byte(options)); err != nil {
		return fmt.Errorf("tell the relay the options: %w", err)
	}
	return os.NewSyscallError("sendmsg", unix.Sendmsg(channel, []byte{0}, unix.UnixRights(fd), nil, 0))
}

// raiseSendBuffer does what it may. Even the default buffer holds every message but the answer to a large read.
func raiseSendBuffer(fd int) {
	if unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_SNDBUFFORCE, socketBuffer) != nil {
		_ = unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_SNDBUF, socketBuffer)
	}
}

// Listener waits for one client.
type Listener struct{ socket *net.UnixListener }

// Listen must come before the start of the client that is given that mount point.
func Listen(mountPoint string) (Listener, error) {
	socket, err := net.ListenUnix("unixpacket", &net.UnixAddr{Name: socketBeside(mountPoint)})
	return Listener{socket}, err
}

// Close removes the socket.
func (l Listener) Close() { _ = l.socket.Close() }

// accept returns the client's end, and its mount options.
func (l Listener) accept(ctx context.Context) (device, string, error) {
	defer context.AfterFunc(ctx, l.Close)()
	connection, err := l.socket.AcceptUnix()
	if err != nil {
		return device{}, "", errors.Join(ctx.Err(), err)
	}
	defer connection.Close()
	file, err := connection.File()
	if err != nil {
		return device{}, "", err
	}
	d := device{file: file, buffers: usualBuffers}
	if d.raw, err = file.SyscallConn(); err == nil {
		err = d.raw.Control(func(fd uintptr) { raiseSendBuffer(int(fd)) })
	}
	var options []byte
	if err == nil {
		options, _, err = d.read()
	}
	if err != nil {
		_ = file.Close()
	}
	return d, string(options), err
}
