package relay

import (
	"errors"
	"os"

	"github.com/hanwen/go-fuse/v2/fuse"

	store "github.com/sluice/sluice/domain/datapath/gateway"
	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// show makes the client's attributes the relay's. It is called on the tables.
func (s *session) show(n *rules.Node, attr *fuse.Attr) {
	if s.Spec.Kind.HasInodes() {
		return
	}
	attr.Ino = n.ID
	if s.Spec.Kind.HasObjects() && n.Type == rules.Regular && n.File != nil && n.Stamp.Size >= 0 {
		attr.Size = uint64(n.Stamp.Size)
	}
	n.KernelSize, n.Refused = int64(attr.Size), false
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
}

func (s *session) replyEntry(n *rules.Node, entry *fuse.EntryOut) {
	if !s.reply(bytesOf(entry)) && n != nil {
		s.edit(func() { s.table.Forget(n.ID, 1) })
	}
}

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
	n, err := s.enter(s.node, name, entry)
	if err == nil {
		s.replyEntry(n, entry)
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

func (s *session) getattr() error {
	release, err := s.lockNode(rules.Look)
	if err != nil {
		return err
	}
	defer release()
	m := s.request.to(0)
	in := as[fuse.GetAttrIn](m.head)
	s.edit(func() {
		h := s.table.Handle(in.Fh_)
		if in.Flags_&fuse.FUSE_GETATTR_FH == 0 || h == nil {
			h = &rules.Handle{}
		}
		// The handle of an object can be taken away at any time, and says no more than its node.
		err, in.Fh_ = faultErrnos[h.Fault], h.ClientID
		if !h.Linked || s.Spec.Kind.HasObjects() {
			in.Flags_, in.Fh_ = 0, 0
		}
	})
	if err == nil {
		in.NodeId, err = s.current(s.node)
	}
	if err == nil {
		err = s.checkIfDue(s.node)
	}
	if err != nil {
		return err
	}
	out, err := ask[fuse.AttrOut](s.client, m)
	if errors.Is(err, errMissing) && s.Spec.Kind.HasObjects() && s.node.Type == rules.Regular {
		return s.vanished(s.node)
	} else if err != nil {
		return err
	}
	return s.replyAttr(out)
}

func (s *session) replyAttr(out *fuse.AttrOut) error {
	if err := s.observe(s.node, &out.Attr, false); err != nil {
		return err
	}
	s.edit(func() { s.show(s.node, &out.Attr) })
	s.reply(bytesOf(out))
	return nil
}

func (s *session) setattr() error {
	object, access := s.Spec.Kind.HasObjects() && s.node.Type == rules.Regular, rules.Use
	if object {
		access = rules.Own
	}
	release, err := s.lockNode(access)
	if err != nil {
		return err
	}
	defer release()
	m := s.request.to(0)
	in := as[fuse.SetAttrIn](m.head)
	var h *rules.Handle
	if in.Valid&fuse.FATTR_FH != 0 {
		s.edit(func() {
			h = s.table.Handle(in.Fh)
			if h != nil {
				err = faultErrnos[h.Fault]
			}
		})
	}
	in.Valid &^= fuse.FATTR_FH
	if err == nil {
		in.NodeId, err = s.current(s.node)
	}
	var out *fuse.AttrOut
	switch {
	case err != nil:
	case object:
		out, err = s.changeObject(m, h)
	case h != nil:
		if in.Fh, err = s.reopen(h); err == nil {
			in.Valid |= fuse.FATTR_FH
			out, err = ask[fuse.AttrOut](s.client, m)
		}
	default:
		out, err = ask[fuse.AttrOut](s.client, m)
	}
	if err != nil {
		return err
	}
	s.edit(s.node.Touch)
	return s.replyAttr(out)
}

// changeObject has the client make the change at once, unless the file has others that wait for its close.
func (s *session) changeObject(m message, h *rules.Handle) (*fuse.AttrOut, error) {
	n, in := s.node, as[fuse.SetAttrIn](m.head)
	if h == nil && (s.Spec.Kind != rules.Rclone || in.Valid&(fuse.FATTR_SIZE|fuse.FATTR_MTIME) != 0) {
		if err := s.check(s.ctx, n); err != nil {
			return nil, err
		}
	}
	if in.Valid&fuse.FATTR_SIZE != 0 && int64(in.Size) != get(s.Relay, func() int64 { return n.Stamp.Size }) {
		return s.truncate(m, h)
	}
	in.Valid &^= fuse.FATTR_SIZE
	s.pin(n)
	defer s.unpin(n)
	if !get(s.Relay, n.Dirty) { // with a writer open, both clients would put it off until the release
		if err := onlyGone(s.closeAll(n)); err != nil {
			return nil, err
		}
	}
	out, err := ask[fuse.AttrOut](s.client, m)
	if changed := s.unchanged(n); changed != nil && !errors.Is(err, ErrClientGone) {
		return nil, changed
	}
	return out, err
}

// truncate stores the file at once if there is no handle whose close would.
func (s *session) truncate(m message, h *rules.Handle) (out *fuse.AttrOut, err error) {
	n, in, own := s.node, as[fuse.SetAttrIn](m.head), h == nil
	if own {
		s.edit(func() { h = s.table.Open(rules.Handle{Node: n, Flags: uint32(os.O_WRONLY), Writable: true}) })
		defer func() {
			// What has failed is discarded here, since that needs the handle.
			if _, failed := errors.AsType[refresh](err); failed && get(s.Relay, n.Dirty) {
				if err = s.discard(n); !errors.Is(err, ErrClientGone) {
					s.edit(func() { s.table.Expire(n); err = faultErrnos[h.Fault] })
					_ = s.relist(n.Parent) // the next open checks anyway
				}
			}
			_ = s.close(h)
			s.edit(func() {
				if h.Dirty() && n.Dirty() {
					n.Fail(rules.Lost)
					s.table.Expire(n)
				}
				s.table.Close(h)
			})
		}()
	}
	if in.Fh, err = s.beginChange(h); err != nil {
		return nil, err
	}
	if in.Size == 0 {
		s.edit(func() { n.File.Replacing = true })
		s.pinOf(n).edit(func(pin *store.Pin) { pin.Replacing = true })
	}
	in.Valid |= fuse.FATTR_FH
	if out, err = ask[fuse.AttrOut](s.client, m); err != nil {
		return nil, s.failChange(n, err)
	}
	s.edit(func() { n.Stamp.Size = int64(in.Size) })
	if own && !get(s.Relay, func() bool { return n.File.Hidden }) {
		err = s.store(n)
	}
	return out, err
}
