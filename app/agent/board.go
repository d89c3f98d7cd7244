package agent

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	rules "github.com/sluice/sluice/domain/datapath/agent"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/ports"
)

const (
	statusEvery = time.Second
	drainPoll   = 250 * time.Millisecond
)

// board holds the status of every mount that exists, wanted or not. It outlasts the supervision, which ends with the
// signal to stop.
type board struct {
	mu        sync.Mutex
	entries   map[rules.AttemptID]*entry
	inherited rules.Inheritance
}

type entry struct {
	mount  client.Mount
	status client.Status
	known  bool
	// frozen is true if its client has just been killed for that.
	frozen bool
	// offers holds the latest mount whose keys are for the same bucket.
	offers chan client.Mount
}

func (b *board) inherit(left client.Unstored, kept bool, now time.Time) {
	b.entries, b.inherited = map[rules.AttemptID]*entry{}, rules.Inheritance{Left: left, Kept: kept, Since: now}
}

func (b *board) edit(id rules.AttemptID, change func(*entry)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if e := b.entries[id]; e != nil {
		change(e)
	}
}

func (b *board) offerKeys(plan client.Plan) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, e := range b.entries {
		for _, mount := range plan.Mounts {
			if mount.HasKeysFor(e.mount) {
				select {
				case <-e.offers:
				default:
				}
				e.offers <- mount
			}
		}
	}
}

// sum adds up the mounts. Ready is true if all of the plan's serve, since one that fails may hold what was inherited.
func (b *board) sum(ready bool, now time.Time) (sum client.Status) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, id := range slices.Sorted(maps.Keys(b.entries)) {
		e := b.entries[id]
		sum.Unstored, sum.Busy, ready = sum.Unstored.Plus(e.status.Unstored), sum.Busy || e.status.Busy, ready && e.known
		sum.Warnings = client.Warn(sum.Warnings, slices.Concat(e.mount.Warnings(), e.status.Warnings)...)
	}
	return b.inherited.Add(sum, ready, now)
}

// watch keeps the mount on the board, until the function that it returns is called.
func (s *session) watch(running context.Context, attempt rules.Attempt, mount ports.ClientMount) (unwatch func()) {
	s.board.mu.Lock()
	s.board.entries[attempt.ID] = &entry{mount: attempt.Mount, offers: make(chan client.Mount, 1)}
	s.board.mu.Unlock()
	life, end := context.WithCancel(context.WithoutCancel(running))
	var watching sync.WaitGroup
	watching.Go(func() {
		for life.Err() == nil {
			s.askStatus(running, life, attempt, mount)
			select {
			case <-life.Done():
			case <-mount.Wrote():
			case <-time.After(statusEvery):
			}
		}
	})
	return func() {
		end()
		watching.Wait()
		s.board.mu.Lock()
		delete(s.board.entries, attempt.ID)
		s.board.mu.Unlock()
		s.send(running, func() rules.Steps { return rules.Steps{} }) // for the report
	}
}

func (s *session) askStatus(running, life context.Context, attempt rules.Attempt, mount ports.ClientMount) client.Status {
	status, changed := mount.Status(life), false
	s.board.edit(attempt.ID, func(e *entry) {
		changed, e.status, e.known = !e.known || !reflect.DeepEqual(e.status, status), status, true
	})
	if changed {
		s.send(running, func() rules.Steps { return s.supervision.Troubled(attempt.ID, status.Trouble) })
	}
	return status
}

// awaitStored has no limit: kubelet sets one, and what is left then stands in the report.
func (s *session) awaitStored(running context.Context, attempt rules.Attempt, mount ports.ClientMount, exited <-chan struct{}) {
	for told := false; ; told = true {
		unstored := s.askStatus(running, context.WithoutCancel(running), attempt, mount).Unstored
		if !unstored.Any() {
			return
		} else if !told {
			s.Log.Warn("waiting for written data to be uploaded; to kill this container can lose it", "mount", attempt.Mount.Name, "amount", unstored.Amount())
		}
		select {
		case <-exited:
			return
		case <-time.After(drainPoll):
		}
	}
}
