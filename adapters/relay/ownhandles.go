package relay

import (
	"os"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// Where the kernel tells of no open, a read that needs the client has the relay open the file. It is closed when all of
// it has been read, or nobody reads it any more.

// maxOwnHandles bounds the files that the client has open for nobody.
const maxOwnHandles = 256

type ownHandle struct {
	*rules.Handle
	readers int
	read    int64
	idle    bool
}

// unopened reports whether the request is about a file that the kernel has opened by itself.
func (r *Relay) unopened(m message) bool {
	return r.skipsOpens && layouts[m.header().Opcode].handle && *m.argument() == 0
}

// skips reports whether the request is one that the kernel is to stop sending.
func (r *Relay) skips(m message) bool {
	opcode := m.header().Opcode
	return (r.skipsOpens && opcode == opOpen) || (opcode != opRead && r.unopened(m))
}

// borrowHandle gives the session a handle, until it calls giveBack.
func (s *session) borrowHandle(length int64) (giveBack func()) {
	n := s.node
	var own *ownHandle
	s.edit(func() {
		if own = s.ownHandles[n]; own == nil {
			if len(s.ownHandles) >= maxOwnHandles {
				s.closeIdleHandles()
			}
			own = &ownHandle{Handle: s.table.Open(rules.Handle{Node: n, Flags: uint32(os.O_RDONLY)})}
			s.ownHandles[n] = own
		}
		own.readers, own.idle, s.handle = own.readers+1, false, own.Handle
	})
	return func() {
		s.edit(func() {
			own.readers, own.read = own.readers-1, own.read+length
			if own.readers == 0 && own.read >= n.Stamp.Size {
				s.closeOwn(own)
			}
		})
	}
}

// closeIdleHandles closes those that nobody has read since its last call. It is called on the tables.
func (r *Relay) closeIdleHandles() {
	for _, own := range r.ownHandles {
		if own.idle {
			r.closeOwn(own)
		}
		own.idle = own.readers == 0
	}
}

func (r *Relay) closeOwn(own *ownHandle) {
	delete(r.ownHandles, own.Node)
	r.release(own.Handle)
}

// release makes the request that the kernel would. It is called on the tables.
func (r *Relay) release(h *rules.Handle) {
	m := releasing(opRelease, h.Node.ID, h.ID, h.Flags)
	m.header().Unique = 1<<62 | h.ID<<1 // unlike any of the kernel's
	q := newRequest(m)
	r.requests[q.unique] = q
	go r.finish(q, nil)
}
