package fdstore

import (
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/ports"
)

// These bound what one dataset's pods can make the node plugin hold.
const (
	maxConnections = 1024
	maxPeers       = 8
)

// Store is the node plugin's side, for one dataset. It reads neither a connection nor its journal.
type Store struct {
	listener *net.UnixListener
	changed  func()

	offering sync.Mutex
	offers   map[string]offer // by directory

	mu     sync.Mutex
	peers  map[*net.UnixConn]bool
	held   map[string]*held
	wanted bool
}

type held struct {
	// Connection has no descriptors.
	Connection
	holder holder
	// agent is nil while the connection waits for one, until expiry fires.
	agent  *net.UnixConn
	expiry *time.Timer
}

// Stores implements ports.DescriptorStores.
type Stores struct{}

// Open implements ports.DescriptorStores.
func (Stores) Open(dir dataset.Dir, changed func()) (ports.DescriptorStore, error) {
	s, err := Listen(dir.StateDir(), changed)
	if err != nil {
		return nil, fmt.Errorf("listen for the agent: %w", err)
	}
	return s, nil
}

// Listen makes the socket in the directory, in place of an earlier node plugin's.
func Listen(dir string, changed func()) (*Store, error) {
	listener, err := listenIn(dir)
	if err != nil {
		return nil, err
	}
	s := &Store{
		listener: listener, changed: changed,
		offers: map[string]offer{}, peers: map[*net.UnixConn]bool{}, held: map[string]*held{},
	}
	go s.accept(listener, isRoot)
	return s, nil
}

func (s *Store) serve(peer *net.UnixConn) {
	defer s.changed()
	defer s.lose(peer)
	for {
		m, err := receive(peer)
		if err != nil {
			return
		}
		switch m.Verb {
		case keep:
			err = s.keep(peer, m.Connection)
			s.changed()
		case drop:
			s.locked(func() { s.drop(m.Connection.ID) })
			s.changed()
		case list:
			err = s.list(peer)
		default:
			s.locked(func() { m = message{Verb: end, Wanted: s.wanted && m.Verb == leave} })
			err = send(peer, m)
		}
		if err != nil {
			return
		}
	}
}

func (s *Store) locked(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *Store) keep(peer *net.UnixConn, c Connection) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.peers[peer] || (len(s.held) >= maxConnections && s.held[c.ID] == nil) {
		c.close()
		return errors.New("too many connections")
	}
	holder, err := hold(c)
	if err == nil {
		s.drop(c.ID)
		s.held[c.ID] = &held{Connection: c, holder: holder, agent: peer}
	}
	return err
}

// ended reports whether the mount is gone, after which another may get its device.
func (h *held) ended() bool {
	c := h.Connection
	if h.holder.fill(&c) != nil {
		return false
	}
	defer c.close()
	fds := []unix.PollFd{{Fd: int32(c.FUSE)}}
	_, err := unix.Poll(fds, 0)
	return err == nil && fds[0].Revents&unix.POLLERR != 0
}

func (s *Store) drop(id string) {
	if h := s.held[id]; h != nil {
		if h.expiry != nil {
			h.expiry.Stop()
		}
		h.holder.close()
		delete(s.held, id)
	}
}

// list sends copies, so that a peer that does not read holds up nobody else.
func (s *Store) list(peer *net.UnixConn) (err error) {
	var copies []Connection
	s.locked(func() {
		for _, h := range s.held {
			c := h.Connection
			if failed := h.holder.fill(&c); failed != nil {
				err = failed
			} else {
				copies = append(copies, c)
			}
		}
	})
	for _, c := range copies {
		if err == nil {
			err = send(peer, message{Verb: keep, Connection: c})
		}
		c.close()
	}
	if err != nil {
		return err
	}
	return send(peer, message{Verb: end})
}

// lose gives the peer's connections their time to find another agent.
func (s *Store) lose(peer *net.UnixConn) {
	_ = peer.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.peers, peer)
	for id, h := range s.held {
		if h.agent != peer {
			continue
		}
		h.agent, h.expiry = nil, time.AfterFunc(h.Timeout, func() {
			s.locked(func() {
				if s.held[id] == h {
					s.drop(id)
				}
			})
			s.changed()
		})
	}
}

// Paused implements ports.DescriptorStore.
func (s *Store) Paused(wanted bool) (devices []mount.Device) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.wanted = wanted
	for id, h := range s.held {
		if h.agent == nil && wanted && !h.ended() {
			devices = append(devices, h.Device)
		} else if h.agent == nil {
			s.drop(id)
		}
	}
	return devices
}

// Close implements ports.DescriptorStore.
func (s *Store) Close() {
	_ = s.listener.Close()
	s.closeOffers()
	s.mu.Lock()
	defer s.mu.Unlock()
	for peer := range s.peers {
		_ = peer.Close()
	}
	s.peers = nil
	for id := range s.held {
		s.drop(id)
	}
}
