package relay

import (
	"time"

	"github.com/hanwen/go-fuse/v2/fuse"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// A large answer needs contiguous memory in the kernel. If the node has none, the client's write fails with ENOBUFS,
// and no client tries it again. The relay then reads in pieces, for as long as that client lives.

// fetch is call for the read of an object.
func (s *session) fetch(m message) (answer, error) {
	pin := s.pinOf(s.node)
	if pin == nil || as[fuse.ReadIn](m.head).Size <= rules.MaxTransfer {
		return s.call(m)
	} else if s.client.losesAnswers.Load() {
		return s.fetchPieces(m, nil)
	}
	_, whole, err := s.client.send(m, true)
	if err != nil {
		return answer{}, err
	}
	for {
		select {
		case a := <-whole:
			return a, a.err()
		case <-s.client.Closed():
			return answer{}, ErrClientGone
		case <-time.After(rules.LostAfter):
			if pin.pin.IdleFor(rules.LostAfter) {
				return s.fetchPieces(m, whole)
			}
		}
	}
}

// fetchPieces gives way to the whole answer, if one is expected and comes after all.
func (s *session) fetchPieces(m message, whole <-chan answer) (answer, error) {
	// The pieces of two reads must not mix, or rclone would start a download for each.
	taken := s.await(s.client.life, func() bool {
		free := !s.readsInPieces[s.handle]
		s.readsInPieces[s.handle] = true
		return free
	})
	if !taken {
		return answer{}, ErrClientGone
	}
	defer s.editAndWake(func() { delete(s.readsInPieces, s.handle) })

	size := int(as[fuse.ReadIn](m.head).Size)
	body := make([]byte, 0, size)
	for full := true; full && len(body) < size; {
		piece := m.to(m.header().NodeId)
		in := as[fuse.ReadIn](piece.head)
		in.Offset, in.Size = in.Offset+uint64(len(body)), uint32(min(size-len(body), rules.MaxTransfer))
		a, err := s.call(piece)
		body, full = append(body, a.body...), len(a.body) == int(in.Size)
		a.held.recycle()
		if len(whole) > 0 {
			a = <-whole
			return a, a.err()
		} else if err != nil {
			return answer{}, err
		}
	}
	known := s.client.losesAnswers.Swap(true)
	if !known {
		s.Log.Warn("the client has lost the answer to a large read, and gets smaller ones from now on")
	}
	return answer{body: body}, nil
}
