package fdstore

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/linux"
)

// holder is a socket to the thread that alone has a connection's descriptors. If the node plugin were killed while
// another of its threads waits for a dead agent, that one would keep them open, and so wait for good.
type holder int

// hold takes the descriptors. The process must have no regular file open on a FUSE mount: the new thread closes its
// copy of that, which waits for the client.
func hold(c Connection) (holder, error) {
	defer c.close()
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return 0, os.NewSyscallError("socketpair", err)
	}
	defer unix.Close(pair[1])
	started := make(chan error, 2)
	go func() {
		started <- linux.InOwnNamespace(func() error {
			started <- nil
			for {
				if n, err := unix.Read(pair[1], make([]byte, 1)); n == 1 {
					if err := unix.Sendmsg(pair[1], []byte{0}, unix.UnixRights(c.FUSE, c.Journal), nil, 0); err != nil {
						return err // which ends the wait for it
					}
				} else if !errors.Is(err, unix.EINTR) {
					return nil // the thread's end closes them
				}
			}
		}, pair[1], c.FUSE, c.Journal)
	}()
	if err := <-started; err != nil {
		return 0, errors.Join(err, unix.Close(pair[0]))
	}
	return holder(pair[0]), nil
}

// fill gives c copies of the descriptors, which the caller closes.
func (h holder) fill(c *Connection) error {
	control, length := make([]byte, rightsSpace), 0
	_, err := unix.Write(int(h), []byte{0})
	for retry := err == nil; retry; retry = errors.Is(err, unix.EINTR) {
		_, length, _, _, err = unix.Recvmsg(int(h), make([]byte, 1), control, unix.MSG_CMSG_CLOEXEC)
	}
	if err != nil {
		return err
	}
	return c.take(control[:length])
}

func (h holder) close() { _ = unix.Close(int(h)) }
