package fdstore

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/dataset"
)

type listener struct {
	socket *net.UnixListener
	// done is closed when it accepts no more.
	done chan struct{}
}

// offer is a socket in a directory that only one pod can reach.
type offer struct {
	listener *listener
	file     os.FileInfo
}

// Offer implements ports.DescriptorStore. It makes a socket again whose file has gone or been covered.
func (s *Store) Offer(dirs []string) (err error) {
	s.offering.Lock()
	defer s.offering.Unlock()
	if s.offers == nil {
		return net.ErrClosed
	}
	for dir, o := range s.offers {
		file, _ := os.Lstat(path.Join(dir, dataset.SocketFile)) // nil if it has gone
		if !slices.Contains(dirs, dir) || !os.SameFile(file, o.file) {
			s.stopListening(o.listener)
			delete(s.offers, dir)
		}
	}
	for _, dir := range dirs {
		if _, listening := s.offers[dir]; listening {
			continue
		}
		if s.listeners.Load() > int64(len(dirs)+maxClosing) {
			return errors.Join(err, fmt.Errorf("listen in %s: too many earlier sockets are still being closed", dir))
		}
		o, failed := s.newOffer(dir)
		if failed != nil {
			err = errors.Join(err, fmt.Errorf("listen in %s: %w", dir, failed))
			continue
		}
		s.offers[dir] = o
	}
	return err
}

func (s *Store) closeOffers() {
	s.offering.Lock()
	defer s.offering.Unlock()
	for _, o := range s.offers {
		s.stopListening(o.listener)
	}
	s.offers = nil
}

// newOffer sets the mode through a handle, since the pod can put a symlink in the socket's place.
func (s *Store) newOffer(dir string) (o offer, err error) {
	if o.listener, err = s.listenIn(dir, func(*net.UnixConn) bool { return true }); err != nil {
		return o, err
	}
	if err = linux.At(path.Join(dir, dataset.SocketFile), func(socket linux.MountPoint) (err error) {
		handle := fmt.Sprintf("/proc/self/fd/%d", socket.FD())
		if o.file, err = os.Stat(handle); err != nil || o.file.Mode().Type() != os.ModeSocket {
			return errors.Join(err, errors.New("the socket has been replaced"))
		}
		return os.Chmod(handle, 0o666)
	}); err != nil {
		s.stopListening(o.listener)
	}
	return o, err
}

// listenIn makes the socket in place of an earlier node plugin's.
func (s *Store) listenIn(dir string, admits func(*net.UnixConn) bool) (*listener, error) {
	l := &listener{done: make(chan struct{})}
	if err := linux.At(dir, func(at linux.MountPoint) (err error) {
		if err := unix.Unlinkat(at.FD(), dataset.SocketFile, 0); err != nil && !errors.Is(err, unix.ENOENT) {
			return err
		}
		l.socket, err = net.ListenUnix(network, socketIn(at.FD()))
		return err
	}); err != nil {
		return nil, err
	}
	l.socket.SetUnlinkOnClose(false) // its address has meant something else since
	s.listeners.Add(1)
	go s.accept(l, admits)
	return l, nil
}

// stopListening does not wait: the kernel also closes what has been sent by peers that were never accepted.
func (s *Store) stopListening(l *listener) {
	go func() {
		_ = l.socket.Close()
		<-l.done
		s.listeners.Add(-1)
	}()
}

func (s *Store) accept(l *listener, admits func(*net.UnixConn) bool) {
	defer close(l.done)
	for {
		switch peer, err := l.socket.AcceptUnix(); {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			time.Sleep(redialEvery)
		case admits(peer) && s.add(peer):
			go s.serve(peer)
		default:
			_ = peer.Close() // if that blocks, it holds up only this socket
		}
	}
}

func (s *Store) add(peer *net.UnixConn) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || len(s.peers) >= maxPeers {
		return false
	}
	s.peers[peer] = true
	return true
}

// isRoot keeps the node's other users from a descriptor through which they could answer for a dataset.
func isRoot(peer *net.UnixConn) (root bool) {
	raw, err := peer.SyscallConn()
	return err == nil && raw.Control(func(fd uintptr) {
		user, err := unix.GetsockoptUcred(int(fd), unix.SOL_SOCKET, unix.SO_PEERCRED)
		root = err == nil && user.Uid == 0
	}) == nil && root
}
