package node

import (
	"context"
	"errors"
	"reflect"
	"time"

	"github.com/sluice/sluice/domain/cache"
	"github.com/sluice/sluice/domain/health"
	"github.com/sluice/sluice/domain/mount"
	"github.com/sluice/sluice/ports"
)

const (
	// A client's death changes no mount table. Where its process can be watched, probes only look for a frozen one.
	probeInterval, blindProbeInterval = time.Second, 250 * time.Millisecond
	errorRetry                        = time.Second
)

// tender looks after one dataset on the node, in one goroutine.
type tender struct {
	*Service
	home  mount.Home
	woken chan struct{}

	// These are guarded by Service.mu.
	assignment  *mount.Assignment
	report      *mount.Report
	cacheDirs   []cache.Dir
	lastFigures *cache.Figures
	waiters     int
	askSince    time.Time
	outlook     *outlook
	lastError   string
	passed      chan struct{} // closed after each pass

	tracker  *health.Tracker
	prober   ports.Prober
	clients  heldClients
	views    viewMemory
	exitNote *mount.ExitNote
	cleaned  bool
	again    time.Duration
}

// outlook is what the latest pass saw, for those who wait to publish.
type outlook struct {
	at          time.Time
	assignment  *mount.Assignment
	observation health.Observation
	source      mount.Source
}

func newTender(s *Service, home mount.Home, last mount.Report) *tender {
	t := &tender{Service: s, home: home, woken: make(chan struct{}, 1), passed: make(chan struct{}), tracker: health.NewTracker(s.FrozenAfter, last)}
	t.prober = s.Mounts.NewProber(t.wake)
	return t
}

func (t *tender) wake() {
	select {
	case t.woken <- struct{}{}:
	default:
	}
}

// alert wakes the tender and has it probe afresh.
func (t *tender) alert() {
	t.mu.Lock()
	t.askSince = time.Now()
	t.mu.Unlock()
	t.wake()
}

func (t *tender) run() {
	defer t.clients.drop()
	var due <-chan time.Time
	for {
		select {
		case <-t.lifetime.Done():
			return
		case <-t.woken:
		case <-due:
		}
		t.again, due = 0, nil
		done, err := t.pass(t.lifetime)
		if t.logOnce(err); done {
			return
		}
		if t.again > 0 {
			due = time.After(t.again)
		}
	}
}

func (t *tender) runAgain(after time.Duration) {
	if after > 0 && (t.again == 0 || after < t.again) {
		t.again = after
	}
}

func (t *tender) logOnce(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err == nil || t.lifetime.Err() != nil {
		t.lastError = ""
		return
	}
	if t.runAgain(errorRetry); err.Error() != t.lastError && !errors.Is(err, ports.ErrStale) {
		t.lastError = err.Error()
		t.log.Warn("cannot tend the dataset yet", "dataset", t.home.Dataset.String(), "error", err)
	}
}

// pass reports whether the tender has ended.
func (t *tender) pass(ctx context.Context) (bool, error) {
	t.mu.Lock()
	assignment, waiters, since := t.assignment, t.waiters, t.askSince
	t.mu.Unlock()
	published := t.book.of(t.home)
	switch {
	case assignment != nil && assignment.Released:
		report, err := t.release(ctx, *assignment)
		if err != nil {
			return false, err
		}
		err = t.addCaches(ctx, *assignment, nil, report)
		t.conclude(assignment, report, &outlook{at: time.Now(), assignment: assignment})
		return false, err
	case assignment == nil && waiters == 0 && len(published) == 0:
		return t.end(ctx)
	}
	return false, t.tend(ctx, assignment, published, since)
}

// release keeps the directory if the last agent's report in it says that data is not stored, since that is all there is to
// tell of it. The controller then starts another pod.
func (t *tender) release(ctx context.Context, a mount.Assignment) (*mount.Report, error) {
	report := &mount.Report{State: mount.Released}
	if !t.cleaned && !a.Discard {
		files, err := t.Homes.Read(ctx, t.home, a.Pod.UID)
		if err != nil {
			return nil, err
		} else if files.Agent != nil && files.Agent.Unstored.Any() {
			report.Unstored = files.Agent.Unstored
			return report, nil
		}
	}
	return report, t.clean(ctx)
}

// end removes what a dataset with no record and no reader has left.
func (t *tender) end(ctx context.Context) (bool, error) {
	if !t.cleaned {
		if assigned, err := t.Cluster.Assigned(ctx, t.home.Dataset); err != nil || assigned {
			t.runAgain(errorRetry)
			return false, err
		}
		if err := t.clean(ctx); err != nil {
			return false, err
		}
	}
	if _, err := t.Agents.Workers(ctx, t.home, nil, nil); err != nil {
		return false, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.assignment != nil || t.waiters > 0 {
		return false, nil
	}
	delete(t.tenders, t.home)
	return true, nil
}

func (t *tender) clean(ctx context.Context) error {
	if t.cleaned {
		return nil
	}
	t.clients.drop()
	t.tracker, t.views, t.exitNote = health.NewTracker(t.FrozenAfter, mount.Report{}), viewMemory{}, nil
	err := errors.Join(t.Homes.Remove(ctx, t.home), t.book.forget(t.home.Dataset))
	t.cleaned = err == nil
	return err
}

// conclude hands out the results of a pass. A report about a record that has gone meanwhile is dropped.
func (t *tender) conclude(about *mount.Assignment, report *mount.Report, seen *outlook) {
	t.mu.Lock()
	changed := about != nil && t.assignment != nil && !reflect.DeepEqual(t.report, report)
	if changed {
		t.report = report
	}
	t.outlook = seen
	close(t.passed)
	t.passed = make(chan struct{})
	t.mu.Unlock()
	if changed {
		t.reported(t.home.Dataset)
	}
}
