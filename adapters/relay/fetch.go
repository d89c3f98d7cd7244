package relay

import (
	"cmp"
	"errors"
	"os"
	"syscall"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// beforeFirstChange fetches the bytes that the change keeps, or refuses a cut while nothing has changed yet.
func (s *session) beforeFirstChange(n *rules.Node, kept int64) error {
	size := get(s.Relay, func() int64 { return n.Stamp.Size })
	if err := s.fetchFirst(n, min(kept, size)); err != nil || kept >= size {
		return err
	}
	return s.refuseEvicted(n, kept)
}

// afterFirstChange checks again, since until that change an rclone that is over its quota evicts even an open file.
func (s *session) afterFirstChange(n *rules.Node, kept int64) error {
	size := get(s.Relay, func() int64 { return n.Stamp.Size })
	if kept < size {
		return s.refuseEvicted(n, kept)
	} else if s.evicted(n, size) { // a later download could overwrite a write that comes at the same moment
		return s.fetchFirst(n, size)
	}
	return nil
}

// fetchFirst has rclone hold the first bytes of a file that is about to be changed, as its upload would need anyway.
// A download that went on beside the change would put back what a truncation cuts off, and only a close stops one.
func (s *session) fetchFirst(n *rules.Node, size int64) error {
	id, err := s.resolve(n)
	if err != nil || size <= 0 {
		return err
	}
	s.pin(n)
	defer s.unpin(n)
	err = s.client.withOpen(opOpen, opRelease, id, os.O_RDWR, func(handle uint64) error {
		read := func(offset int64, length uint32) error {
			a, err := s.client.call(transfer(opRead, id, handle, uint64(offset), length), nil)
			a.held.recycle()
			return cmp.Or(err, s.ctx.Err())
		}
		// Only a read makes rclone judge its cache, which it drops if the object's time has changed, as by a rename.
		if err := read(0, 1); err != nil || s.Rclone.Cached(s.path(n)).Complete {
			return err
		}
		for offset := int64(0); offset < size; offset += rules.MaxTransfer {
			if err := read(offset, rules.MaxTransfer); err != nil {
				return err
			}
		}
		return nil
	})
	if errors.Is(err, ErrClientGone) {
		return err
	} else if !get(s.Relay, n.Dirty) {
		err = cmp.Or(s.confirmVersion(n, false), err)
	}
	return cmp.Or(s.unchanged(n), s.orFull(err, false))
}

// refuseEvicted guards a cut, which a download of the evicted bytes would undo: it runs on past those that are needed.
func (s *session) refuseEvicted(n *rules.Node, first int64) error {
	if !s.evicted(n, first) {
		return nil
	}
	s.Log.Warn("a file cannot be cut short, because the cache has no room for it: raise the tier's quota",
		"path", s.path(n))
	return syscall.ENOSPC
}

func (s *session) evicted(n *rules.Node, first int64) bool {
	return s.Rclone != nil && s.Rclone.Cached(s.path(n)).Lacks(first)
}
