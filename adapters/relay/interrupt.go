package relay

import (
	"syscall"
	"time"

	store "github.com/sluice/sluice/domain/datapath/gateway"
	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// interrupt lets the process go if its call makes no progress. Once the relay has read a request, not even SIGKILL
// ends the wait for its answer.
func (r *Relay) interrupt(unique uint64) {
	var q *request
	r.edit(func() {
		if found := r.requests[unique]; found != nil && !found.signalled {
			q, found.signalled = found, true
			r.saveSignal(q)
		}
	})
	if q == nil {
		return
	}
	close(q.interrupted)
	// Many programs take a close that ends with EINTR for one that has succeeded.
	errno, closing := syscall.EINTR, q.opcode == opFlush
	var handle uint64
	if closing {
		errno, handle = syscall.EIO, *q.argument()
	}
	go func() {
		timeout := rules.InterruptAfter(closing)
		r.Progressed(timeout) // some progress shows only between two looks
		for progress := true; progress; {
			select {
			case <-q.ctx.Done():
				return
			case <-time.After(timeout):
			}
			progress = r.Progressed(timeout) && get(r, func() bool { return r.client != nil && r.client.open })
		}
		if closing {
			r.abandon(handle)
		}
		r.answer(q, errno, nil)
		q.cancel()
	}()
}

// abandon ends the upload of a file whose close is about to fail.
func (r *Relay) abandon(handle uint64) {
	var p *pinned
	r.edit(func() {
		if h := r.table.Handle(handle); h != nil && h.Dirty() && h.Node.Dirty() {
			h.Node.Fail(rules.Lost)
			p = r.pins[h.Node]
		}
	})
	p.edit(func(pin *store.Pin) { pin.Failure = store.Dropped })
}
