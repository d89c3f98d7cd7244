// Package sidecar is the use case that offers an agent's mounts to the other containers of its pod.
package sidecar

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/ports"
)

// Views stands in for the agent's root and reports, and mirrors each change into the views. Containers get those
// by propagation alone, so a view's top is stacked on, never swapped.
type Views struct {
	ports.AgentRoot
	ports.AgentReports
	Space      ports.SidecarDir
	DatasetDir dataset.Dir
	Dir        mount.SidecarDir
	Wanted     []sidecar.View
	// Failed is told why the views lag behind.
	Failed func(error)

	mu        sync.Mutex
	source    mount.Source
	announced bool
}

// Attach implements ports.AgentRoot. A view that cannot follow is no reason to give up the client.
func (v *Views) Attach(path, staged string) error {
	err := v.AgentRoot.Attach(path, staged)
	v.mirror(func(*mount.Source) {})
	return err
}

// Retain implements ports.AgentRoot.
func (v *Views) Retain(paths []string) error {
	err := v.AgentRoot.Retain(paths)
	v.mirror(func(source *mount.Source) {
		source.Mounts = nil
		for _, path := range paths {
			source.Mounts = append(source.Mounts, dataset.MountPath{Path: path})
		}
	})
	if err != nil { // a directory cannot be removed while a view still has a mount on it
		return v.AgentRoot.Retain(paths)
	}
	return nil
}

// Publish implements ports.AgentReports.
func (v *Views) Publish(report client.Report) error {
	v.Follow(report)
	return v.AgentReports.Publish(report)
}

// Follow is Publish for a caller that keeps no report.
func (v *Views) Follow(report client.Report) {
	v.mirror(func(source *mount.Source) { source.Ready = report.Ready })
}

// SkipWait lets the pod start now. Each view shows the agent's empty root meanwhile, so that a write fails
// instead of landing on the node's disk.
func (v *Views) SkipWait(ctx context.Context) error {
	table, err := v.Space.Table()
	for n := range v.Wanted {
		if point := v.Dir.View(n); err == nil && len(table.At(point)) == 0 {
			err = errors.Join(v.Space.Prepare(ctx, v.DatasetDir.MountPoint(), point),
				v.Space.Apply(ctx, mount.Change{Action: mount.Attach, Point: point, Source: v.DatasetDir.MountPoint()}))
		}
	}
	if err == nil {
		err = v.Space.Announce()
	}
	v.announced = err == nil
	return err
}

// Announced reports whether this run has let the pod start. If not, a stop may be kubelet's answer to a failed hook.
func (v *Views) Announced() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.announced
}

func (v *Views) mirror(learn func(*mount.Source)) {
	v.mu.Lock()
	defer v.mu.Unlock()
	learn(&v.source)
	if !v.source.Ready {
		return
	}
	err := v.mirrorViews(context.Background())
	if err == nil && !v.announced {
		err = v.Space.Announce()
		v.announced = err == nil
	}
	if err != nil {
		v.Failed(fmt.Errorf("cannot offer the dataset to the pod yet: %w", err))
	}
}

func (v *Views) mirrorViews(ctx context.Context) error {
	table, err := v.Space.Table()
	if err != nil {
		return err
	}
	source := &v.source
	source.Dir, source.Visible = v.DatasetDir, table.Visible()
	source.Origins, _ = source.Origins.Add(v.DatasetDir.Dataset, source.Visible.Subtree(v.DatasetDir.MountPoint()),
		mountmode.Agent)
	var errs []error
	for n, part := range v.Wanted {
		view := mount.View{Point: v.Dir.View(n), SubPath: part.SubPath, ReadOnly: part.ReadOnly, Ours: true}
		seen := source.Visible.Subtree(view.Point)
		changes := source.Mirror(view, seen)
		if !seen.Mounted {
			changes = []mount.Change{source.Initial(view)}
		}
		for _, change := range changes {
			errs = append(errs, v.apply(ctx, change, view, seen))
		}
	}
	return errors.Join(errs...)
}

func (v *Views) apply(ctx context.Context, change mount.Change, view mount.View, seen mount.Subtree) error {
	if change.Point != view.Point || change.Source == "" {
		return v.Space.Apply(ctx, change)
	}
	if !seen.Top.RootDeleted() { // otherwise a swap at least serves containers that restart
		change.Action = mount.Attach
	}
	if err := v.Space.Prepare(ctx, change.Source, change.Point); err != nil {
		return err
	}
	return v.Space.Apply(ctx, change)
}
