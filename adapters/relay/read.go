package relay

import (
	"errors"
	"os"

	"github.com/hanwen/go-fuse/v2/fuse"

	"github.com/sluice/sluice/adapters/gateway"
	store "github.com/sluice/sluice/domain/datapath/gateway"
	rules "github.com/sluice/sluice/domain/datapath/relay"
)

func (s *session) read() error {
	if !s.Spec.Kind.HasObjects() {
		return s.onHandle()
	}
	err := s.readObject()
	if errors.Is(err, errStale) && s.unopened(s.request.message) {
		s.invalidate(s.node.ID) // so that the next open asks, and is sent to the name's new node
	}
	return err
}

func (s *session) readObject() error {
	release, err := s.lockNode(rules.Use)
	if err != nil {
		return err
	}
	defer release()
	n, in := s.node, as[fuse.ReadIn](s.request.head)
	offset := int64(in.Offset)
	var want int64
	var checked bool
	s.edit(func() {
		want, checked = n.ReadLength(offset, int64(in.Size)), s.Spec.AsksClient && !n.Dirty() && n.Stamp.Size > 0
		if s.handle != nil {
			err = faultErrnos[s.handle.Fault]
		}
		if err == nil && n.State != rules.Current {
			err = errStale
		}
	})
	// With no gateway the size may be unknown, as for an object that rclone unpacks.
	if err != nil || (want == 0 && (s.Gateway != nil || checked || get(s.Relay, n.Dirty))) ||
		s.readTier(offset, want) {
		return err
	}
	if s.handle == nil {
		defer s.borrowHandle(want)()
	}
	m, err := s.through(s.handle)
	if err != nil {
		return err
	} else if checked {
		return s.readChecked(m, store.Span{Start: offset, End: offset + want})
	} else if err := s.readStore(offset, want); !errors.Is(err, gateway.ErrDeclined) {
		return err
	}
	if p := s.pinOf(n); p != nil && s.Rclone != nil {
		defer p.pin.Expect(offset, want)()
	}
	return s.readClient(m, want)
}

func (s *session) readClient(m message, want int64) error {
	for reopened := false; ; reopened = true {
		a, err := s.fetch(m)
		if errors.Is(err, ErrClientGone) {
			return err
		} else if changed := s.served(err); changed != nil {
			return changed
		} else if err != nil {
			return s.orFull(err, true)
		}
		if int64(len(a.body)) == want || s.Gateway == nil || get(s.Relay, s.node.Dirty) {
			s.replyRead(a.body)
			a.held.recycle()
			return nil
		} else if reopened || s.Rclone == nil {
			return s.markOutdated(s.node)
		}
		if err := s.openCache(m.header().NodeId, *m.argument()); errors.Is(err, ErrClientGone) {
			return err
		}
	}
}

// served checks the version after a read, so that no byte of another is passed on.
func (s *session) served(readErr error) error {
	s.pinOf(s.node).edit(func(pin *store.Pin) { pin.Served = pin.Served || (readErr == nil && !pin.Changed) })
	return s.unchanged(s.node)
}

func (s *session) replyRead(body []byte) {
	if s.Spec.Reads.KeepsPages {
		s.edit(func() { s.node.KeepsPages = true })
	}
	s.reply(body)
}

// openCache makes rclone compare its cache with the object. Until it does, a file ends where the last version did.
func (s *session) openCache(node, handle uint64) error {
	if s.ReadOnly {
		_, err := s.client.call(transfer(opRead, node, handle, 0, 1), nil)
		return err
	}
	return s.touch(node, os.O_WRONLY)
}

// touch has rclone open its cache of the file and close it again, which uploads what is dirty.
func (s *session) touch(node uint64, flags int) error {
	return s.client.withOpen(opOpen, opRelease, node, flags, func(handle uint64) error {
		_, err := s.client.call(transfer(opWrite, node, handle, 0, 0), nil)
		return err
	})
}
