package relay

import (
	"context"
	"errors"
	"syscall"

	"github.com/hanwen/go-fuse/v2/fuse"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// session is one request's turn with one client. If that dies, the request starts again with the next.
type session struct {
	*Relay
	client  *Client
	request *request
	// ctx ends with the client, or when the process has stopped waiting.
	ctx context.Context
	// node is the request's, and handle too if it has one.
	node   *rules.Node
	handle *rules.Handle
}

// A handler that returns nil without having answered gives the kernel an empty success.
type handler func(*session) error

func (r *Relay) handlerOf(opcode uint32) handler {
	switch objects := r.Spec.Kind.HasObjects(); opcode {
	case opLookup:
		return (*session).lookup
	case opGetattr:
		return (*session).getattr
	case opSetattr:
		return (*session).setattr
	case opMkdir, opMknod, opSymlink, opLink:
		return (*session).makeEntry
	case opUnlink, opRmdir:
		return (*session).remove
	case opRename, opRename2:
		return (*session).rename
	case opOpen, opOpendir:
		return (*session).open
	case opCreate:
		return (*session).create
	case opRead:
		return (*session).read
	case opWrite:
		return (*session).write
	case opFlush, opFsync:
		return (*session).flush
	case opRelease, opReleasedir:
		return (*session).release
	case opReaddir, opReaddirplus:
		return (*session).readdir
	case opSetlk, opSetlkw:
		return (*session).setLock
	case opAccess, opReadlink, opStatfs, opSetxattr, opGetxattr, opListxattr, opRemovexattr:
		return (*session).onNode
	case opFsyncdir, opGetlk:
		return (*session).onHandle
	case opIoctl, opLseek, opFallocate, opCopyFileRange:
		if !objects {
			return (*session).onHandle
		}
	}
	return nil
}

// refresh asks for the client's idea of a file to be thrown away, once the request has let go of it.
type refresh struct{ node *rules.Node }

func (refresh) Error() string { return "the file has changed" }

// maxRefreshes ends a request for an object that changes faster than it can be looked at.
const maxRefreshes = 4

func (s *session) run() error {
	header := s.request.header()
	for {
		s.edit(func() {
			s.node = s.table.Node(header.NodeId)
			if layouts[header.Opcode].handle {
				s.handle = s.table.Handle(*s.request.argument())
			}
		})
		if s.node == nil || (layouts[header.Opcode].handle && s.handle == nil) {
			return errStale
		}
		err := s.handlerOf(header.Opcode)(s)
		if changed, ok := errors.AsType[refresh](err); ok {
			if err = s.refresh(changed.node); err != nil {
				return err
			} else {
				s.request.refreshes++
				if s.request.refreshes > maxRefreshes {
					return errStale
				}
			}
		} else if !errors.Is(err, errAgain) {
			return err
		}
	}
}

// lock waits for the locks. Requests is called on the tables, each time that they have changed.
func (s *session) lock(requests func() []rules.LockRequest) (release func(), err error) {
	var held rules.Held
	var queued []rules.LockRequest
	ctx := s.ctx
	if opcode := s.request.header().Opcode; opcode == opRelease || opcode == opReleasedir || s.request.answered.Load() {
		ctx = s.client.life // clearing up must not be skipped
	}
	taken := s.await(ctx, func() (taken bool) {
		s.table.Queue(-1, queued...)
		if s.Spec.Kind.HasInodes() {
			s.node = s.table.Node(s.node.ID) // it is dropped whenever nobody uses it
		}
		wanted := requests()
		held, taken = s.table.Lock(wanted...)
		if taken {
			wanted = nil
		}
		queued = wanted
		s.table.Queue(1, queued...)
		return taken
	})
	if !taken {
		s.editAndWake(func() { s.table.Queue(-1, queued...) })
		return nil, context.Canceled
	}
	return func() { s.editAndWake(func() { s.table.Unlock(held) }) }, nil
}

// lockNode is lock for the request's own node.
func (s *session) lockNode(access rules.Access) (release func(), err error) {
	return s.lock(func() []rules.LockRequest { return []rules.LockRequest{{Node: s.node, Access: access}} })
}

func (s *session) call(m message) (answer, error) {
	var interrupted chan struct{}
	// Other clients would fail an ordinary call for any signal, where the relay can tell whether it makes progress.
	opcode := m.header().Opcode
	if s.request != nil &&
		(opcode == opSetlkw || (s.Spec.Kind.HasInodes() && opcode == s.request.header().Opcode && opcode != opFlush)) {
		interrupted = s.request.interrupted
	}
	return s.client.call(m, interrupted)
}

// pass sends the request on, and its answer back.
func (s *session) pass(m message) error {
	a, err := s.call(m)
	if err == nil {
		s.reply(a.body)
	}
	a.held.recycle()
	return err
}

func (s *session) reply(body []byte) bool { return s.answer(s.request, 0, body) }

func (s *session) repeated() bool {
	return get(s.Relay, func() bool { return s.request.tries.Repeated() })
}

func (s *session) path(n *rules.Node) string { return get(s.Relay, n.Path) }

// checks reports whether the relay asks the store itself, so that what another node has closed is seen at once.
func (s *session) checks() bool { return s.Gateway != nil && !s.ReadOnly }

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
	} else if wholly {
		id, err = s.relink(parent, true)
	} else {
		id, err = s.resolve(parent)
	}
	if err != nil {
		return 0, err
	}
	entry, err := s.client.lookUp(newMessage(opLookup, id, name))
	if errors.Is(err, errMissing) && n.Type == rules.Directory && s.Spec.Kind == rules.Rclone && !s.ReadOnly {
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

// onNode passes on a request that needs nothing of the relay.
func (s *session) onNode() error {
	release, err := s.lockNode(rules.Look)
	if err != nil {
		return err
	}
	defer release()
	id, err := s.current(s.node)
	if err == nil && s.request.header().Opcode == opAccess {
		err = s.checkIfDue(s.node)
	}
	if err != nil {
		return err
	}
	return s.pass(s.request.to(id))
}

// onHandle is onNode for a request that has a handle.
func (s *session) onHandle() error {
	release, err := s.lockNode(rules.Use)
	if err != nil {
		return err
	}
	defer release()
	m, err := s.through(s.handle)
	if err != nil {
		return err
	}
	var written *rules.Handle
	switch m.header().Opcode {
	case opWrite, opFallocate:
		written = s.handle
	case opCopyFileRange:
		in := as[fuse.CopyFileRangeIn](m.head)
		written = get(s.Relay, func() *rules.Handle { return s.table.Handle(in.FhOut) })
		if written == nil || !s.Spec.Kind.HasInodes() {
			return syscall.ENOSYS // the kernel then copies by itself
		}
		if in.FhOut, err = s.reopen(written); err != nil {
			return err
		}
	}
	if written == nil {
		return s.pass(m)
	}
	countWrite := func() {
		written.Write(m.header().Opcode == opWrite && as[fuse.WriteIn](m.head).WriteFlags&fuse.WRITE_CACHE != 0)
	}
	s.edit(countWrite)
	a, err := s.call(m)
	s.edit(countWrite)
	if err == nil {
		s.reply(a.body)
	}
	return err
}

// through returns the request for the client's own node and handle.
func (s *session) through(h *rules.Handle) (message, error) {
	handle, err := s.reopen(h)
	if err != nil {
		return message{}, err
	}
	id, err := s.resolve(h.Node)
	m := s.request.to(id)
	*m.argument() = handle
	return m, err
}

// setLock keeps the lock for the next client.
func (s *session) setLock() error {
	release, err := s.lockNode(rules.Use)
	if err != nil {
		return err
	}
	defer release()
	m, err := s.through(s.handle)
	if err == nil {
		_, err = s.call(m)
	}
	if in := as[fuse.LkIn](s.request.head); err == nil {
		s.edit(func() {
			s.handle.Locked(rules.FileLock{
				Owner: in.Owner, Start: in.Lk.Start, End: in.Lk.End, Type: in.Lk.Typ, PID: in.Lk.Pid,
				Flock: in.LkFlags&fuse.LK_FLOCK != 0, Unlock: in.Lk.Typ == syscall.F_UNLCK,
			})
		})
	}
	return err
}
