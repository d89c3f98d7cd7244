package fdstore

import (
	"errors"
	"net"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/linux"
)

// inspectLimit is how long a caller waits for a thread that may be freeing a large journal.
const inspectLimit = 200 * time.Millisecond

// holder is the thread that alone has a store's descriptors. If the node plugin were killed while another of its
// threads waits for a dead agent, that one would keep them open, and so wait for good.
type holder struct {
	calls       chan func()
	stop, ended chan struct{}

	// passing is held while descriptors are in the socket, whose outer end is in the shared table.
	passing sync.Mutex
	outer   int

	// These are for the thread only.
	inner int
	files map[*held]Connection
}

func newHolder() (*holder, error) {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, os.NewSyscallError("socketpair", err)
	}
	h := &holder{
		calls: make(chan func()), stop: make(chan struct{}), ended: make(chan struct{}), outer: pair[0],
		files: map[*held]Connection{},
	}
	go func() {
		_ = linux.InOwnNamespace(func() error { return h.run(pair[1]) }) // after a failure, each call fails
		close(h.ended)
		h.passing.Lock()
		defer h.passing.Unlock()
		_, _, h.outer = unix.Close(pair[0]), unix.Close(pair[1]), -1
	}()
	return h, nil
}

func (h *holder) run(socket int) (err error) {
	for h.inner, err = linux.CopyShared(socket); err == nil; {
		select {
		case call := <-h.calls:
			call()
		case <-h.stop:
			return nil // the thread's end closes the descriptors
		}
	}
	return err
}

// do runs call on the thread.
func (h *holder) do(call func() error) error {
	done := make(chan error)
	select {
	case h.calls <- func() { done <- call() }:
		return <-done
	case <-h.ended:
		return net.ErrClosed
	}
}

// put keeps copies of c's descriptors. It is for a thread with a table of its own.
func (h *holder) put(key *held, c Connection) error {
	h.passing.Lock()
	defer h.passing.Unlock()
	socket, err := linux.CopyShared(h.outer)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	if err := c.passTo(socket); err != nil {
		return err
	}
	return h.do(func() error {
		err := c.takeFrom(h.inner)
		if err == nil {
			h.files[key] = c
		}
		return err
	})
}

var errDropped = errors.New("the connection has been dropped")

// get returns the connection with copies of its descriptors, which the caller closes.
func (h *holder) get(key *held) (Connection, error) {
	h.passing.Lock()
	defer h.passing.Unlock()
	c := key.Connection
	err := h.do(func() error {
		if kept, ok := h.files[key]; ok {
			return kept.passTo(h.inner)
		}
		return errDropped
	})
	if err == nil {
		err = c.takeFrom(h.outer)
	}
	return c, err
}

// drop does not wait.
func (h *holder) drop(key *held) {
	go func() {
		_ = h.do(func() error { // a thread that has ended has closed them
			if c, ok := h.files[key]; ok {
				c.close()
				delete(h.files, key)
			}
			return nil
		})
	}()
}

// condition is what a connection's descriptors say of it.
type condition struct {
	// ended is true if the mount is gone, after which another may get its device.
	ended        bool
	journalBytes int64
}

// inspect returns nothing if the thread is busy.
func (h *holder) inspect(keys []*held) map[*held]condition {
	answer, limit := make(chan map[*held]condition, 1), time.After(inspectLimit)
	look := func() {
		found := map[*held]condition{}
		for _, key := range keys {
			if c, ok := h.files[key]; ok {
				found[key] = c.condition()
			}
		}
		answer <- found
	}
	for calls := h.calls; ; {
		select {
		case calls <- look:
			calls = nil
		case found := <-answer:
			return found
		case <-limit:
			return nil
		}
	}
}

func (c Connection) condition() condition {
	var journal unix.Stat_t
	_ = unix.Fstat(c.Journal, &journal) // it cannot fail on a memfd
	fds := []unix.PollFd{{Fd: int32(c.FUSE)}}
	_, err := unix.Poll(fds, 0)
	return condition{ended: err == nil && fds[0].Revents&unix.POLLERR != 0, journalBytes: journal.Blocks * 512}
}

func (c Connection) passTo(socket int) error {
	return unix.Sendmsg(socket, []byte{0}, unix.UnixRights(c.FUSE, c.Journal), nil, unix.MSG_DONTWAIT)
}

func (c *Connection) takeFrom(socket int) error {
	_, fds, err := readNow(socket)
	if err != nil {
		return err
	}
	return c.take(fds)
}
