package relay

import (
	"errors"
	"os"
	"strings"
	"time"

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

func (s *session) readdir() error {
	release, err := s.lockNode(rules.Use)
	if err != nil {
		return err
	}
	defer release()
	from := as[fuse.ReadIn](s.request.head).Offset
	if from == 0 || !get(s.Relay, func() bool { return s.handle.Linked }) {
		if err := s.prepareListing(s.node); err != nil {
			return err
		}
	}
	m, err := s.through(s.handle)
	if err != nil {
		return err
	}
	in, listing := as[fuse.ReadIn](m.head), s.handle.Listing
	if listing == nil {
		return errMalformed
	}
	in.Size = min(in.Size, rules.MaxTransfer)
	s.edit(func() { in.Offset = listing.Seek(from) })
	for {
		a, err := s.call(m)
		entries := parseDirents(a.body, in.Opcode == opReaddirplus)
		if len(entries) == 0 {
			return err
		}
		var body []byte
		s.edit(func() {
			for _, entry := range entries {
				in.Offset = *entry.offset
				if s.Rclone != nil && strings.HasPrefix(entry.name, rules.HiddenPrefix) {
					continue
				}
				if offset, fresh := listing.Add(entry.name, in.Offset); fresh && offset > from {
					*entry.offset = offset
					body = append(body, entry.raw...)
				}
			}
		})
		a.held.recycle()
		if len(body) > 0 {
			s.reply(body)
			return nil
		}
	}
}

// prepareListing has rclone list what others have written, and tells it of the directories that hold no object.
func (s *session) prepareListing(dir *rules.Node) error {
	if s.Rclone == nil || s.ReadOnly {
		return nil
	}
	if time.Since(get(s.Relay, dir.Checked)) > rules.ListingAge {
		before := get(s.Relay, dir.ClientID)
		if err := s.relist(dir); err != nil {
			return err
		}
		// rclone has dropped the directory that the handle was opened on, and would never list that one again.
		if s.handle != nil && get(s.Relay, dir.ClientID) != before {
			if err := s.close(s.handle); errors.Is(err, ErrClientGone) {
				return err
			}
		}
	}
	for _, child := range get(s.Relay, dir.KeptChildren) {
		if _, err := s.relink(child, false); err != nil && !errors.Is(err, errStale) {
			return err
		}
	}
	return nil
}
