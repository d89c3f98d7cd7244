// Package agent gives the agent its plan, its child processes, its mounts and its report.
package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/fsnotify/fsnotify"

	"github.com/sluice/sluice/domain/datapath/client"
)

// PlanFile is a plan in a file that is replaced by rename, directly or through a symlink as kubelet does it.
type PlanFile struct {
	Path string
	// Orders is the file in which the node lists the plan's orders. Its directory must exist.
	Orders string
	Log    *slog.Logger
}

// Watch implements ports.AgentPlans. A missing or broken file changes nothing.
func (f PlanFile) Watch(ctx context.Context, changed func(client.Plan)) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("watch the plan (is the node's fs.inotify.max_user_instances used up?): %w", err)
	}
	defer watcher.Close()
	for _, file := range []string{f.Path, f.Orders} { // one watcher, because a node allows few
		if err := watcher.Add(filepath.Dir(file)); err != nil {
			return fmt.Errorf("watch the directory of %s: %w", file, err)
		}
	}
	var seen, seenOrders []byte
	for {
		text, err := os.ReadFile(f.Path)
		orders, _ := os.ReadFile(f.Orders) // there are none without the file
		if err != nil {
			f.Log.Warn("waiting for a plan", "error", err)
		} else if !bytes.Equal(text, seen) || !bytes.Equal(orders, seenOrders) {
			seen, seenOrders = text, orders
			f.deliver(text, orders, changed)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-watcher.Events:
		case err := <-watcher.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return fmt.Errorf("watch %s: %w", f.Path, err)
			}
		}
	}
}

func (f PlanFile) deliver(text, orders []byte, changed func(client.Plan)) {
	var plan client.Plan
	if json.Unmarshal(text, &plan) != nil {
		// The decoder's error can quote the file, which holds secrets.
		f.Log.Error("ignoring a plan that cannot be decoded", "path", f.Path)
		return
	}
	if len(orders) > 0 && json.Unmarshal(orders, &plan.Orders) != nil {
		f.Log.Error("ignoring orders that cannot be decoded", "path", f.Orders)
		plan.Orders = nil
	}
	changed(plan)
}
