package fdstore

import (
	"encoding/json"
	"errors"
	"net"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/linux"
)

// serve alone closes the peer. Closing what a peer has sent can block for good, also by closing a socket in which that
// still waits. So the peer keeps its place among maxPeers until all is closed, which bounds the threads that it blocks.
func (s *Store) serve(peer *net.UnixConn) {
	var threads sync.WaitGroup
	for {
		m, kept, err := s.next(peer, &threads)
		if err != nil || s.answer(peer, m, kept) != nil {
			break
		}
	}
	s.lose(peer)
	s.changed()
	_ = peer.Close()
	threads.Wait()
	s.locked(func() { delete(s.peers, peer) })
}

func (s *Store) answer(peer *net.UnixConn, m message, kept *held) error {
	switch m.Verb {
	case keep:
		defer s.changed()
		return s.keep(peer, kept)
	case drop:
		defer s.changed()
		s.locked(func() { s.drop(m.Connection.ID) })
		return nil
	case list:
		return s.list(peer)
	default:
		s.locked(func() { m = message{Verb: end, Wanted: s.wanted && m.Verb == leave} })
		return send(peer, m)
	}
}

// next receives on a thread with a table of its own, so that no other thread can copy a foreign descriptor. It gives
// those of a keep to the holder, and does not wait while the thread closes what it has received.
func (s *Store) next(peer *net.UnixConn, threads *sync.WaitGroup) (m message, kept *held, err error) {
	socket, err := awaitMessage(peer)
	if err != nil {
		return m, nil, err
	}
	outcome := make(chan error, 2)
	threads.Go(func() {
		outcome <- linux.InOwnNamespace(func() error {
			text, fds, err := readShared(socket)
			defer closeAll(fds)
			if err == nil {
				m, kept, err = s.decode(text, fds)
			}
			outcome <- err
			return nil
		})
	})
	err = <-outcome
	return m, kept, err
}

func (s *Store) decode(text []byte, fds []int) (m message, kept *held, err error) {
	if err := json.Unmarshal(text, &m); err != nil || (m.Verb != keep && len(fds) == 0) {
		return m, nil, err
	} else if m.Verb != keep || !isConnection(fds) {
		return m, nil, errNoConnection
	}
	kept = &held{Connection: m.Connection}
	return m, kept, s.holder.put(kept, Connection{FUSE: fds[0], Journal: fds[1]})
}

// awaitMessage returns the peer's descriptor. A peek with no room for descriptors receives none.
func awaitMessage(peer *net.UnixConn) (socket int, err error) {
	raw, err := peer.SyscallConn()
	if err == nil {
		err = raw.Read(func(fd uintptr) bool {
			socket = int(fd)
			_, _, err := unix.Recvfrom(socket, make([]byte, 1), unix.MSG_PEEK|unix.MSG_DONTWAIT)
			return !errors.Is(err, unix.EAGAIN)
		})
	}
	return socket, err
}

func readShared(shared int) (text []byte, fds []int, err error) {
	socket, err := linux.CopyShared(shared)
	if err != nil {
		return nil, nil, err
	}
	defer unix.Close(socket)
	return readNow(socket)
}

// readNow has room for as many descriptors as a message can have: the kernel would close the rest in this call.
func readNow(socket int) (text []byte, fds []int, err error) {
	const maxRights = 253
	text, control := make([]byte, maxMessage), make([]byte, unix.CmsgSpace(maxRights*4))
	n, length, _, _, err := unix.Recvmsg(socket, text, control, unix.MSG_DONTWAIT|unix.MSG_CMSG_CLOEXEC)
	if err != nil {
		return nil, nil, err
	}
	return text[:n], linux.RightsIn(control[:length]), nil
}
