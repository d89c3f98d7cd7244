package gateway

import (
	"context"
	"math/bits"
	"net/http"
	"slices"
	"sync"
	"time"

	rules "github.com/sluice/sluice/domain/datapath/gateway"
)

// piece is one request's part of an object, from when it is asked for until it has been read.
type piece struct {
	rules.Span
	buffer *[]byte
	// err is set before done is closed.
	done chan struct{}
	err  error

	// These are guarded by memory.mu. Reader is nil once the piece is dropped.
	reader *reader
	cancel context.CancelFunc
	// users counts the reads that wait for it.
	users    int
	fetching bool
	given    int64
	wanted   time.Time
}

func (p *piece) bytes() []byte { return (*p.buffer)[:p.Len()] }

func (p *piece) await(ctx context.Context) error {
	select {
	case <-p.done:
		return p.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// pieceMemory holds the pieces of all gateways, since they share the container's memory limit.
type pieceMemory struct {
	mu           sync.Mutex
	pieces       []*piece
	held, budget int64
}

var memory = pieceMemory{budget: rules.AheadBudget(0)}

// FitMemory bounds what all gateways read ahead, by the container's memory limit.
func FitMemory(limit int64) {
	memory.mu.Lock()
	defer memory.mu.Unlock()
	memory.budget = rules.AheadBudget(limit)
}

// idleAfter is when a piece no longer counts as being about to be read.
const idleAfter = time.Second

// share returns the reader's part of the budget.
func (m *pieceMemory) share(own *reader, now time.Time) int64 {
	readers := int64(1)
	for _, p := range m.pieces {
		if r := p.reader; r != own && p == r.pieces[len(r.pieces)-1] && now.Sub(p.wanted) < idleAfter {
			readers++
		}
	}
	return m.budget / readers
}

// makeRoom drops the pieces that were wanted longest ago. For one that a read waits for, it always reports true.
func (m *pieceMemory) makeRoom(size int64, awaited bool, now time.Time) bool {
	for m.held+size > m.budget+rules.LargePiece {
		var oldest *piece
		for _, p := range m.pieces {
			if p.users == 0 && (oldest == nil || !p.wanted.After(oldest.wanted)) {
				oldest = p
			}
		}
		if oldest == nil || (!awaited && now.Sub(oldest.wanted) < idleAfter) {
			return awaited
		}
		oldest.reader.runs.Restart()
		m.drop(oldest)
	}
	return true
}

func (m *pieceMemory) add(r *reader, span rules.Span, now time.Time) *piece {
	p := &piece{
		Span: span, buffer: TakeBuffer(span.Len()), done: make(chan struct{}), reader: r, fetching: true, wanted: now,
	}
	m.pieces, m.held = append(m.pieces, p), m.held+span.Len()
	r.insert(p)
	return p
}

func (m *pieceMemory) drop(p *piece) {
	if r := p.reader; r != nil {
		isIt := func(other *piece) bool { return other == p }
		r.pieces, m.pieces = slices.DeleteFunc(r.pieces, isIt), slices.DeleteFunc(m.pieces, isIt)
		p.reader, m.held = nil, m.held-p.Len()
		p.cancel()
	}
	if p.users == 0 && !p.fetching && p.buffer != nil {
		ReturnBuffer(p.buffer)
		p.buffer = nil
	}
}

// fetched drops a piece that has failed, so that only the reads which wait for it now get its error.
func (m *pieceMemory) fetched(p *piece, header http.Header, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	p.err, p.fetching = err, false
	if err != nil || p.reader == nil {
		m.drop(p)
	} else {
		p.reader.header = header
	}
	close(p.done)
}

// used ends a read's use of the piece.
func (m *pieceMemory) used(p *piece, given int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	p.users, p.given = p.users-1, p.given+int64(given)
	if p.reader == nil || (p.given >= p.Len() && p.users == 0) {
		m.drop(p)
	}
}

// bySize has a pool for each power of two.
var bySize [bits.UintSize]sync.Pool

// TakeBuffer returns one of at least that size, which is not 0.
func TakeBuffer(size int64) *[]byte {
	class := bits.Len64(uint64(size - 1))
	if buffer, kept := bySize[class].Get().(*[]byte); kept {
		return buffer
	}
	return new(make([]byte, 1<<class))
}

// ReturnBuffer lets TakeBuffer give it out again.
func ReturnBuffer(buffer *[]byte) { bySize[bits.Len(uint(len(*buffer)-1))].Put(buffer) }
