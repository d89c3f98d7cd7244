package relay

import (
	"errors"
	"strings"
	"time"

	"github.com/hanwen/go-fuse/v2/fuse"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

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
