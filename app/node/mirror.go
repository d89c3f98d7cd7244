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

// containerChecks are the times after a change at which containers are looked at. No event tells when a container
// that was starting during the change has got its copy of the old mounts.
var containerChecks = []time.Duration{0, 300 * time.Millisecond, time.Second, 3 * time.Second, 10 * time.Second}

// viewMemory is what mirroring keeps between passes.
type viewMemory struct {
	mounts    mount.Table // those that containers are brought in line with
	ready     bool
	outage    bool
	changedAt time.Time
	checks    int
	// started is when kubelet last started a reader's container.
	started time.Time
	// stacked says when each point last had a mount stacked on it.
	stacked map[string]time.Time
}

// mirror brings every view of the dataset in line with the source: the host's first, so that what propagates
// need not be injected.
func (l *datasetLoop) mirror(
	ctx context.Context, source mount.Source, published []mount.Publication, readOnly bool,
) error {
	var errs []error
	pods := map[string][]mount.Publication{}
	relevant, started := source.Visible.Below(l.dir.MountPoint()), l.views.started
	for _, p := range published {
		p.ReadOnly = p.ReadOnly || readOnly
		errs = append(errs, l.ledgerCache.locked(ctx, p.Target, func() error {
			if _, still := l.ledgerCache.get(p.Target); !still {
				return nil
			}
			return l.mirrorHost(ctx, source, p)
		}))
		if p.PodUID != "" {
			pods[p.PodUID] = append(pods[p.PodUID], p)
			if last := l.Targets.LastStart(p); last.After(started) {
				started = last
			}
			relevant = slices.Concat(relevant, source.Visible.At(p.View().Point), source.Visible.Below(p.SubPathDir()))
		}
	}
	if len(pods) == 0 {
		l.views = viewMemory{}
	} else if l.Containers != nil && l.checkDue(source, relevant, started) {
		errs = append(errs, l.mirrorContainers(ctx, source, pods))
	}
	return errors.Join(errs...)
}

func (l *datasetLoop) mirrorHost(ctx context.Context, source mount.Source, p mount.Publication) error {
	volume := p.View()
	own := source.Mirror(volume, source.Visible.Subtree(volume.Point))
	var before, after []mount.Change
	for _, bind := range source.Origins.SubPathViews(p, source.Visible) {
		stopped := source.StopPropagation(bind, volume, own)
		before = append(before, stopped...)
		if len(stopped) == 0 {
			after = append(after, l.propagating(p, bind, source.Mirror(bind, source.Visible.Subtree(bind.Point)))...)
		}
	}
	return apply(ctx, l.Mounts, slices.Concat(before, l.propagating(p, volume, own), after))
}

// propagating rewrites the swap of a view's top where containers cannot be entered: see mount.Stacked.
func (l *datasetLoop) propagating(p mount.Publication, view mount.View, changes []mount.Change) []mount.Change {
	if l.Containers != nil || len(changes) != 1 || changes[0].Action != mount.Replace ||
		changes[0].Point != view.Point {
		return changes
	}
	if l.views.stacked == nil {
		l.views.stacked = map[string]time.Time{}
	}
	last := l.views.stacked[view.Point]
	l.views.stacked[view.Point] = time.Now()
	table, _ := l.Mounts.Table() // without it nothing is unstacked
	return mount.Stacked(changes[0], len(table.At(view.Point)), last.After(l.Targets.LastStart(p)))
}

// checkDue also counts a container's start as a change, since its runtime may clear the flags of its mounts.
func (l *datasetLoop) checkDue(source mount.Source, relevant mount.Table, started time.Time) bool {
	v, now := &l.views, time.Now()
	if !slices.Equal(v.mounts, relevant) || v.ready != source.Ready || v.outage != source.Outage ||
		v.changedAt.IsZero() || started.After(v.started) {
		v.started = started
		v.mounts, v.ready, v.outage, v.changedAt, v.checks = relevant, source.Ready, source.Outage, now, 0
	}
	due := false
	for ; v.checks < len(containerChecks); v.checks++ {
		if wait := v.changedAt.Add(containerChecks[v.checks]).Sub(now); wait > 0 {
			l.runAgain(wait)
			break
		}
		due = true
	}
	return due
}

func (l *datasetLoop) mirrorContainers(
	ctx context.Context, source mount.Source, pods map[string][]mount.Publication,
) error {
	var errs []error
	err := l.Containers.Each(slices.Collect(maps.Keys(pods)), func(podUID, name string, space ports.MountSpace) {
		table, err := space.Table()
		if err != nil {
			return // it has just ended
		}
		visible := table.Visible()
		for _, view := range source.Origins.ContainerViews(pods[podUID], name, visible) {
			errs = append(errs, apply(ctx, space, source.Mirror(view, visible.Subtree(view.Point))))
		}
	})
	if err = errors.Join(append(errs, err)...); err != nil && l.views.checks == len(containerChecks) {
		l.views.changedAt, l.views.checks = time.Now(), len(containerChecks)-1 // keep trying, at the slowest pace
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
