package relay

import (
	"errors"
	"math"
	"syscall"

	"github.com/hanwen/go-fuse/v2/fuse"

	store "github.com/sluice/sluice/domain/datapath/gateway"
	rules "github.com/sluice/sluice/domain/datapath/relay"
)

func (s *session) write() error {
	if !s.Spec.Kind.HasObjects() {
		return s.onHandle()
	}
	n, h := s.node, s.handle
	release, err := s.lock(func() []rules.LockRequest {
		if n.File.Change == rules.Written {
			return []rules.LockRequest{{Node: n, Access: rules.Use}}
		}
		return []rules.LockRequest{{Node: n, Access: rules.Own}}
	})
	if err != nil {
		return err
	}
	defer release()
	m := s.request.to(0)
	in := as[fuse.WriteIn](m.head)
	first := !get(s.Relay, n.Dirty)
	if in.Fh, err = s.beginChange(h, math.MaxInt64); err != nil {
		return err
	}
	s.edit(func() { in.NodeId = n.ClientID(); h.Write(in.WriteFlags&fuse.WRITE_CACHE != 0) })
	out, err := ask[fuse.WriteOut](s.client, m)
	if err == nil && first {
		err = s.afterFirstChange(n, math.MaxInt64)
	}
	if err != nil {
		return s.failChange(n, err)
	}
	s.edit(func() { n.Grow(int64(in.Offset) + int64(out.Size)) })
	s.reply(bytesOf(out))
	return nil
}

// beginChange returns the client's handle through which to change the file. Unless that is Written, it must be owned.
// Kept is how much of it the change leaves, at most.
func (s *session) beginChange(h *rules.Handle, kept int64) (id uint64, err error) {
	n := h.Node
	if err = get(s.Relay, func() error { return faultErrnos[h.Fault] }); err == nil {
		_, err = s.current(n)
	}
	if err != nil {
		return 0, err
	}
	// rclone may have removed its cache of an open file, and would then upload nothing. Readers must also move to that
	// cache.
	if s.Rclone != nil && !get(s.Relay, n.Dirty) {
		if err := onlyGone(s.closeAll(n)); err != nil {
			return 0, err
		} else if err := s.beforeFirstChange(n, kept); err != nil {
			return 0, err
		}
	}
	if id, err = s.reopen(h); err != nil {
		return 0, s.orFull(err, false)
	}
	s.edit(func() { n.File.Change = rules.Written; h.Write(false) })
	return id, nil
}

// failChange gives up the whole file, because to store the rest would put half a file in place of the old object.
func (s *session) failChange(n *rules.Node, err error) error {
	if errors.Is(err, ErrClientGone) {
		return err
	}
	err = s.orFull(err, false)
	if s.Spec.WritesBack {
		return err // the client may hold earlier changes that were acknowledged
	}
	fault := faultOf(err, s.pinOf(n).edit(nil))
	s.edit(func() { n.Fail(fault) })
	return refresh{n}
}

func faultOf(err error, pin store.Pin) rules.Fault {
	switch {
	case pin.Failure != nil && pin.Failure.Denied:
		return rules.Denied
	case errors.Is(err, syscall.ENOSPC) || (pin.Failure != nil && pin.Failure.Full):
		return rules.NoSpace
	case pin.Changed && pin.Failure == nil:
		return rules.Replaced
	}
	return rules.Lost
}

// beforeShrinking readies a file that already has a change for a cut.
func (s *session) beforeShrinking(n *rules.Node, size int64) error {
	if !get(s.Relay, func() bool { return n.Dirty() && size < n.Stamp.Size }) {
		return nil
	} else if s.Spec.Kind == rules.S3FS { // 1.90 would ignore the cut. It uploads at each cut anyway.
		return s.store(n)
	}
	return s.refuseEvicted(n, math.MaxInt64)
}
