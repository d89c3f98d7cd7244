package gateway

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"time"

	rules "github.com/sluice/sluice/domain/datapath/gateway"
)

// rclone asks for far more than its reader needs, and takes all that fits its buffers and its socket's. So on a
// read-only mount the relay says what the kernel has asked for, and an answer goes no further than that makes
// worthwhile.

// clientBuffer is how much rclone reads at a time, before it uses any of it.
const clientBuffer = rules.BlockSize

// Expect notes a read that the client is about to get, until done is called.
func (p *Pin) Expect(offset, length int64) (done func()) {
	r, read := &p.reader, rules.Span{Start: offset, End: offset + length}
	if !p.g.readOnly {
		return func() {}
	}
	memory.mu.Lock()
	defer memory.mu.Unlock()
	r.runs.Read(read)
	r.expected = append(r.expected, read)
	r.wake()
	return func() {
		memory.mu.Lock()
		defer memory.mu.Unlock()
		i := slices.Index(r.expected, read)
		r.expected = slices.Delete(r.expected, i, i+1)
	}
}

// inPieces answers a client's read of a pinned object, or returns nil to have it passed on.
func (g *Gateway) inPieces(ctx context.Context, c call) *http.Response {
	shares := g.shares()
	if c.Action != rules.Get || (!g.spec.InPieces && !shares) {
		return nil
	}
	g.mu.Lock()
	p := g.pins[c.Key]
	g.mu.Unlock()
	if p == nil {
		return nil
	}
	size := p.Edit(nil).Version.Size
	span, plain := rules.ParseRange(c.header.Get("Range"), size)
	if !plain || (size <= rules.BlockSize && !shares) {
		return nil
	}
	body := &piecesBody{ctx: ctx, pin: p, left: span, size: size}
	first := make([]byte, 1)
	if _, err := body.Read(first); err != nil {
		if failure, failed := errors.AsType[*rules.Failure](err); failed {
			return givenUp(failure)
		}
		return nil
	}
	body.first, body.begun = first, true
	memory.mu.Lock()
	header := p.reader.header.Clone()
	memory.mu.Unlock()
	if header == nil { // the file was closed meanwhile
		return nil
	}
	response := &http.Response{StatusCode: http.StatusOK, Header: header, ContentLength: span.Len(), Body: body}
	header.Set("Content-Length", strconv.FormatInt(span.Len(), 10))
	header.Del("Content-Range")
	if c.header.Get("Range") != "" {
		response.StatusCode = http.StatusPartialContent
		header.Set("Content-Range", span.ContentRange(size))
	}
	return response
}

// piecesBody is the body of such an answer. If it breaks off, the client asks again.
type piecesBody struct {
	ctx  context.Context
	pin  *Pin
	left rules.Span
	size int64
	// first was read for the answer's header, and has yet to be given.
	first []byte
	begun bool
}

func (b *piecesBody) Read(into []byte) (int, error) {
	if b.begun && len(b.first) == 0 && b.left.Len() > 0 {
		if err := b.awaitDemand(); err != nil {
			return 0, err
		}
	}
	given := copy(into, b.first)
	b.first = b.first[given:]
	into = into[given:][:min(int64(len(into)-given), b.left.Len())]
	if len(into) > 0 {
		if err := b.pin.readAt(b.ctx, into, b.left.Start, b.size, b.look); err != nil {
			return 0, err
		}
		b.left.Start += int64(len(into))
	} else if given == 0 {
		return 0, io.EOF
	}
	return given + len(into), nil
}

func (*piecesBody) Close() error { return nil }

// look returns how far to read ahead. On a writable mount the client also reads by itself, so its pace has to do.
func (b *piecesBody) look(read rules.Span) int64 {
	runs := &b.pin.reader.runs
	if !b.pin.g.readOnly {
		return max(runs.Read(read), 2*clientBuffer)
	}
	return max(runs.Wanted(read.Start)-read.End, 0) + clientBuffer
}

// heldAtMost is how long a read may wait for the client while one of its answers is held back, which it may need after
// all.
const heldAtMost = 500 * time.Millisecond

// awaitDemand returns once the answer may go on.
func (b *piecesBody) awaitDemand() error {
	r, at := &b.pin.reader, b.left.Start
	for overdue := false; ; {
		memory.mu.Lock()
		wanted := r.runs.Wanted(at-clientBuffer) > at-clientBuffer ||
			slices.ContainsFunc(r.expected, func(read rules.Span) bool {
				return overdue || (read.End > at-clientBuffer && read.Start < at+2*clientBuffer)
			})
		if wanted || r.stopped || !b.pin.g.readOnly {
			memory.mu.Unlock()
			return nil
		} else if r.changed == nil {
			r.changed = make(chan struct{})
		}
		changed := r.changed
		memory.mu.Unlock()
		select {
		case <-changed:
			overdue = false
		case <-time.After(heldAtMost):
			overdue = true
		case <-b.ctx.Done():
			return b.ctx.Err()
		}
	}
}
