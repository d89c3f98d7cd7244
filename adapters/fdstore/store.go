package fdstore

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/ports"
)

// These bound what one dataset's pods can make the node plugin hold.
const (
	maxConnections = 1024
	maxPeers       = 8
	// maxClosing is for listeners whose closing is blocked by what a peer has sent.
	maxClosing = 8
)

// Store is the node plugin's side, for one dataset. It reads neither a connection nor its journal, and closes nothing
// while it holds a lock.
type Store struct {
	listener *listener
	holder   *holder
	changed  func()

	offering sync.Mutex
	offers   map[string]offer // by directory
	// listeners counts those that are open or not yet closed.
	listeners atomic.Int64

	mu sync.Mutex
	// peers has false for one that is being closed.
	peers          map[*net.UnixConn]bool
	held           map[string]*held
	wanted, closed bool
}

type held struct {
	// Connection has no descriptors.
	Connection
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
func Listen(dir string, changed func()) (_ *Store, err error) {
	s := &Store{changed: changed, offers: map[string]offer{}, peers: map[*net.UnixConn]bool{}, held: map[string]*held{}}
	if s.holder, err = newHolder(); err != nil {
		return nil, err
	}
	if s.listener, err = s.listenIn(dir, isRoot); err != nil {
		close(s.holder.stop)
		return nil, err
	}
	return s, nil
}

func (s *Store) locked(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *Store) keep(peer *net.UnixConn, h *held) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || (len(s.held) >= maxConnections && s.held[h.ID] == nil) {
		s.holder.drop(h)
		return errors.New("too many connections")
	}
	s.drop(h.ID)
	h.agent, s.held[h.ID] = peer, h
	return nil
}

func (s *Store) drop(id string) {
	if h := s.held[id]; h != nil {
		if h.expiry != nil {
			h.expiry.Stop()
		}
		s.holder.drop(h)
		delete(s.held, id)
	}
}

// list sends copies, so that a peer that does not read holds up nobody else.
func (s *Store) list(peer *net.UnixConn) error {
	var all []*held
	s.locked(func() { all = slices.Collect(maps.Values(s.held)) })
	for _, h := range all {
		c, err := s.holder.get(h)
		if err == nil {
			err = send(peer, message{Verb: keep, Connection: c})
			c.close()
		}
		if err != nil && !errors.Is(err, errDropped) {
			return err
		}
	}
	return send(peer, message{Verb: end})
}

// lose gives the peer's connections their time to find another agent.
func (s *Store) lose(peer *net.UnixConn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.peers[peer] = false
	for id, h := range s.held {
		if h.agent != peer {
			continue
		}
		h.agent, h.expiry = nil, time.AfterFunc(relay.KeptFor(h.Timeout), func() {
			s.locked(func() {
				if s.held[id] == h {
					s.drop(id)
				}
			})
			s.changed()
		})
	}
}

// Paused implements ports.DescriptorStore. It measures the journals each time, since whoever has a copy can add to one.
func (s *Store) Paused(wanted bool) (devices []mount.Device) {
	var waiting []*held
	s.locked(func() {
		s.wanted = wanted
		waiting = slices.DeleteFunc(slices.Collect(maps.Values(s.held)), func(h *held) bool { return h.agent != nil })
	})
	var seen map[*held]condition
	if wanted && len(waiting) > 0 {
		seen = s.holder.inspect(waiting)
	}
	journals := map[string]int64{}
	for h, c := range seen {
		if !c.ended {
			journals[h.ID] = c.journalBytes
		}
	}
	excess := relay.ExcessJournals(journals)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, h := range waiting {
		switch {
		case s.held[h.ID] != h:
		case !wanted || seen[h].ended || slices.Contains(excess, h.ID):
			s.drop(h.ID)
		default:
			devices = append(devices, h.Device)
		}
	}
	return devices
}

// Close implements ports.DescriptorStore. The descriptors are closed soon after it returns.
func (s *Store) Close() {
	s.closeOffers()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	s.closed = true
	s.stopListening(s.listener)
	for peer, open := range s.peers {
		if open {
			_, _ = peer.CloseRead(), peer.CloseWrite() // which ends its serve
		}
	}
	for id := range s.held {
		s.drop(id)
	}
	close(s.holder.stop)
}
