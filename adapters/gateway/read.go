package gateway

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	rules "github.com/sluice/sluice/domain/datapath/gateway"
)

// ErrDeclined means that the client has to make the read in its own way, and so gets the store's own answer.
var ErrDeclined = errors.New("the gateway cannot read the object in pieces")

// reader reads a pinned object in pieces. It is guarded by memory.mu.
type reader struct {
	runs rules.Runs
	// pieces are sorted, and are of the version that has followed that many commits.
	pieces  []*piece
	commits int
	// header is that of the latest answer.
	header  http.Header
	stopped bool
	// expected has the reads that the relay has passed to the client, and changed is closed for the next, if anyone
	// waits.
	expected []rules.Span
	changed  chan struct{}
}

// stop declines all further reads.
func (r *reader) stop() {
	memory.mu.Lock()
	defer memory.mu.Unlock()
	r.stopped = true
	r.dropAll()
	r.wake()
}

func (r *reader) wake() {
	if r.changed != nil {
		close(r.changed)
		r.changed = nil
	}
}

func (r *reader) dropAll() {
	for len(r.pieces) > 0 {
		memory.drop(r.pieces[0])
	}
}

// ReadAt fills into from the pinned object, which has that size. If it fails because the object has changed, the pin
// says so. Any error but ErrDeclined is that of ctx, or a store that has failed for the whole timeout.
func (p *Pin) ReadAt(ctx context.Context, into []byte, offset, size int64) error {
	return p.readAt(ctx, into, offset, size, p.reader.runs.Read)
}

// lookAhead returns how much to fetch beyond a read. It is called with memory.mu held.
type lookAhead func(rules.Span) int64

func (p *Pin) readAt(ctx context.Context, into []byte, offset, size int64, look lookAhead) (err error) {
	defer p.wait()()
	read := rules.Span{Start: offset, End: offset + int64(len(into))}
	needed := p.plan(read, size, look)
	if needed == nil {
		return ErrDeclined
	}
	missing := len(into)
	for _, piece := range needed {
		given := 0
		if err == nil {
			err = piece.await(ctx)
		}
		if from := max(read.Start, piece.Start); err == nil {
			given = copy(into[from-read.Start:], piece.bytes()[from-piece.Start:])
		}
		memory.used(piece, given)
		missing -= given
	}
	if err == nil && missing != 0 {
		err = ErrDeclined
	}
	if errors.Is(err, ErrDeclined) {
		p.reader.stop()
	}
	return err
}

// plan starts the requests that are missing, and returns the pieces of the read. Each needs a call of memory.used.
func (p *Pin) plan(read rules.Span, size int64, look lookAhead) (needed []*piece) {
	state, blocks, now := p.Edit(nil), p.g.shares(), time.Now()
	memory.mu.Lock()
	defer memory.mu.Unlock()
	r := &p.reader
	if r.stopped || !state.Stored() {
		return nil
	} else if r.commits != state.Commits {
		r.dropAll()
		r.commits = state.Commits
	}
	ahead := min(look(read), memory.share(r, now))
	held := make([]rules.Span, len(r.pieces))
	for i, piece := range r.pieces {
		held[i] = piece.Span
		if piece.Overlaps(rules.Span{Start: read.Start, End: read.End + ahead}) {
			piece.wanted = now
		}
		if piece.Overlaps(read) {
			piece.users++ // before the search for room
			needed = append(needed, piece)
		}
	}
	for _, span := range rules.Pieces(read, ahead, size, held, blocks) {
		if !memory.makeRoom(span.Len(), span.Start < read.End, now) {
			break
		}
		piece := memory.add(r, span, now)
		if span.Overlaps(read) {
			piece.users++
			needed = append(needed, piece)
		}
		ctx, cancel := context.WithCancel(p.g.life)
		piece.cancel = cancel
		go func() {
			header, err := p.fetch(ctx, piece.bytes(), span, size)
			memory.fetched(piece, header, err)
		}()
	}
	return needed
}

func (r *reader) insert(p *piece) {
	i, _ := slices.BinarySearchFunc(r.pieces, p.Start, func(p *piece, start int64) int { return int(p.Start - start) })
	r.pieces = slices.Insert(r.pieces, i, p)
}
