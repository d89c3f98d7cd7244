package relay

import (
	"cmp"
	"context"
	"errors"
	"os"
	"syscall"
	"time"

	"github.com/hanwen/go-fuse/v2/fuse"

	store "github.com/sluice/sluice/domain/datapath/gateway"
	rules "github.com/sluice/sluice/domain/datapath/relay"
)

func (s *session) flush() error {
	n, h, moment := s.node, s.handle, rules.Closing
	if s.request.header().Opcode == opFsync {
		moment = rules.Syncing
	}
	var stores, completes, passes bool
	release, err := s.lock(func() []rules.LockRequest {
		stores = s.Spec.Kind.HasObjects() && h.Stores(moment)
		completes = s.Spec.Kind.WritesOnce() && h.Dirty() && h.Fault == rules.NoFault
		// rclone compares the checksum of what it has streamed. Any client may end locks.
		passes = h.Fault == rules.NoFault && (h.Linked || moment == rules.Syncing) &&
			(!s.Spec.Kind.HasObjects() || (s.Spec.Kind == rules.Rclone && moment == rules.Closing && !n.Dirty()))
		switch {
		case stores, completes:
			return []rules.LockRequest{{Node: n, Access: rules.Store}}
		case passes:
			return []rules.LockRequest{{Node: n, Access: rules.Use}}
		}
		return nil
	})
	if err != nil {
		return err
	}
	defer release()
	switch {
	case stores:
		return s.store(n)
	case completes:
		return s.complete(h)
	case passes:
		return s.passFlush(h, moment)
	}
	s.edit(func() {
		h.TruncationPending = h.Dirty() && n.File.Change == rules.Truncated
		if h.Fault != rules.NoFault {
			err = faultErrnos[h.Fault]
			if n.Outdated {
				err = refresh{n}
			}
		}
	})
	return err
}

func (s *session) passFlush(h *rules.Handle, moment rules.StorePoint) error {
	writes, dirty := get(s.Relay, h.Flushing), get(s.Relay, h.Dirty)
	m, err := s.through(h)
	if err == nil {
		_, err = s.call(m)
	}
	// After ENOSYS the kernel would send no more of them.
	if err != nil && !errors.Is(err, syscall.ENOSYS) {
		if s.Spec.Kind.HasObjects() && !errors.Is(err, ErrClientGone) && s.replaced(h.Node) {
			return nil // it has compared with another version's sum
		}
		return err
	}
	s.edit(func() {
		h.Flushed(writes)
		if moment == rules.Closing {
			h.DropLocks(as[fuse.FlushIn](m.head).LockOwner)
		}
	})
	if dirty && s.Spec.WritesBack {
		s.WroteBack()
	}
	return nil
}

// store uploads a file that is held for that, through an outage. If it fails, the file is to be discarded.
func (s *session) store(n *rules.Node) error {
	if err := s.unchanged(n); err != nil {
		return err
	}
	p := s.pin(n)
	defer s.unpin(n)
	s.edit(func() { s.request.storing = true })
	defer p.edit(func(pin *store.Pin) { pin.Storing = false })
	var firstFailure time.Time
	for tries := 1; ; tries++ {
		before := p.edit(func(pin *store.Pin) {
			pin.Storing = true
			if !errors.Is(pin.Failure, store.Dropped) {
				pin.Failure = nil
			}
		})
		err := s.upload(n, before, tries > 1)
		if errors.Is(err, ErrClientGone) {
			return err
		} else if err == nil {
			s.uploaded(n, p)
			return nil
		}
		err = s.orFull(err, false)
		if tries == 1 {
			firstFailure = time.Now()
		}
		after := p.edit(nil)
		fault := faultOf(err, after)
		if fault == rules.Lost && !get(s.Relay, func() bool { return n.Outdated }) &&
			s.Spec.StoresAgain(p != nil, after.Failure, tries, time.Since(firstFailure)) {
			select {
			case <-time.After(min(time.Duration(tries)*200*time.Millisecond, 2*time.Second)):
				continue
			case <-s.client.Closed():
				return context.Canceled
			}
		}
		s.Log.Warn("a file cannot be stored", "path", s.path(n), "error",
			errors.Join(err, cause(after.Failure)).Error())
		s.edit(func() { n.Fail(fault) })
		return refresh{n}
	}
}

func cause(failure *store.Failure) error {
	if failure == nil {
		return nil
	}
	return failure
}

func (s *session) uploaded(n *rules.Node, p *pinned) {
	if s.Spec.WritesBack {
		p.edit(func(pin *store.Pin) { *pin = store.Pin{Replacing: true} })
		defer s.WroteBack()
	}
	s.edit(func() { s.table.Uploaded(n); n.Check(time.Now()) })
}

var errNotUploaded = errors.New("the client has uploaded nothing")

// upload makes one try. rclone uploads when its last handle is released, and s3fs when a writer's is flushed.
func (s *session) upload(n *rules.Node, before store.Pin, again bool) error {
	if s.Spec.Kind == rules.S3FS {
		return s.flushWriter(n)
	}
	strays := 0
	if s.Gateway != nil {
		strays = s.Gateway.StrayCommits()
	}
	var open, truncated bool
	s.edit(func() { open, truncated = n.OpenForWriting(), n.File.Change == rules.Truncated })
	err := s.closeAll(n)
	if !errors.Is(err, ErrClientGone) && (again || !open) {
		flags := os.O_WRONLY
		if truncated {
			flags |= os.O_TRUNC
		}
		var id uint64
		if id, err = s.resolve(n); err == nil {
			err = s.touch(id, flags)
		}
	}
	if err != nil || s.Spec.WritesBack {
		return err
	}
	// The store's own word counts, not the client's.
	if s.Spec.AsksClient {
		// Another writer may have come between. rclone has sent the file if it still has it, and no longer as a change.
		stored, err := s.learnVersion(n)
		if cached := s.Rclone.Cached(s.path(n)); !stored && (!cached.Exists || cached.Dirty) {
			return cmp.Or(err, errNotUploaded)
		}
	} else if s.Gateway != nil && s.pinOf(n).edit(nil).Commits == before.Commits &&
		(s.Gateway.StrayCommits() == strays || rules.KeyIsCertain(s.path(n))) {
		return errNotUploaded
	}
	return nil
}

func (s *session) flushWriter(n *rules.Node) error {
	for _, h := range get(s.Relay, n.Handles) {
		var m message
		s.edit(func() {
			if h.Dirty() && h.Linked {
				m = newMessage(opFlush, n.ClientID())
				*m.argument() = h.ClientID
			}
		})
		if m.head != nil {
			_, err := s.client.call(m, nil)
			return err
		}
	}
	return errNotUploaded
}

// discard makes the client drop its changes to a file that is owned, and leaves the object as it is.
func (s *session) discard(n *rules.Node) error {
	if s.Rclone != nil && s.Gateway == nil {
		return s.killClient()
	}
	s.pin(n).edit(func(pin *store.Pin) { pin.Failure, pin.Storing = store.Dropped, true })
	defer s.unpin(n)
	if s.Rclone == nil {
		return s.closeAll(n)
	}
	// Only a removal makes rclone forget a change, so the gateway keeps that from the store.
	defer s.Gateway.Discarding()()
	var dir *rules.Node
	var name string
	s.edit(func() { dir, name = n.Parent, n.Name })
	id, err := s.resolve(dir)
	if err == nil {
		_, err = s.client.call(newMessage(opUnlink, id, name), nil)
	}
	if errors.Is(err, ErrClientGone) || errors.Is(s.closeAll(n), ErrClientGone) {
		return ErrClientGone
	} else if s.Rclone.Cached(s.path(n)).Dirty {
		return s.killClient()
	}
	return nil
}

func (s *session) killClient() error {
	s.Rclone.Kill()
	<-s.client.Closed()
	return ErrClientGone
}
