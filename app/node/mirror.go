package node

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/ports"
)

// containerVisits are the times after a change at which containers are looked at. No event tells when a container
// that was starting during the change has got its copy of the old mounts.
var containerVisits = []time.Duration{0, 300 * time.Millisecond, time.Second, 3 * time.Second, 10 * time.Second}

// viewMemory is what mirroring keeps between passes.
type viewMemory struct {
	mounts    mount.Table // those that containers are brought in line with
	ready     bool
	outage    bool
	changedAt time.Time
	visits    int
	// stacked says when each point last had a mount stacked on it.
	stacked map[string]time.Time
}

// mirror brings every view of the dataset in line with the source: the host's first, so that what propagates
// need not be injected.
func (t *datasetLoop) mirror(ctx context.Context, source mount.Source, published []mount.Publication, readOnly bool) error {
	var errs []error
	pods := map[string][]mount.Publication{}
	relevant := source.Visible.Below(t.dir.MountPoint())
	for _, p := range published {
		p.ReadOnly = p.ReadOnly || readOnly
		errs = append(errs, t.ledgerCache.locked(ctx, p.Target, func() error {
			if _, still := t.ledgerCache.get(p.Target); !still {
				return nil
			}
			return t.mirrorHost(ctx, source, p)
		}))
		if p.PodUID != "" {
			pods[p.PodUID] = append(pods[p.PodUID], p)
			relevant = slices.Concat(relevant, source.Visible.At(p.View().Point), source.Visible.Below(p.SubPathDir()))
		}
	}
	if len(pods) == 0 {
		t.views = viewMemory{}
	} else if t.Containers != nil && t.visitDue(source, relevant) {
		errs = append(errs, t.mirrorContainers(ctx, source, pods))
	}
	return errors.Join(errs...)
}

func (t *datasetLoop) mirrorHost(ctx context.Context, source mount.Source, p mount.Publication) error {
	volume := p.View()
	own := source.Mirror(volume, source.Visible.Subtree(volume.Point))
	var before, after []mount.Change
	for _, bind := range source.Origins.SubPathViews(p, source.Visible) {
		severed := source.Unlink(bind, volume, own)
		if before = append(before, severed...); len(severed) == 0 {
			after = append(after, t.propagating(p, bind, source.Mirror(bind, source.Visible.Subtree(bind.Point)))...)
		}
	}
	return apply(ctx, t.Mounts, slices.Concat(before, t.propagating(p, volume, own), after))
}

// propagating rewrites the swap of a view's top where containers cannot be entered: see mount.Stacked.
func (t *datasetLoop) propagating(p mount.Publication, view mount.View, changes []mount.Change) []mount.Change {
	if t.Containers != nil || len(changes) != 1 || changes[0].Action != mount.Replace || changes[0].Point != view.Point {
		return changes
	}
	if t.views.stacked == nil {
		t.views.stacked = map[string]time.Time{}
	}
	last := t.views.stacked[view.Point]
	t.views.stacked[view.Point] = time.Now()
	table, _ := t.Mounts.Table() // without it nothing is unstacked
	return mount.Stacked(changes[0], len(table.At(view.Point)), last.After(t.Targets.LastStart(p)))
}

func (t *datasetLoop) visitDue(source mount.Source, relevant mount.Table) bool {
	v, now := &t.views, time.Now()
	if !slices.Equal(v.mounts, relevant) || v.ready != source.Ready || v.outage != source.Outage || v.changedAt.IsZero() {
		v.mounts, v.ready, v.outage, v.changedAt, v.visits = relevant, source.Ready, source.Outage, now, 0
	}
	due := false
	for ; v.visits < len(containerVisits); v.visits++ {
		if wait := v.changedAt.Add(containerVisits[v.visits]).Sub(now); wait > 0 {
			t.runAgain(wait)
			break
		}
		due = true
	}
	return due
}

func (t *datasetLoop) mirrorContainers(ctx context.Context, source mount.Source, pods map[string][]mount.Publication) error {
	var errs []error
	err := t.Containers.Visit(slices.Collect(maps.Keys(pods)), func(podUID, name string, space ports.MountSpace) {
		table, err := space.Table()
		if err != nil {
			return // it has just ended
		}
		visible := table.Visible()
		for _, view := range source.Origins.ContainerViews(pods[podUID], name, visible) {
			errs = append(errs, apply(ctx, space, source.Mirror(view, visible.Subtree(view.Point))))
		}
	})
	if err = errors.Join(append(errs, err)...); err != nil && t.views.visits == len(containerVisits) {
		t.views.changedAt, t.views.visits = time.Now(), len(containerVisits)-1 // keep trying, at the slowest pace
	}
	return err
}

// apply goes on after a failure, so that one bad mount holds up no other.
func apply(ctx context.Context, space ports.MountSpace, changes []mount.Change) error {
	var errs []error
	for _, change := range changes {
		errs = append(errs, space.Apply(ctx, change))
	}
	return errors.Join(errs...)
}
