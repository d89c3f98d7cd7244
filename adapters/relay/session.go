package relay

import (
	"context"
	"errors"
	"slices"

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

// handlerOf returns nil for a request that gets ENOSYS.
func (r *Relay) handlerOf(opcode uint32) handler {
	if r.Spec.RefusesLocks && (opcode == opGetlk || opcode == opSetlk || opcode == opSetlkw) {
		return nil
	}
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
	case opReadlink:
		return (*session).readlink
	case opAccess, opStatfs, opSetxattr, opGetxattr, opListxattr, opRemovexattr:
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
		if s.node == nil || (layouts[header.Opcode].handle && s.handle == nil && !s.unopened(s.request.message)) {
			return errStale
		}
		err := s.handlerOf(header.Opcode)(s)
		if changed, ok := errors.AsType[refresh](err); ok {
			// The kernel sends a release only once, so its handle must go even if the store cannot be listed.
			err = s.refresh(changed.node)
			if err != nil && (header.Opcode != opRelease || errors.Is(err, ErrClientGone)) {
				return err
			}
			s.request.refreshes++
			if s.request.refreshes > maxRefreshes {
				return errStale
			}
		} else if !errors.Is(err, errAgain) {
			return s.orLookAgain(err)
		}
	}
}

// orLookAgain is for a name that the kernel remembers and the client's listing lacks, although another writer may have
// made it again. ESTALE has the kernel look it up, and repeat the call.
func (s *session) orLookAgain(err error) error {
	byName := slices.Contains([]uint32{opUnlink, opRename, opRename2}, s.request.opcode)
	if byName && errors.Is(err, errMissing) && s.Rclone != nil && s.checks() {
		return errStale
	}
	return err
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

func (s *session) reply(body []byte) bool { return s.answer(s.request, 0, body) }

func (s *session) repeated() bool {
	return get(s.Relay, func() bool { return s.request.tries.Repeated() })
}

func (s *session) path(n *rules.Node) string { return get(s.Relay, n.Path) }
