package relay

import (
	"github.com/sluice/sluice/adapters/gateway"
	store "github.com/sluice/sluice/domain/datapath/gateway"
	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// pinned is a file's pin, which lasts while the client has the file open or works on it. Its methods take nil, which
// is what a mount with no gateway has.
type pinned struct {
	pin   *gateway.Pin
	users int
}

func (p *pinned) edit(change func(*store.Pin)) store.Pin {
	if p == nil {
		return store.Pin{}
	}
	return p.pin.Edit(change)
}

func (s *session) pinOf(n *rules.Node) *pinned {
	return get(s.Relay, func() *pinned { return s.pins[n] })
}

// pin must come before the client opens the file, and each call needs an unpin.
func (s *session) pin(n *rules.Node) *pinned {
	if s.Gateway == nil || n.Type != rules.Regular {
		return nil
	}
	s.pinning.Lock()
	defer s.pinning.Unlock()
	p := s.pinOf(n)
	if p == nil {
		name, trusted := s.path(n), true
		var cached rules.Cached
		if s.Rclone != nil {
			cached = s.Rclone.Cached(name)
			cached.Listed = s.Gateway.Listed(name)
		}
		var state store.Pin
		s.edit(func() { trusted, state = n.Trusts(cached), n.Pin() })
		if !trusted {
			s.Rclone.Drop(name)
		}
		state.Replacing = state.Replacing || cached.Dirty // the store has yet to get it
		p = &pinned{pin: s.Gateway.Pin(name, state)}
	}
	s.edit(func() { p.users++; s.pins[n] = p })
	return p
}

func (s *session) unpin(n *rules.Node) {
	if s.Gateway == nil || n.Type != rules.Regular {
		return
	}
	s.pinning.Lock()
	defer s.pinning.Unlock()
	var last *pinned
	s.edit(func() {
		if p := s.pins[n]; p != nil {
			p.users--
			if p.users == 0 {
				last = s.takePin(n)
			}
		}
	})
	if last != nil {
		s.unpinned(n, last)
	}
}

// takePin is called on the tables, which must at no moment lack the version, since they may be saved.
func (r *Relay) takePin(n *rules.Node) *pinned {
	p := r.pins[n]
	delete(r.pins, n)
	n.Unpinned(p.edit(nil))
	return p
}

func (r *Relay) unpinned(n *rules.Node, p *pinned) {
	state := p.pin.Release()
	var name string
	var tag rules.Tag
	r.edit(func() {
		n.Unpinned(state)
		if !n.Dirty() && !n.Outdated && !state.Replacing && n.State == rules.Current {
			name, tag = n.Path(), rules.Tag{ETag: n.Version.ETag, Stamp: n.Stamp}
		}
	})
	if r.Rclone != nil && tag.ETag != "" {
		r.Rclone.Tag(name, tag)
	}
}
