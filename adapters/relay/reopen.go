package relay

import (
	"context"
	"errors"
	"syscall"

	"github.com/hanwen/go-fuse/v2/fuse"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// reopen returns the client's own handle, and opens one if the last has died or was released for an upload.
func (s *session) reopen(h *rules.Handle) (id uint64, err error) {
	n, linked := h.Node, false
	// Reads come several at a time, and only one may open.
	if !s.await(s.ctx, func() bool {
		id, linked, err = h.ClientID, h.Linked, faultErrnos[h.Fault]
		if err != nil || linked {
			return true
		}
		busy := s.reopens[h]
		s.reopens[h] = true
		return !busy
	}) {
		return 0, context.Canceled
	} else if err != nil || linked {
		return id, err
	}
	defer s.editAndWake(func() { delete(s.reopens, h) })
	node, err := s.current(n)
	if err != nil {
		return 0, err
	}
	m := newMessage(opOpen, node)
	var locks []rules.FileLock
	s.edit(func() {
		in := as[fuse.OpenIn](m.head)
		in.Flags, in.Uid, in.Gid, locks = h.Flags, h.UID, h.GID, h.Locks()
		if h.Listing != nil {
			in.Opcode = opOpendir
		} else if h.Writable && n.File.Change == rules.Truncated {
			in.Flags |= syscall.O_TRUNC
		}
	})
	s.pin(n)
	out, err := ask[fuse.OpenOut](s.client, m)
	if err != nil {
		s.unpin(n)
		if errors.Is(err, errMissing) {
			err = errStale
		}
		return 0, err
	}
	s.edit(func() { h.ClientID, h.Linked = out.Fh, true })
	for _, l := range locks {
		if err := s.relock(node, out.Fh, l); errors.Is(err, ErrClientGone) {
			return 0, err
		} else if err != nil {
			s.edit(func() { h.Fault = rules.Lost })
			return 0, syscall.EIO
		}
	}
	return out.Fh, nil
}

func (s *session) relock(node, handle uint64, l rules.FileLock) error {
	m := newMessage(opSetlk, node)
	in := as[fuse.LkIn](m.head)
	in.Fh, in.Owner, in.Lk = handle, l.Owner, (fuse.FileLock{Start: l.Start, End: l.End, Typ: l.Type, Pid: l.PID})
	if l.Flock {
		in.LkFlags = fuse.LK_FLOCK
	}
	_, err := s.client.call(m, nil)
	return err
}
