package node

import (
	"context"
	"errors"
	"reflect"
	"time"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/health"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/ports"
)

const (
	// A client's death changes no mount table. Where its process can be watched, probes only look for a frozen one.
	probeInterval, blindProbeInterval = time.Second, 250 * time.Millisecond
	errorRetry                        = time.Second
)

// datasetLoop looks after one dataset on the node, in one goroutine.
type datasetLoop struct {
	*Service
	dir   dataset.Dir
	woken chan struct{}

	// These are guarded by Service.mu.
	spec       *nodemount.Spec
	status     *nodemount.Status
	cacheDirs  []cache.Dir
	lastStats  *cache.Stats
	waiters    int
	probeSince time.Time
	snapshot   *snapshot
	lastError  string
	passed     chan struct{} // closed after each pass

	tracker    *health.Tracker
	prober     ports.Prober
	clients    openClients
	views      viewMemory
	exitSignal *nodemount.ExitSignal
	cleaned    bool
	again      time.Duration
}

// snapshot is what the latest pass saw, for those who wait to publish.
type snapshot struct {
	at          time.Time
	spec        *nodemount.Spec
	observation health.Observation
	source      mount.Source
}

func newDatasetLoop(s *Service, dir dataset.Dir, last nodemount.Status) *datasetLoop {
	t := &datasetLoop{Service: s, dir: dir, woken: make(chan struct{}, 1), passed: make(chan struct{}), tracker: health.NewTracker(s.FrozenAfter, last)}
	t.prober = s.Mounts.NewProber(t.wake)
	return t
}

func (t *datasetLoop) wake() {
	select {
	case t.woken <- struct{}{}:
	default:
	}
}

// wakeAndProbe wakes the tender and has it probe afresh.
func (t *datasetLoop) wakeAndProbe() {
	t.mu.Lock()
	t.probeSince = time.Now()
	t.mu.Unlock()
	t.wake()
}

func (t *datasetLoop) run() {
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

func (t *datasetLoop) runAgain(after time.Duration) {
	if after > 0 && (t.again == 0 || after < t.again) {
		t.again = after
	}
}

func (t *datasetLoop) logOnce(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err == nil || t.lifetime.Err() != nil {
		t.lastError = ""
		return
	}
	if t.runAgain(errorRetry); err.Error() != t.lastError && !errors.Is(err, fault.ErrStale) {
		t.lastError = err.Error()
		t.log.Warn("cannot tend the dataset yet", "dataset", t.dir.Dataset.String(), "error", err)
	}
}

// pass reports whether the tender has ended.
func (t *datasetLoop) pass(ctx context.Context) (bool, error) {
	t.mu.Lock()
	spec, waiters, since := t.spec, t.waiters, t.probeSince
	t.mu.Unlock()
	published := t.ledgerCache.ofDataset(t.dir)
	switch {
	case spec != nil && spec.Released:
		report, err := t.release(ctx, *spec)
		if err != nil {
			return false, err
		}
		err = t.addCaches(ctx, *spec, nil, report)
		t.publishResult(spec, report, &snapshot{at: time.Now(), spec: spec})
		return false, err
	case spec == nil && waiters == 0 && len(published) == 0:
		return t.end(ctx)
	}
	return false, t.sync(ctx, spec, published, since)
}

// release keeps the directory if the last agent's report in it says that data is not stored, since that is all there is to
// tell of it. The controller then starts another pod.
func (t *datasetLoop) release(ctx context.Context, a nodemount.Spec) (*nodemount.Status, error) {
	report := &nodemount.Status{State: nodemount.Released}
	if !t.cleaned && !a.Discard {
		files, err := t.DatasetDirs.Read(ctx, t.dir, a.Pod.UID)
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
func (t *datasetLoop) end(ctx context.Context) (bool, error) {
	if !t.cleaned {
		if assigned, err := t.Cluster.HasNodeMount(ctx, t.dir.Dataset); err != nil || assigned {
			t.runAgain(errorRetry)
			return false, err
		}
		if err := t.clean(ctx); err != nil {
			return false, err
		}
	}
	if _, err := t.Agents.Workers(ctx, t.dir, nil, nil); err != nil {
		return false, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.spec != nil || t.waiters > 0 {
		return false, nil
	}
	delete(t.loops, t.dir)
	return true, nil
}

func (t *datasetLoop) clean(ctx context.Context) error {
	if t.cleaned {
		return nil
	}
	t.clients.drop()
	t.tracker, t.views, t.exitSignal = health.NewTracker(t.FrozenAfter, nodemount.Status{}), viewMemory{}, nil
	err := errors.Join(t.DatasetDirs.Remove(ctx, t.dir), t.ledgerCache.removeOrigins(t.dir.Dataset))
	t.cleaned = err == nil
	return err
}

// publishResult hands out the results of a pass. A report about a record that has gone meanwhile is dropped.
func (t *datasetLoop) publishResult(about *nodemount.Spec, report *nodemount.Status, seen *snapshot) {
	t.mu.Lock()
	changed := about != nil && t.spec != nil && !reflect.DeepEqual(t.status, report)
	if changed {
		t.status = report
	}
	t.snapshot = seen
	close(t.passed)
	t.passed = make(chan struct{})
	t.mu.Unlock()
	if changed {
		t.reported(t.dir.Dataset)
	}
}
