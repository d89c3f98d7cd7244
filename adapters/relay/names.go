package relay

import (
	"errors"
	"fmt"
	"path"
	"syscall"

	"github.com/hanwen/go-fuse/v2/fuse"

	store "github.com/sluice/sluice/domain/datapath/gateway"
	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// A request that changes a name may have taken effect before its client died. The kernel has looked at the name just
// before, so the error that this leads to is taken for success.

func (s *session) makeEntry() error {
	opcode := s.request.header().Opcode
	if err := s.checkEntry(); err != nil {
		return err
	}
	var linked *rules.Node
	release, err := s.lock(func() []rules.LockRequest {
		if opcode == opLink {
			linked = s.table.Node(*s.request.argument())
		}
		return []rules.LockRequest{{Node: s.node, Access: rules.Use}, {Node: linked}}
	})
	if err != nil {
		return err
	}
	defer release()
	dir, err := s.resolve(s.node)
	m, name := s.request.to(dir), s.request.name(0)
	if err == nil && linked != nil {
		*m.argument(), err = s.resolve(linked)
	}
	if err != nil {
		return err
	}
	var entry *fuse.EntryOut
	if opcode == opSymlink && s.Rclone != nil {
		entry, err = s.storeLink(name, s.request.name(1))
	} else {
		entry, err = s.client.lookUp(m)
	}
	if errors.Is(err, syscall.EEXIST) && s.repeated() {
		entry, err = s.client.lookUp(newMessage(opLookup, dir, name))
	}
	if err != nil {
		return err
	}
	n, err := s.enter(s.node, name, entry)
	if err != nil {
		return err
	}
	if opcode == opMkdir && n != nil {
		s.edit(func() { s.table.Keep(n) })
	} else if opcode == opSymlink && n != nil {
		s.edit(func() { s.table.Stored(n) })
	}
	s.replyEntry(n, entry)
	return nil
}

// exclusive is the access that a change of a name needs. Only objects have handles that it must take away.
func (s *session) exclusive() rules.Access {
	if s.Spec.Kind.HasObjects() {
		return rules.Own
	}
	return rules.Look
}

// staleEntry reports whether the kernel has gone by its entry for a file that has since lost the name. ESTALE has it
// look the name up and repeat the call, which the tables can then follow.
func (s *session) staleEntry(dir *rules.Node, name string) bool {
	return s.Spec.Kind.HasObjects() &&
		get(s.Relay, func() bool { return dir.Child(name) == nil && len(s.table.StaleAt(dir, name)) > 0 })
}

func (s *session) remove() error {
	name := s.request.name(0)
	var n *rules.Node
	release, err := s.lock(func() []rules.LockRequest {
		n = s.node.Child(name)
		return []rules.LockRequest{{Node: s.node, Access: rules.Use}, {Node: n, Access: s.exclusive()}}
	})
	if err != nil {
		return err
	}
	defer release()
	if !s.repeated() && s.staleEntry(s.node, name) {
		return errStale
	}
	dir, err := s.resolve(s.node)
	if err != nil {
		return err
	}
	if n != nil && s.Spec.Kind.HasObjects() {
		if s.Rclone != nil && s.Gateway != nil &&
			get(s.Relay, func() bool { return n.Dirty() && n.File.NeverStored && !n.Outdated }) {
			return s.hide(n, dir)
		} else if err := s.beforeRemoval(n); err != nil {
			return err
		}
	}
	if s.Gateway != nil {
		defer s.Gateway.Removing(path.Join(s.path(s.node), name) + n.Suffix())()
	}
	_, err = s.call(s.request.to(dir))
	// Such a file or directory may never have reached the client's listing, or the store.
	if errors.Is(err, errMissing) &&
		(s.repeated() || (n != nil && get(s.Relay, func() bool { return n.Kept() || n.Dirty() }))) {
		err = nil
	}
	if n == nil || errors.Is(err, ErrClientGone) {
		return err
	}
	return s.afterRemoval(n, err)
}

func (s *session) beforeRemoval(n *rules.Node) error {
	if n.Type == rules.Directory {
		if len(get(s.Relay, n.KeptChildren)) > 0 {
			return syscall.ENOTEMPTY
		}
		return nil
	}
	// rclone drops its change when the name goes. s3fs would keep an open file under another name, in the bucket.
	if !get(s.Relay, n.Dirty) {
		return onlyGone(s.closeAll(n))
	} else if s.Rclone == nil {
		return onlyGone(s.discard(n))
	}
	return nil
}

func (s *session) afterRemoval(n *rules.Node, failure error) error {
	if !s.Spec.Kind.HasObjects() {
		if failure == nil {
			s.edit(func() { s.table.Remove(n) })
		}
		return failure
	}
	if failure != nil && !get(s.Relay, n.Dirty) {
		return failure
	}
	s.pinOf(n).edit(func(pin *store.Pin) { pin.Failure = store.Dropped })
	if n.Type == rules.Regular {
		_ = s.closeAll(n) // with its client goes the need to
	}
	s.edit(func() {
		if failure != nil {
			n.Fail(rules.Lost)
			s.table.Expire(n)
		} else {
			s.table.Abandon(n)
			s.table.Remove(n)
		}
	})
	return failure
}

func onlyGone(err error) error {
	if errors.Is(err, ErrClientGone) {
		return err
	}
	return nil
}

// hide keeps a temporary file usable after its removal. It has no object, so its rename costs nothing.
func (s *session) hide(n *rules.Node, dir uint64) error {
	name, hidden := s.request.name(0), fmt.Sprint(rules.HiddenPrefix, n.ID)
	m := newMessage(opRename, dir, name, hidden)
	*m.argument() = rules.RootID
	if _, err := s.client.call(m, nil); err != nil {
		return err
	}
	s.edit(func() {
		n.File.Hidden = true
		s.table.Move(n, s.table.Node(rules.RootID), hidden, false)
		if p := s.pins[n]; p != nil {
			p.pin.Release()
			p.pin = s.Gateway.Pin(hidden, store.Pin{Replacing: true, Failure: store.Dropped})
		}
	})
	return nil
}
