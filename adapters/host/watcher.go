package host

import (
	"errors"
	"path"
	"sync"

	"github.com/fsnotify/fsnotify"

	"github.com/sluice/sluice/domain/dataset"
)

// watcher tells datasets of changes in the directories that they watch.
type watcher struct {
	events *fsnotify.Watcher

	mu      sync.Mutex
	watches map[string]watch // by directory
}

// A watch belongs to a dataset, and is for its FUSE pod or for its workers.
type watch struct {
	dataset dataset.Dir
	workers bool
	changed func()
}

func newWatcher() (*watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{events: events, watches: map[string]watch{}}
	go w.dispatch()
	return w, nil
}

// Close ends the watches.
func (w *watcher) Close() error { return w.events.Close() }

func (w *watcher) dispatch() {
	for {
		var event fsnotify.Event
		var lost, open bool
		select {
		case event, open = <-w.events.Events:
		case _, open = <-w.events.Errors:
			lost = true
		}
		if !open {
			return
		}
		var calls []func()
		w.mu.Lock()
		for dir, watch := range w.watches {
			if lost || dir == path.Dir(event.Name) {
				calls = append(calls, watch.changed)
			}
		}
		w.mu.Unlock()
		for _, changed := range calls {
			changed()
		}
	}
}

// setWatches replaces the directories of an earlier watch of the same kind.
func (w *watcher) setWatches(next watch, dirs []string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	wanted := map[string]bool{}
	var errs []error
	for _, dir := range dirs {
		wanted[dir], w.watches[dir] = true, next
		errs = append(errs, w.events.Add(dir))
	}
	for dir, old := range w.watches {
		if old.dataset == next.dataset && old.workers == next.workers && !wanted[dir] {
			delete(w.watches, dir)
			_ = w.events.Remove(dir) // it has ended already if the directory is gone
		}
	}
	return errors.Join(errs...)
}
