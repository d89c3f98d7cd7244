// Package sidecar is the use case that offers an agent's mounts to the other containers of its pod.
package sidecar

import (
	"context"
	"errors"
	"log/slog"
	"sync"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/ports"
)

// Wanted stands in for the agent's root and reports, and mirrors each change into the views. Containers get those
// by propagation alone, so a view's top is stacked on, never swapped.
type Views struct {
	ports.AgentRoot
	ports.AgentReports
	Space  ports.SidecarDir
	Home   dataset.Dir
	Dir    mount.SidecarDir
	Wanted []sidecar.View
	Log    *slog.Logger

	mu        sync.Mutex
	source    mount.Source
	announced bool
}

// Attach implements ports.AgentRoot. A view that cannot follow is no reason to give up the client.
func (k *Views) Attach(path, aside string) error {
	err := k.AgentRoot.Attach(path, aside)
	k.mirror(func(*mount.Source) {})
	return err
}

// Retain implements ports.AgentRoot.
func (k *Views) Retain(paths []string) error {
	err := k.AgentRoot.Retain(paths)
	k.mirror(func(source *mount.Source) {
		source.Mounts = nil
		for _, path := range paths {
			source.Mounts = append(source.Mounts, dataset.MountPath{Path: path})
		}
	})
	if err != nil { // a directory cannot be removed while a view still has a mount on it
		return k.AgentRoot.Retain(paths)
	}
	return nil
}

// Publish implements ports.AgentReports.
func (k *Views) Publish(report client.Report) error {
	k.mirror(func(source *mount.Source) { source.Ready = report.Ready })
	return k.AgentReports.Publish(report)
}

// SkipWait lets the pod start now. Each view shows the agent's empty root meanwhile, so that a write fails
// instead of landing on the node's disk.
func (k *Views) SkipWait(ctx context.Context) error {
	table, err := k.Space.Table()
	for n := range k.Wanted {
		if point := k.Dir.View(n); err == nil && len(table.At(point)) == 0 {
			err = errors.Join(k.Space.Prepare(ctx, k.Home.MountPoint(), point), k.Space.Apply(ctx, mount.Change{Action: mount.Attach, Point: point, Source: k.Home.MountPoint()}))
		}
	}
	if err == nil {
		err = k.Space.Announce()
	}
	k.announced = err == nil
	return err
}

// Announced reports whether this run has let the pod start. If not, a stop may be kubelet's answer to a failed hook.
func (k *Views) Announced() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.announced
}

func (k *Views) mirror(learn func(*mount.Source)) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if learn(&k.source); !k.source.Ready {
		return
	}
	err := k.mirrorViews(context.Background())
	if err == nil && !k.announced {
		err = k.Space.Announce()
		k.announced = err == nil
	}
	if err != nil {
		k.Log.Warn("cannot offer the dataset to the pod yet", "error", err.Error())
	}
}

func (k *Views) mirrorViews(ctx context.Context) error {
	table, err := k.Space.Table()
	if err != nil {
		return err
	}
	source := &k.source
	source.Dir, source.Visible = k.Home, table.Visible()
	source.Origins, _ = source.Origins.Add(k.Home.Dataset, source.Visible.Subtree(k.Home.MountPoint()), mountmode.Agent)
	var errs []error
	for n, part := range k.Wanted {
		view := mount.View{Point: k.Dir.View(n), SubPath: part.SubPath, ReadOnly: part.ReadOnly, Ours: true}
		seen := source.Visible.Subtree(view.Point)
		changes := source.Mirror(view, seen)
		if !seen.Mounted {
			changes = []mount.Change{source.Initial(view)}
		}
		for _, change := range changes {
			errs = append(errs, k.apply(ctx, change, view, seen))
		}
	}
	return errors.Join(errs...)
}

func (k *Views) apply(ctx context.Context, change mount.Change, view mount.View, seen mount.Subtree) error {
	if change.Point != view.Point || change.Source == "" {
		return k.Space.Apply(ctx, change)
	}
	if !seen.Top.RootDeleted() { // otherwise a swap at least serves containers that restart
		change.Action = mount.Attach
	}
	if err := k.Space.Prepare(ctx, change.Source, change.Point); err != nil {
		return err
	}
	return k.Space.Apply(ctx, change)
}
