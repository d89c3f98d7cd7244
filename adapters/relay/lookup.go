package relay

import (
	"cmp"
	"errors"
	"syscall"
	"time"

	"github.com/hanwen/go-fuse/v2/fuse"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// resolve returns the client's number for a node that is held, and looks it up if this client has given none yet.
func (s *session) resolve(n *rules.Node) (uint64, error) {
	var id uint64
	var current bool
	s.edit(func() { id, current = n.ClientID(), n.State == rules.Current })
	if id != 0 {
		return id, nil
	} else if !current {
		return 0, errStale
	}
	return s.relink(n, false)
}

// relink looks the node up again. With wholly, it does the same for the directories above, which rclone may have
// dropped.
func (s *session) relink(n *rules.Node, wholly bool) (id uint64, err error) {
	var parent *rules.Node
	var name string
	s.edit(func() { parent, name = n.Parent, n.Name })
	if parent == nil {
		return n.ID, nil
	}
	if wholly {
		id, err = s.relink(parent, true)
	} else {
		id, err = s.resolve(parent)
	}
	if err != nil {
		return 0, err
	}
	entry, err := s.client.lookUp(newMessage(opLookup, id, name))
	if errors.Is(err, errMissing) && n.Type == rules.Directory && s.Spec.Kind == rules.Rclone && !s.ReadOnly &&
		!s.Spec.RealDirs {
		entry, err = s.remake(id, name) // somebody is still in it
	}
	switch {
	case errors.Is(err, errMissing):
		return 0, s.vanished(n)
	case err != nil:
		return 0, err
	case typeOf(&entry.Attr) != n.Type:
		s.client.forget([]rules.Link{{ID: entry.NodeId, Lookups: 1}})
		return 0, errStale
	}
	s.edit(func() { s.table.Link(n, entry.NodeId) })
	return entry.NodeId, s.observe(n, &entry.Attr, true)
}

// remake gives rclone a directory that has no object below it.
func (s *session) remake(parent uint64, name string) (*fuse.EntryOut, error) {
	m := newMessage(opMkdir, parent, name)
	as[fuse.MkdirIn](m.head).Mode = 0o777
	return s.client.lookUp(m)
}

// vanished follows the client's word that a node's name leads nowhere, and returns what to do about it.
func (s *session) vanished(n *rules.Node) (err error) {
	s.edit(func() {
		err = errStale
		if n.File != nil && n.Type == rules.Regular && s.Spec.Kind.HasObjects() {
			n.Outdated, err = true, refresh{n}
		} else {
			s.table.Vanished(n)
		}
	})
	return err
}

func typeOf(attr *fuse.Attr) rules.Type { return rules.Type(attr.Mode & syscall.S_IFMT >> 12) }

func (s *session) lookup() error {
	name := s.request.name(0)
	var known *rules.Node
	release, err := s.lock(func() []rules.LockRequest {
		known = s.node.Child(name)
		return []rules.LockRequest{{Node: s.node}, {Node: known}}
	})
	if err != nil {
		return err
	}
	defer release()
	if known != nil && s.Spec.Kind.HasObjects() {
		if err := s.unchanged(known); err != nil {
			return err
		} else if get(s.Relay, known.Dirty) {
			return s.lookupDirty(known)
		}
	}
	entry, err := s.find(name, known)
	if errors.Is(err, errMissing) && known != nil {
		if changed, ok := errors.AsType[refresh](s.vanished(known)); ok {
			return changed
		}
	}
	if errors.Is(err, errMissing) && entry != nil && !s.checks() {
		s.reply(bytesOf(entry)) // the client lets the kernel remember that
		return nil
	} else if err != nil {
		return err
	}
	retried := s.staleEntry(s.node, name)
	n, err := s.enter(s.node, name, entry)
	if err != nil {
		return err
	}
	if retried && n.Type == rules.Regular {
		if err := s.confirm(n); err != nil {
			s.edit(func() { s.table.Forget(n.ID, 1) })
			return err
		}
	}
	s.replyEntry(n, entry)
	return nil
}

// confirm checks the entry that follows a stale one, since the kernel repeats a call only once after ESTALE.
func (s *session) confirm(n *rules.Node) error {
	err := s.check(s.ctx, n)
	if _, changed := errors.AsType[refresh](err); changed {
		return cmp.Or(s.refresh(n), err) // s3fs is told through the node, which is about to be forgotten
	}
	return err
}

func (s *session) find(name string, known *rules.Node) (*fuse.EntryOut, error) {
	for relisted := false; ; relisted = true {
		dir, err := s.resolve(s.node)
		if err != nil {
			return nil, err
		}
		entry, err := s.client.lookUp(s.request.to(dir))
		switch {
		case err == nil && !relisted && s.oldLink(entry):
			s.client.forget([]rules.Link{{ID: entry.NodeId, Lookups: 1}})
			if err := s.relist(s.node); err != nil {
				return nil, err
			}
			continue
		case !errors.Is(err, errMissing):
			return entry, err
		case known != nil && get(s.Relay, known.Kept):
			return s.remake(dir, name)
		case relisted || !s.checks() || s.Rclone == nil:
			return entry, err
		}
		if stored, failure := s.inStore(s.node, name); failure != nil {
			return nil, failure
		} else if !stored {
			return nil, err
		}
		if err := s.relist(s.node); err != nil {
			return nil, err
		}
	}
}

// lookupDirty keeps to the client's node that holds the change, whatever its listing says.
func (s *session) lookupDirty(n *rules.Node) error {
	id, err := s.resolve(n)
	if err != nil {
		return err
	}
	out, err := ask[fuse.AttrOut](s.client, newMessage(opGetattr, id))
	if err != nil {
		return err
	}
	entry := &fuse.EntryOut{
		Attr: out.Attr, AttrValid: out.AttrValid, AttrValidNsec: out.AttrValidNsec, EntryValid: out.AttrValid,
		EntryValidNsec: out.AttrValidNsec,
	}
	s.edit(func() { n.Shown(); s.showEntry(n, entry) })
	s.replyEntry(n, entry)
	return nil
}

// enter adds the client's entry to the tables, and makes it one for the kernel. Unless the kernel takes it, the
// caller must have the tables forget it.
func (s *session) enter(dir *rules.Node, name string, entry *fuse.EntryOut) (n *rules.Node, err error) {
	if s.Spec.Kind.HasInodes() {
		return nil, nil
	}
	var replayed bool
	s.edit(func() {
		replayed = dir.Child(name) != nil && dir.Child(name).ClientID() == 0
		n = s.table.Found(dir, name, typeOf(&entry.Attr), entry.NodeId)
		n.Shown()
	})
	if err = s.observe(n, &entry.Attr, replayed); err != nil {
		s.edit(func() { s.table.Forget(n.ID, 1) })
		if errors.Is(err, errStale) {
			err = errAgain // the name leads to a new node now
		}
		return nil, err
	}
	s.edit(func() { s.showEntry(n, entry) })
	return n, nil
}

func (s *session) showEntry(n *rules.Node, entry *fuse.EntryOut) {
	s.show(n, &entry.Attr)
	// A stat then comes back for the attributes, while an open, which asks the store anyway, does not.
	entry.NodeId, entry.Generation = n.ID, 0
	if s.due(n) {
		entry.AttrValid, entry.AttrValidNsec = 0, 0
	}
	s.Spec.Reads.LookedUp(n, time.Now())
	s.extend(n, &entry.EntryValid)
	s.extend(n, &entry.AttrValid)
	if s.Spec.Attributes.PerCaller(n.Type) {
		entry.AttrValid, entry.AttrValidNsec = 0, 0
	}
}

func (s *session) replyEntry(n *rules.Node, entry *fuse.EntryOut) {
	if !s.reply(bytesOf(entry)) && n != nil {
		s.edit(func() { s.table.Forget(n.ID, 1) })
	}
}
