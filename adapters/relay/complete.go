package relay

import (
	"errors"
	"syscall"

	"github.com/hanwen/go-fuse/v2/fuse"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// complete stores a file of a client that does so when its handle is released. libfuse drops the outcome of that, but
// the file then has its size only if it is complete.
func (s *session) complete(h *rules.Handle) error {
	writes := get(s.Relay, h.Flushing)
	id, err := s.resolve(h.Node)
	if err != nil {
		return err
	}
	written, err := ask[fuse.AttrOut](s.client, newMessage(opGetattr, id))
	if err != nil {
		return err
	}
	size := written.Size
	if err := s.close(h); errors.Is(err, ErrClientGone) {
		return err
	}
	stored, err := ask[fuse.AttrOut](s.client, newMessage(opGetattr, id))
	switch {
	case errors.Is(err, ErrClientGone):
		return err
	case err == nil && stored.Size == size:
		s.edit(func() { h.Flushed(writes) })
		return nil
	}
	s.Log.Warn("a file cannot be stored: see the client's output", "path", s.path(h.Node))
	s.edit(func() { h.Fault = rules.Lost })
	return syscall.EIO
}

// checkAppend refuses a write that goes back. Alluxio's client would add its bytes at the end, and report success.
func (s *session) checkAppend(h *rules.Handle, write message) error {
	offset := as[fuse.WriteIn](write.head).Offset
	if offset >= get(s.Relay, func() uint64 { return h.End }) {
		return nil
	}
	file, err := ask[fuse.AttrOut](s.client, newMessage(opGetattr, write.header().NodeId))
	if err == nil && file.Size != offset { // or it has been truncated
		return syscall.EOPNOTSUPP
	}
	return err
}
