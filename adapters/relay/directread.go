package relay

import (
	"github.com/sluice/sluice/adapters/gateway"
	store "github.com/sluice/sluice/domain/datapath/gateway"
	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// readTier answers a read from a file that rclone's cache has whole, and reports false to leave it to the client.
func (s *session) readTier(offset, length int64) bool {
	if !s.Spec.Reads.FromTier {
		return false
	}
	n, name, held := s.node, s.path(s.node), gateway.TakeBuffer(length)
	defer gateway.ReturnBuffer(held)
	body := (*held)[:length]
	tag, read := s.Rclone.ReadCached(name, body, offset)
	if !read || !s.adopts(n, tag, s.Gateway.Listed(name)) {
		return false
	}
	s.replyRead(body)
	return true
}

func (s *session) adopts(n *rules.Node, tag rules.Tag, listed store.Version) (adopts bool) {
	s.pinning.Lock() // or a new pin could miss the version
	defer s.pinning.Unlock()
	s.edit(func() {
		if s.pins[n] == nil {
			adopts = n.Adopts(tag, listed)
			return
		}
		s.pins[n].edit(func(pin *store.Pin) {
			adopts = !pin.Changed && !n.Outdated && tag.Serves(pin.Version, pin.Served, listed)
			pin.Served = pin.Served || adopts
		})
	})
	return adopts
}

// readStore answers a read through the gateway, which knows from the kernel's own reads how much to fetch. The error is
// gateway.ErrDeclined to leave it to the client.
func (s *session) readStore(offset, length int64) error {
	n := s.node
	var p *pinned
	var size int64
	s.edit(func() {
		if s.Spec.Reads.FromStore && n.OnlyRead() && !n.Dirty() && rules.PlainName(n.Path()) {
			p, size = s.pins[n], n.Stamp.Size
		}
	})
	if p == nil {
		return gateway.ErrDeclined
	}
	held := gateway.TakeBuffer(length)
	defer gateway.ReturnBuffer(held)
	body := (*held)[:length]
	err := p.pin.ReadAt(s.ctx, body, offset, size)
	if changed := s.served(err); changed != nil {
		return changed
	} else if err == nil {
		s.replyRead(body)
	}
	return err
}
