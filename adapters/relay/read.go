package relay

import (
	"errors"
	"os"

	"github.com/hanwen/go-fuse/v2/fuse"

	store "github.com/sluice/sluice/domain/datapath/gateway"
	rules "github.com/sluice/sluice/domain/datapath/relay"
)

func (s *session) read() error {
	if !s.Spec.Kind.HasObjects() {
		return s.onHandle()
	}
	release, err := s.lockNode(rules.Use)
	if err != nil {
		return err
	}
	defer release()
	n, in := s.node, as[fuse.ReadIn](s.request.head)
	var want int64
	s.edit(func() {
		want, err = n.ReadLength(int64(in.Offset), int64(in.Size)), faultErrnos[s.handle.Fault]
		if err == nil && n.State != rules.Current {
			err = errStale
		}
	})
	// With no gateway the size may be unknown, as for an object that rclone unpacks.
	if err != nil || (want == 0 && (s.Gateway != nil || get(s.Relay, n.Dirty))) {
		return err
	}
	m, err := s.through(s.handle)
	if err != nil {
		return err
	}
	for reopened := false; ; reopened = true {
		a, err := s.fetch(m)
		if errors.Is(err, ErrClientGone) {
			return err
		}
		// Checked after the answer, so that no byte is passed on that the client has got from another version.
		s.pinOf(n).edit(func(pin *store.Pin) { pin.Served = pin.Served || (err == nil && !pin.Changed) })
		if changed := s.unchanged(n); changed != nil {
			return changed
		} else if err != nil {
			return s.orFull(err, true)
		}
		if int64(len(a.body)) == want || s.Gateway == nil || get(s.Relay, n.Dirty) {
			s.reply(a.body)
			a.held.recycle()
			return nil
		} else if reopened || s.Rclone == nil {
			return s.markOutdated(n)
		}
		if err := s.openCache(m.header().NodeId, *m.argument()); errors.Is(err, ErrClientGone) {
			return err
		}
	}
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
