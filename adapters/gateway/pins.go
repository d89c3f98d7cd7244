package gateway

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	rules "github.com/sluice/sluice/domain/datapath/gateway"
)

// Pin is shared by the relay, which opens and stores the file, and the gateway, which sees its object.
type Pin struct {
	g       *Gateway
	key     string
	state   rules.Pin
	uploads map[*call]context.CancelFunc
	// waits counts the client's waits for the store's object, and waitedAt is when one last ended, in Unix nanoseconds.
	waits    atomic.Int32
	waitedAt atomic.Int64
	reader   reader
	// asking keeps the pieces of one object from each asking for its version.
	asking sync.Mutex
}

// Pin holds the client to a version of the file at path, until Release.
func (g *Gateway) Pin(path string, state rules.Pin) *Pin {
	p := &Pin{g: g, key: g.spec.Key(path), state: state}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.pins[p.key] = p
	return p
}

// Edit changes the pin's state, and returns it. Change may be nil.
func (p *Pin) Edit(change func(*rules.Pin)) rules.Pin {
	p.g.mu.Lock()
	defer p.g.mu.Unlock()
	if change != nil {
		change(&p.state)
	}
	if p.state.Refuses() {
		for _, cancel := range p.uploads {
			cancel()
		}
	}
	return p.state
}

// Release returns the last state.
func (p *Pin) Release() rules.Pin {
	p.reader.stop()
	p.g.mu.Lock()
	defer p.g.mu.Unlock()
	if p.g.pins[p.key] == p {
		delete(p.g.pins, p.key)
	}
	return p.state
}

// IdleFor reports whether the client has not waited for the object within the span.
func (p *Pin) IdleFor(span time.Duration) bool {
	return p.waits.Load() == 0 && time.Since(time.Unix(0, p.waitedAt.Load())) >= span
}

// wait takes nil too.
func (p *Pin) wait() (done func()) {
	if p == nil {
		return func() {}
	}
	p.waits.Add(1)
	return func() {
		p.waitedAt.Store(time.Now().UnixNano())
		p.waits.Add(-1)
	}
}

// pinnedBody is the body of an answer about a pinned object.
type pinnedBody struct {
	io.ReadCloser
	pin *Pin
}

func (b pinnedBody) Read(into []byte) (int, error) {
	defer b.pin.wait()()
	return b.ReadCloser.Read(into)
}

// StrayCommits counts the uploads of objects that have no pin. A client may spell an odd name in its own way.
func (g *Gateway) StrayCommits() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.strayCommits
}

// requestPins is the pins that a request concerns, as they were when it began.
type requestPins struct {
	// read is that of the object that it reads or copies, and written that of the one that it writes.
	read, written *Pin
	commits       int
	id            *call
}

// begin adds the pins' conditions to the request, or refuses it.
func (g *Gateway) begin(c *call, cancel context.CancelFunc) (requestPins, *http.Response) {
	g.mu.Lock()
	defer g.mu.Unlock()
	h, own, condition := requestPins{id: c}, g.pins[c.Key], "If-Match"
	switch c.Action {
	case rules.Head, rules.Get:
		h.read = own
	case rules.Commit, rules.Upload:
		h.read, h.written, condition = g.pins[c.Source], own, c.scheme.header("Copy-Source-If-Match")
	case rules.Delete:
		if !g.deletes.allow(c.Key) || (own != nil && own.state.Storing) {
			return h, givenUp(rules.Dropped)
		}
	default:
	}
	if h.written != nil && own.state.Refuses() {
		return h, givenUp(own.state.Failure)
	}
	if h.read != nil {
		h.commits = h.read.state.Commits
		if c.Action != rules.Head && h.read.state.Changed {
			return h, changedObject()
		} else if etag := h.read.state.IfMatch(); c.Action != rules.Head && etag != "" {
			c.header.Set(condition, `"`+etag+`"`)
		}
	}
	if h.written != nil {
		if own.uploads == nil {
			own.uploads = map[*call]context.CancelFunc{}
		}
		own.uploads[c] = cancel
		if c.Action == rules.Commit {
			own.state.Commit()
		}
	}
	return h, nil
}

// finish tells the pins what the store has answered, and reports whether the client has read another version.
func (g *Gateway) finish(c call, h requestPins, out outcome) (changed bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	status := out.status()
	succeeded := status/100 == 2
	g.trackUpload(c, out, succeeded)
	if p := h.written; p != nil {
		delete(p.uploads, h.id)
		if out.failure != nil && !p.state.Refuses() {
			p.state.Failure = out.failure
		}
		if c.Action == rules.Commit && succeeded {
			p.state.Committed(rules.ParseETag(cmp.Or(out.result.ETag, out.response.Header.Get("Etag"))), true)
		} else if c.Action == rules.Commit {
			p.state.Committed("", false)
		}
	} else if c.Action == rules.Commit && succeeded {
		g.strayCommits++
	}
	switch {
	case h.read == nil:
	case status == http.StatusNotFound, status == http.StatusPreconditionFailed:
		h.read.state.Saw(rules.Version{}, false, h.commits)
	case c.Action.Writes():
	case succeeded:
		return !h.read.state.Saw(versionOf(out.response, c.scheme), true, h.commits) && c.Action == rules.Get
	case status == http.StatusRequestedRangeNotSatisfiable && h.read.state.Shrunk(c.header.Get("Range")):
		h.read.state.Saw(rules.Version{}, false, h.commits)
	}
	return false
}

func versionOf(r *http.Response, kind scheme) rules.Version {
	v := rules.Version{ETag: rules.ParseETag(r.Header.Get("Etag")), Size: r.ContentLength}
	if _, total, ranged := strings.Cut(r.Header.Get("Content-Range"), "/"); ranged {
		var err error
		if v.Size, err = strconv.ParseInt(total, 10, 64); err != nil {
			v.Size = rules.UnknownSize
		}
	}
	if modified, err := http.ParseTime(r.Header.Get("Last-Modified")); err == nil {
		v.Modified = modified.Unix()
	}
	seconds, _, _ := strings.Cut(r.Header.Get(kind.header("Meta-Mtime")), ".")
	v.MTime, _ = strconv.ParseInt(seconds, 10, 64) // 0 for an object that has none
	return v
}
