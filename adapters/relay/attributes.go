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
	attr.Ino, attr.Mode = n.ID, s.Spec.Attributes.Mode(n.Type, attr.Mode)
	if s.Spec.Attributes.CallerOwns {
		attr.Owner = s.request.header().Owner
	}
	if s.Spec.Kind.HasObjects() && n.Type == rules.Regular && n.MayBeOpen() && n.Stamp.Size >= 0 {
		attr.Size = uint64(n.Stamp.Size)
	}
	n.KernelSize, n.Refused = int64(attr.Size), false
	s.table.Changed(n.ID)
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
	s.edit(func() {
		s.show(s.node, &out.Attr)
		s.extend(s.node, &out.AttrValid)
		if s.Spec.Attributes.PerCaller(s.node.Type) {
			out.AttrValid, out.AttrValidNsec = 0, 0
		}
	})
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
	} else if err == nil && s.Spec.AsksClient && in.Valid&fuse.FATTR_MTIME != 0 && !get(s.Relay, n.Dirty) {
		_, err = s.learnVersion(n) // its time is part of that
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
	first := !get(s.Relay, n.Dirty)
	if err = s.beforeShrinking(n, int64(in.Size)); err == nil {
		in.Fh, err = s.beginChange(h, int64(in.Size))
	}
	if err != nil {
		return nil, err
	}
	if in.Size == 0 {
		s.edit(func() { n.File.Replacing = true })
		s.pinOf(n).edit(func(pin *store.Pin) { pin.Replacing = true })
	}
	in.Valid |= fuse.FATTR_FH
	out, err = ask[fuse.AttrOut](s.client, m)
	if err == nil && first {
		err = s.afterFirstChange(n, int64(in.Size))
	}
	if err != nil {
		return nil, s.failChange(n, err)
	}
	s.edit(func() { n.Stamp.Size = int64(in.Size) })
	if own && !get(s.Relay, func() bool { return n.File.Hidden }) {
		err = s.store(n)
	}
	return out, err
}
