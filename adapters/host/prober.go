package host

import (
	"errors"
	"os"
	"sync"
	"time"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/health"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/ports"
)

// answerWait is how long Ask waits for the probes that it has sent.
const answerWait = 50 * time.Millisecond

type prober struct {
	mounts *Mounts
	late   func()

	mu      sync.Mutex
	probes  map[probeKey]*probe
	waiting bool
}

type probeKey struct {
	id     int
	device mount.Device
	point  string
}

type probe struct {
	answer     health.ProbeResult
	answeredAt time.Time
	sentAt     time.Time // zero unless a probe is under way
}

// NewProber returns a prober for one dataset.
func (m *Mounts) NewProber(late func()) ports.Prober { return &prober{mounts: m, late: late} }

func (p *prober) Probe(mounts mount.Table, since time.Time, interval time.Duration) []health.ProbeResult {
	answered, sent := make(chan struct{}, len(mounts)), 0
	probes, inOrder := map[probeKey]*probe{}, make([]*probe, len(mounts))
	p.mu.Lock()
	full := len(mounts) > 0 && p.leftBehind(mounts) >= health.MaxBlockedCalls
	for i, e := range mounts {
		key := probeKey{e.ID, e.Device, e.Point}
		state := p.probes[key]
		// The kernel hands a freed mount's ID and device to the next, so "disconnected" is never taken on trust.
		if state == nil || state.answer.Disconnected {
			state = &probe{}
		}
		probes[key], inOrder[i] = state, state
		due := state.answer.Sent.Before(since) || time.Since(state.answeredAt) >= interval
		if state.sentAt.IsZero() && due && (!full || !state.answeredAt.IsZero()) {
			state.sentAt, sent = time.Now(), sent+1
			p.mounts.probes.add(dataset.RootOf(e.Point), 1)
			go p.send(e, state, answered)
		}
	}
	p.probes, p.waiting = probes, true
	p.mu.Unlock()

	for limit := time.After(answerWait); sent > 0; sent-- {
		select {
		case <-answered:
		case <-limit:
			sent = 0
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.waiting = false
	answers := make([]health.ProbeResult, len(mounts))
	for i, state := range inOrder {
		answers[i] = state.answer
		answers[i].TooManyBlocked = full
		if !state.sentAt.IsZero() {
			answers[i].Pending = time.Since(state.sentAt)
		}
	}
	return answers
}

// leftBehind counts the dataset's abandoned calls, and its probes of mounts that have gone, also an earlier prober's.
func (p *prober) leftBehind(mounts mount.Table) int {
	root := dataset.RootOf(mounts[0].Point)
	count := p.mounts.abandoned.of(root) + p.mounts.probes.of(root)
	for _, e := range mounts {
		if state := p.probes[probeKey{e.ID, e.Device, e.Point}]; state != nil && !state.sentAt.IsZero() {
			count--
		}
	}
	return count
}

// send may block for good. Nothing waits for it beyond answerWait, and no second probe follows it meanwhile.
func (p *prober) send(e mount.Entry, state *probe, answered chan<- struct{}) {
	reached := false
	err := at(linux.Open, e.Point, e.ID, func(spot linux.MountPoint) error {
		reached = true
		return spot.Probe()
	})
	p.mu.Lock()
	// A mount that has moved gets no answer; that change brings another pass.
	if reached || linux.Disconnected(err) {
		state.answer = health.ProbeResult{Sent: state.sentAt, Disconnected: linux.Disconnected(err)}
		state.answeredAt = time.Now()
		if pathErr, ok := errors.AsType[*os.PathError](err); ok && !state.answer.Disconnected {
			state.answer.Error = pathErr.Err.Error()
		}
	}
	state.sentAt = time.Time{}
	p.mounts.probes.add(dataset.RootOf(e.Point), -1)
	late := !p.waiting
	p.mu.Unlock()
	answered <- struct{}{}
	if late {
		p.late()
	}
}
