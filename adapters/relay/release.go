package relay

import (
	"errors"

	"github.com/hanwen/go-fuse/v2/fuse"

	store "github.com/sluice/sluice/domain/datapath/gateway"
	rules "github.com/sluice/sluice/domain/datapath/relay"
)

func (s *session) release() error {
	n, h := s.node, s.handle
	var stores, discards bool
	release, err := s.lock(func() []rules.LockRequest {
		stores = s.Spec.Kind.HasObjects() && h.Stores(rules.Releasing)
		// To close the last handle of a change would upload it.
		discards = n.Dirty() && ((h.Dirty() && h.Fault != rules.NoFault) || (n.File.Hidden && len(n.File.Handles) == 1))
		if stores {
			return []rules.LockRequest{{Node: n, Access: rules.Store}}
		}
		return []rules.LockRequest{{Node: n, Access: rules.Use}}
	})
	if err != nil {
		return err
	}
	defer release()
	if discards {
		return s.markOutdated(n)
	} else if stores {
		if err := s.store(n); err != nil {
			if _, failed := errors.AsType[refresh](err); failed {
				s.Dropped(s.path(n))
			}
			return err
		}
	}
	hidden := get(s.Relay, func() bool { return n.File.Hidden })
	if hidden {
		s.pinOf(n).edit(func(pin *store.Pin) { pin.Failure = store.Dropped })
	}
	read := get(s.Relay, func() bool { return s.windows[h] != nil })
	if err := s.close(h); errors.Is(err, ErrClientGone) {
		return err
	} else if read {
		if err := s.confirmCache(n); err != nil {
			return err
		}
	}
	s.edit(func() { s.table.Close(h) })
	return nil
}

// close releases the client's own handle, if there is one, and returns its answer.
func (s *session) close(h *rules.Handle) error {
	var m message
	s.edit(func() {
		delete(s.windows, h)
		if !h.Linked {
			return
		}
		m, h.Linked = releasing(opRelease, max(h.Node.ClientID(), rules.RootID), h.ClientID, h.Flags), false
		if h.Listing != nil {
			m.header().Opcode = opReleasedir
		}
		if s.handle == h && s.request.header().Opcode == opRelease { // which may end a flock
			own, in := as[fuse.ReleaseIn](s.request.head), as[fuse.ReleaseIn](m.head)
			in.Caller, in.ReleaseFlags, in.LockOwner = own.Caller, own.ReleaseFlags, own.LockOwner
		}
	})
	if m.head == nil {
		return nil
	}
	defer s.unpin(h.Node)
	_, err := s.client.call(m, nil)
	return err
}

// closeAll closes every handle of a file that is held for Store or Own, and returns the first error.
func (s *session) closeAll(n *rules.Node) (err error) {
	for _, h := range get(s.Relay, n.Handles) {
		if failed := s.close(h); err == nil || errors.Is(failed, ErrClientGone) {
			err = failed
		}
	}
	return err
}

// drop undoes an open that the kernel has not been given.
func (s *session) drop(h *rules.Handle) {
	if get(s.Relay, func() bool { return h.Dirty() && h.Node.Dirty() }) {
		s.edit(func() { h.Node.Fail(rules.Lost) })
		_ = s.discard(h.Node)
		s.edit(func() { s.table.Expire(h.Node) })
	}
	_ = s.close(h)
	s.edit(func() { s.table.Close(h) })
}
