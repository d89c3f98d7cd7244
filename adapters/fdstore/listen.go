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

// offer is a socket in a directory that only one pod can reach.
type offer struct {
	listener *net.UnixListener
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
			_ = o.listener.Close()
			delete(s.offers, dir)
		}
	}
	for _, dir := range dirs {
		if _, listening := s.offers[dir]; listening {
			continue
		}
		o, failed := newOffer(dir)
		if failed != nil {
			err = errors.Join(err, fmt.Errorf("listen in %s: %w", dir, failed))
			continue
		}
		s.offers[dir] = o
		go s.accept(o.listener, func(*net.UnixConn) bool { return true })
	}
	return err
}

func (s *Store) closeOffers() {
	s.offering.Lock()
	defer s.offering.Unlock()
	for _, o := range s.offers {
		_ = o.listener.Close()
	}
	s.offers = nil
}

// newOffer sets the mode through a handle, since the pod can put a symlink in the socket's place.
func newOffer(dir string) (o offer, err error) {
	if o.listener, err = listenIn(dir); err != nil {
		return o, err
	}
	if err = linux.At(path.Join(dir, dataset.SocketFile), func(socket linux.MountPoint) (err error) {
		handle := fmt.Sprintf("/proc/self/fd/%d", socket.FD())
		if o.file, err = os.Stat(handle); err != nil || o.file.Mode().Type() != os.ModeSocket {
			return errors.Join(err, errors.New("the socket has been replaced"))
		}
		return os.Chmod(handle, 0o666)
	}); err != nil {
		_ = o.listener.Close()
	}
	return o, err
}

// listenIn makes the socket in place of an earlier node plugin's.
func listenIn(dir string) (listener *net.UnixListener, err error) {
	if err := linux.At(dir, func(at linux.MountPoint) (err error) {
		if err := unix.Unlinkat(at.FD(), dataset.SocketFile, 0); err != nil && !errors.Is(err, unix.ENOENT) {
			return err
		}
		listener, err = net.ListenUnix(network, socketIn(at.FD()))
		return err
	}); err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false) // its address has meant something else since
	return listener, nil
}

func (s *Store) accept(listener *net.UnixListener, admits func(*net.UnixConn) bool) {
	for {
		peer, err := listener.AcceptUnix()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			time.Sleep(redialEvery)
			continue
		}
		s.mu.Lock()
		if s.peers != nil && len(s.peers) < maxPeers && admits(peer) {
			s.peers[peer] = true
			go s.serve(peer)
		} else {
			_ = peer.Close()
		}
		s.mu.Unlock()
	}
}

// isRoot keeps the node's other users from a descriptor through which they could answer for a dataset.
func isRoot(peer *net.UnixConn) (root bool) {
	raw, err := peer.SyscallConn()
	return err == nil && raw.Control(func(fd uintptr) {
		user, err := unix.GetsockoptUcred(int(fd), unix.SOL_SOCKET, unix.SO_PEERCRED)
		root = err == nil && user.Uid == 0
	}) == nil && root
}
