package gateway

import (
	"slices"
	"strings"
)

// deletes tells the deletions that a user has asked for from one that the relay causes to empty a client's cache.
type deletes struct {
	discards int
	wanted   []string
}

// Removing lets the client delete what is at or below path, until done is called.
func (g *Gateway) Removing(path string) (done func()) {
	key := g.spec.Key(path)
	return g.during(func(d *deletes) { d.wanted = append(d.wanted, key) }, func(d *deletes) {
		i := slices.Index(d.wanted, key)
		d.wanted = slices.Delete(d.wanted, i, i+1)
	})
}

// Discarding lets the client delete nothing else, until done is called.
func (g *Gateway) Discarding() (done func()) {
	return g.during(func(d *deletes) { d.discards++ }, func(d *deletes) { d.discards-- })
}

func (g *Gateway) during(begin, end func(*deletes)) func() {
	locked := func(change func(*deletes)) {
		g.mu.Lock()
		defer g.mu.Unlock()
		change(&g.deletes)
	}
	locked(begin)
	return func() { locked(end) }
}

func (d deletes) allow(key string) bool {
	return d.discards == 0 ||
		slices.ContainsFunc(d.wanted, func(wanted string) bool { return strings.HasPrefix(key+"/", wanted+"/") })
}
