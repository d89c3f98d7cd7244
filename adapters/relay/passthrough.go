package relay

import (
	"syscall"

	"github.com/hanwen/go-fuse/v2/fuse"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// pass sends the request on, and its answer back.
func (s *session) pass(m message) error {
	a, err := s.call(m)
	if err == nil {
		s.reply(a.body)
	}
	a.held.recycle()
	return err
}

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
	appends := s.Spec.Kind.WritesOnce() && m.header().Opcode == opWrite
	if appends {
		if err := s.checkAppend(written, m); err != nil {
			return err
		}
	}
	countWrite := func() {
		written.Write(m.header().Opcode == opWrite && as[fuse.WriteIn](m.head).WriteFlags&fuse.WRITE_CACHE != 0)
	}
	s.edit(countWrite)
	a, err := s.call(m)
	s.edit(countWrite)
	if err == nil && appends {
		in := as[fuse.WriteIn](m.head)
		s.edit(func() { written.End = in.Offset + uint64(in.Size) })
	}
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
