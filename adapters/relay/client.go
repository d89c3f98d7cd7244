package relay

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/hanwen/go-fuse/v2/fuse"
	"golang.org/x/sys/unix"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// ErrClientGone means that the client's connection has ended before it answered.
var ErrClientGone = errors.New("the client has closed its connection")

// Client is the connection to one run of a client.
type Client struct {
	device device
	// life ends with the connection.
	life context.Context
	end  context.CancelFunc
	// notified gets the messages that answer no request.
	notified func(raw []byte)
	// losesAnswers is true once it has failed to send a large one.
	losesAnswers atomic.Bool

	mu      sync.Mutex
	last    uint64
	waiting map[uint64]chan answer

	// These are guarded by Relay.mu. Until the client is open to all, it gets only the request that is alone.
	open     bool
	alone    *request
	sessions int
}

// answer is a client's. Its buffer, if it has one, may be recycled once the body has been passed on.
type answer struct {
	errno syscall.Errno
	body  []byte
	held  *buffer
}

func (a answer) err() error {
	if a.errno != 0 {
		return a.errno
	}
	return nil
}

func newClient(d device, notified func([]byte)) *Client {
	c := &Client{device: d, notified: notified, waiting: map[uint64]chan answer{}}
	c.life, c.end = context.WithCancel(context.Background())
	go c.receive()
	return c
}

// Close is an unmount, as far as the client can tell.
func (c *Client) Close() {
	c.end()
	// A program that is just starting shares the descriptor, so closing it would not be enough.
	_ = c.device.raw.Control(func(fd uintptr) { _ = unix.Shutdown(int(fd), unix.SHUT_RDWR) })
	_ = c.device.file.Close()
}

// Closed is closed when either side has ended the connection.
func (c *Client) Closed() <-chan struct{} { return c.life.Done() }

func (c *Client) receive() {
	defer c.Close()
	for {
		raw, held, err := c.device.read()
		if err != nil {
			return
		}
		unique, a, err := parseAnswer(raw)
		if err != nil {
			return
		}
		if unique == 0 {
			c.notified(raw)
			continue
		}
		c.mu.Lock()
		waiter := c.waiting[unique]
		delete(c.waiting, unique)
		c.mu.Unlock()
		a.held = held
		if waiter != nil {
			waiter <- a
		}
	}
}

// maxErrno is the largest that the kernel takes.
const maxErrno = 511

func parseAnswer(raw []byte) (unique uint64, a answer, err error) {
	header, err := decode[fuse.OutHeader](raw)
	switch {
	case err != nil || int(header.Length) != len(raw):
		return 0, a, errMalformed
	case header.Status == 0:
		a.body = raw[outHeaderSize:]
	case header.Status < 0 && header.Status >= -maxErrno:
		a.errno = syscall.Errno(-header.Status)
	default:
		a.errno = syscall.EIO
	}
	return header.Unique, a, nil
}

// send numbers the request, and returns where its answer will come, if it is to have one.
func (c *Client) send(m message, answered bool) (unique uint64, waiter chan answer, err error) {
	c.mu.Lock()
	c.last += 2 // the kernel keeps odd numbers for interrupts
	unique = c.last
	if answered {
		waiter = make(chan answer, 1)
		c.waiting[unique] = waiter
	}
	c.mu.Unlock()
	m.header().Unique, m.header().Length = unique, uint32(len(m.head)+len(m.tail))
	if c.device.write(m.head, m.tail) != nil {
		c.Close()
		return 0, nil, ErrClientGone
	}
	return unique, waiter, nil
}

// call waits for as long as the client lives, so that the tables never miss an answer. The error is the client's errno,
// or ErrClientGone. Interrupted may be nil.
func (c *Client) call(m message, interrupted <-chan struct{}) (answer, error) {
	unique, waiter, err := c.send(m, true)
	var a answer
	for done := false; err == nil && !done; {
		select {
		case a = <-waiter:
			done = true
		case <-interrupted:
			interrupt := newMessage(opInterrupt, 0)
			*interrupt.argument(), interrupted = unique, nil
			_, _, err = c.send(interrupt, false)
		case <-c.life.Done():
			select {
			case a = <-waiter: // its last words
				done = true
			default:
				err = ErrClientGone
			}
		}
	}
	return a, cmp.Or(err, a.err())
}

// ask is call for an answer of a fixed type.
func ask[T any](c *Client, m message) (*T, error) {
	a, err := c.call(m, nil)
	if err != nil {
		return nil, err
	}
	return decode[T](a.body)
}

func (c *Client) forget(links []rules.Link) {
	for _, link := range links {
		m := newMessage(opForget, link.ID)
		*m.argument() = link.Lookups
		if link.Lookups > 0 {
			_, _, _ = c.send(m, false) // a client that is gone has forgotten all
		}
	}
}
