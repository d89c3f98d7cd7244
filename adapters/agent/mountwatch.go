package agent

import (
	"context"
	"fmt"
	"sync"

	"github.com/sluice/sluice/adapters/linux"
)

// mountWatch reads the mount table once per change, however many clients are awaited.
type mountWatch struct {
	mu      sync.Mutex
	awaited map[string]chan struct{}
	broken  chan struct{}
	err     error // set before broken is closed
}

func watchMounts(ctx context.Context) *mountWatch {
	w := &mountWatch{awaited: map[string]chan struct{}{}, broken: make(chan struct{})}
	go func() {
		w.err = linux.WatchTable(ctx, w.look)
		if w.err != nil {
			close(w.broken)
		}
	}()
	return w
}

// await returns when something is mounted at point, and errExited if exited is closed first.
func (w *mountWatch) await(ctx context.Context, point string, exited <-chan struct{}) error {
	mounted := make(chan struct{})
	w.mu.Lock()
	w.awaited[point] = mounted
	w.mu.Unlock()
	defer func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.awaited, point)
	}()
	w.look()
	select {
	case <-mounted:
		return nil
	case <-exited:
		return errExited
	case <-w.broken:
		return fmt.Errorf("the agent cannot see new mounts: %w", w.err)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *mountWatch) look() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.awaited) == 0 {
		return
	}
	// If this read fails, the next change or the start timeout makes up for it.
	table, _ := linux.Table()
	for _, entry := range table {
		if mounted, found := w.awaited[entry.Point]; found {
			close(mounted)
			delete(w.awaited, entry.Point)
		}
	}
}
