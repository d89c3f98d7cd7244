package relay

import (
	"context"
	"errors"
	"os"
	"path"
	"syscall"
	"time"

	"github.com/hanwen/go-fuse/v2/fuse"

	store "github.com/sluice/sluice/domain/datapath/gateway"
	rules "github.com/sluice/sluice/domain/datapath/relay"
)

func (s *session) newHandle(n *rules.Node, flags uint32) (h *rules.Handle) {
	header := s.request.header()
	opened := rules.Handle{
		Node: n, Flags: flags &^ uint32(os.O_CREATE|os.O_EXCL|os.O_TRUNC),
		Writable: flags&syscall.O_ACCMODE != syscall.O_RDONLY,
	}
	// s3fs checks the mode at each open, and a file may be made with one that would forbid the next.
	if !s.Spec.Kind.HasObjects() {
		opened.UID, opened.GID = header.Uid, header.Gid
	}
	if header.Opcode == opOpendir {
		opened.Listing = &rules.Listing{}
	}
	return s.table.Open(opened)
}

func (s *session) open() error {
	n, flags := s.node, as[fuse.OpenIn](s.request.head).Flags
	object, access := s.Spec.Kind.HasObjects() && n.Type == rules.Regular, rules.Use
	truncates := object && flags&syscall.O_TRUNC != 0
	if truncates {
		access = rules.Own
	}
	release, err := s.lockNode(access)
	if err != nil {
		return err
	}
	defer release()
	n = s.node
	id, err := s.current(n)
	if err != nil {
		return err
	}
	var uncached bool
	if truncates {
		err = s.beforeTruncation(n)
	} else if object {
		uncached, err = s.beforeOpen(n, flags)
	}
	if err != nil {
		return err
	}
	var h *rules.Handle
	s.edit(func() {
		h = s.newHandle(n, flags)
		if truncates {
			n.File.Replacing = true
		}
	})
	s.pin(n).edit(func(pin *store.Pin) { pin.Replacing = pin.Replacing || truncates })
	out, err := ask[fuse.OpenOut](s.client, s.request.to(id))
	if err != nil {
		changed := s.unchanged(n)
		s.unpin(n)
		s.edit(func() {
			if truncates && !n.Dirty() { // the client may have emptied its cache of the file
				n.File.Replacing, n.Outdated = false, true
			}
			s.table.Close(h)
		})
		if changed != nil && !errors.Is(err, ErrClientGone) {
			return changed
		}
		return s.orFull(err, !h.Writable)
	}
	s.edit(func() {
		h.ClientID, h.Linked = out.Fh, true
		if truncates {
			s.table.Truncated(h)
		}
	})
	if err := s.unchanged(n); err != nil {
		s.drop(h)
		return err
	}
	if uncached {
		out.OpenFlags |= fuse.FOPEN_DIRECT_IO
	}
	s.edit(func() { s.showHandle(h, out) })
	if !s.reply(bytesOf(out)) {
		s.drop(h)
	}
	return nil
}

func (s *session) showHandle(h *rules.Handle, out *fuse.OpenOut) {
	out.Fh, out.OpenFlags = h.ID, out.OpenFlags&^(fuse.FOPEN_NOFLUSH|fuse.FOPEN_PASSTHROUGH)
	if n := h.Node; !s.Spec.Kind.HasInodes() && n.Type == rules.Regular {
		keeps := out.OpenFlags&fuse.FOPEN_KEEP_CACHE != 0
		if !n.KeepsPages && s.Spec.Kind.HasObjects() { // those that it has may be of an earlier version
			out.OpenFlags &^= fuse.FOPEN_KEEP_CACHE
		}
		n.KeepsPages = keeps || s.Spec.Kind == rules.S3FS
	}
}

// drop undoes an open that the kernel has not been given.
func (s *session) drop(h *rules.Handle) {
	if get(s.Relay, func() bool { return h.Dirty() && h.Node.Dirty() }) {
		s.edit(func() { h.Node.Fail(rules.Lost) })
		_ = s.discard(h.Node)
		s.edit(func() { s.table.Expire(h.Node) })
	}
	_ = s.close(h)
	s.edit(func() { s.table.Close(h) })
}

func (s *session) beforeTruncation(n *rules.Node) error {
	if get(s.Relay, n.OnlyRead) {
		return s.markOutdated(n)
	} else if s.Rclone == nil || get(s.Relay, n.Dirty) {
		return nil
	}
	return onlyGone(s.closeAll(n))
}

// beforeOpen reports whether the handle has to do without the kernel's cache.
func (s *session) beforeOpen(n *rules.Node, flags uint32) (uncached bool, err error) {
	// s3fs asks by itself, unless it has the file open.
	if s.Spec.Kind == rules.Rclone || s.pinOf(n) != nil {
		if err := s.check(s.ctx, n); err != nil {
			return false, err
		}
	}
	var behind bool
	s.edit(func() {
		// The kernel would append at the old size, and sendfile would stop there. ESTALE makes it look the file up
		// again, which it cannot do for the root of a bind mount.
		behind = !n.Dirty() && n.KernelSize != n.Stamp.Size
		if behind {
			uncached, n.Refused = n.Refused && flags&syscall.O_ACCMODE == syscall.O_RDONLY, true
		}
	})
	if behind || s.request.refreshes > 0 {
		s.invalidate(n.ID)
	}
	if behind && !uncached {
		return false, errStale
	}
	return uncached, nil
}

func (s *session) create() error {
	release, err := s.lockNode(rules.Use)
	if err != nil {
		return err
	}
	defer release()
	dir, err := s.resolve(s.node)
	if err != nil {
		return err
	}
	m, name := s.request.to(dir), s.request.name(0)
	in := as[fuse.CreateIn](m.head)
	flags := in.Flags
	if s.Spec.Kind.HasObjects() {
		known := get(s.Relay, func() *rules.Node { return s.node.Child(name) })
		if known != nil && known.Type == rules.Regular {
			if changed, ok := errors.AsType[refresh](s.vanished(known)); ok {
				return changed
			}
		}
		if in.Flags&syscall.O_ACCMODE == syscall.O_RDONLY { // or neither client would store it
			in.Flags |= syscall.O_RDWR
		}
		// The store has just been found not to have the name, but a client may remember an object that has been
		// deleted.
		if in.Flags&syscall.O_EXCL == 0 && s.Rclone != nil {
			in.Flags |= syscall.O_TRUNC
		}
	}
	if file := path.Join(s.path(s.node), name); s.Rclone != nil && !s.Rclone.Cached(file).Dirty {
		s.Rclone.Drop(file)
	}
	out, err := ask[fuse.CreateOut](s.client, m)
	if err != nil {
		return s.orFull(err, false)
	}
	n, err := s.enter(s.node, name, &out.EntryOut)
	if err != nil {
		return err
	}
	var h *rules.Handle
	s.edit(func() {
		if n == nil {
			n = s.table.Node(out.NodeId)
		}
		h = s.newHandle(n, flags)
		h.ClientID, h.Linked = out.Fh, true
		if s.Spec.Kind.HasObjects() {
			s.table.Created(h)
		}
		s.showHandle(h, &out.OpenOut)
	})
	s.pin(n)
	if !s.reply(bytesOf(out)) {
		s.drop(h)
		s.edit(func() { s.table.Forget(n.ID, 1) })
	}
	return nil
}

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

// close releases the client's own handle, if there is one, and returns its answer.
func (s *session) close(h *rules.Handle) error {
	var m message
	s.edit(func() {
		if !h.Linked {
			return
		}
		m, h.Linked = releasing(opRelease, max(h.Node.ClientID(), rules.RootID), h.ClientID, h.Flags), false
		if h.Listing != nil {
			m.header().Opcode = opReleasedir
		}
		if s.handle == h && s.request.header().Opcode == opRelease { // which may end a flock
			own, in := as[fuse.ReleaseIn](s.request.head), as[fuse.ReleaseIn](m.head)
			in.Caller, in.ReleaseFlags, in.LockOwner = own.Caller, own.ReleaseFlags, own.LockOwner
		}
	})
	if m.head == nil {
		return nil
	}
	defer s.unpin(h.Node)
	_, err := s.client.call(m, nil)
	return err
}

// closeAll closes every handle of a file that is held for Store or Own, and returns the first error.
func (s *session) closeAll(n *rules.Node) (err error) {
	for _, h := range get(s.Relay, n.Handles) {
		if failed := s.close(h); err == nil || errors.Is(failed, ErrClientGone) {
			err = failed
		}
	}
	return err
}

// fullPause lets rclone evict, or the agent start one that leaves the disk alone.
const fullPause = 200 * time.Millisecond

// orFull explains rclone's EIO by a full disk, if that is full. A read then waits for the way out.
func (s *session) orFull(err error, reading bool) error {
	switch {
	case !errors.Is(err, syscall.EIO) || s.Rclone == nil || !s.Rclone.DiskFull():
		return err
	case !reading:
		return syscall.ENOSPC
	case time.Since(s.request.arrived) > s.Spec.Timeout:
		return err
	}
	select {
	case <-time.After(fullPause):
		return errAgain
	case <-s.ctx.Done():
		return context.Canceled
	}
}
