package node

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/health"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/ports"
)

// sync observes the dataset, acts on the decision, and brings the readers' views up to date. Without a NodeMount
// it only observes, for those who wait to publish.
func (l *datasetLoop) sync(
	ctx context.Context, nodeMount *nodemount.Spec, published []mount.Publication, since time.Time,
) error {
	var spec nodemount.Spec
	var errs []error
	seen := &snapshot{at: time.Now(), spec: nodeMount, observation: health.Observation{Viewed: len(published) > 0}}
	if nodeMount != nil {
		spec, l.cleaned = *nodeMount, false
		errs = append(errs, l.DatasetDirs.Watch(ctx, l.dir, spec.Pod.UID, l.wakeAndProbe))
		if l.store == nil && spec.Pod.Mounter.Relays() {
			store, err := l.Stores.Open(l.dir, l.wakeAndProbe)
			l.store, errs = store, append(errs, err)
		}
		if l.store != nil {
			errs = append(errs, l.offerStore())
		}
		if health.Expect(spec).MakesRoot() {
			errs = append(errs, l.DatasetDirs.MakeRoot(ctx, l.dir))
		}
	}
	if err := l.observe(ctx, spec, since, seen); err != nil {
		return err
	}
	var err error
	seen.source.Origins, err = l.ledgerCache.addOrigins(l.dir.Dataset, seen.source.Visible.Subtree(l.dir.MountPoint()),
		spec.Pod.Mounter)
	errs = append(errs, err)
	if nodeMount == nil {
		l.publishResult(nil, nil, seen)
		return errors.Join(errs...)
	}

	decision := l.tracker.Update(spec, seen.observation, time.Now())
	l.runAgain(decision.Again)
	seen.source.Ready = health.Expect(spec).Awaits(seen.observation, time.Time{}) == ""
	seen.source.Outage = decision.Outage
	errs = append(errs, l.act(ctx, spec, seen, decision), l.mirror(ctx, seen.source, published, spec.ReadOnly))
	if spec.Pod.Mounter.NeedsBinary() && l.AgentProblem != "" && decision.Status.State == nodemount.Starting {
		decision.Status.Detail = l.AgentProblem
	}
	errs = append(errs, l.addCaches(ctx, spec, seen.observation.Agent, &decision.Status))
	l.publishResult(nodeMount, &decision.Status, seen)
	return errors.Join(errs...)
}

// observe reads the agent's report before the mount table, so that the table has every mount that it speaks of.
func (l *datasetLoop) observe(ctx context.Context, spec nodemount.Spec, since time.Time, seen *snapshot) error {
	files, err := l.DatasetDirs.Read(ctx, l.dir, spec.Pod.UID)
	if err != nil {
		return err
	}
	table, err := l.Mounts.Table()
	if err != nil {
		return err
	}
	seen.source = mount.Source{Dir: l.dir, Visible: table.Visible(), Mounts: spec.Pod.Mounter.Paths(spec.Mounts)}
	mounts := seen.source.Visible.Below(l.dir.MountPoint())
	o := health.Observation{
		RootExists: files.RootExists || len(mounts) > 0, Agent: files.Agent, Delivered: files.Delivered,
		Viewed: seen.observation.Viewed,
	}
	if l.clients.Clients != nil {
		o.Traffic = new(l.clients.Traffic(mounts)) // before our own probes add to it
	}
	interval := probeInterval
	if l.Containers == nil {
		interval = unwatchedProbeInterval
	}
	var paused []mount.Device
	if l.store != nil {
		paused = l.store.Paused(o.Viewed && spec.Pod.Mounter.Relays())
	}
	isPaused := func(e mount.Entry) bool { return slices.Contains(paused, e.Device) }
	answers := l.prober.Probe(slices.DeleteFunc(slices.Clone(mounts), isPaused), since, interval)
	for _, e := range mounts {
		m := health.Mount{Entry: e, ProbeResult: health.ProbeResult{Sent: seen.at, Disconnected: true, Paused: true}}
		if !isPaused(e) {
			m.ProbeResult, answers = answers[0], answers[1:]
		}
		m.Path, _ = dataset.Rel(l.dir.MountPoint(), e.Point)
		o.Mounts = append(o.Mounts, m)
		l.runAgain(interval)
	}
	seen.observation = o
	return nil
}

func (l *datasetLoop) act(ctx context.Context, spec nodemount.Spec, seen *snapshot, decision health.Decision) error {
	var errs []error
	var alive mount.Table
	for _, m := range seen.observation.Mounts {
		switch {
		case m.Disconnected && !spec.Pod.Mounter.ClearsDeadMounts():
			errs = append(errs, l.Mounts.Apply(ctx, mount.Change{Action: mount.Detach, Point: m.Point, PointID: m.ID}))
		case !m.Disconnected && !m.Sent.IsZero():
			alive = append(alive, m.Entry)
		}
	}
	if spec.ReadOnly {
		for _, e := range seen.source.Writable() {
			if slices.Contains(alive, e) {
				errs = append(errs, l.Mounts.Protect(ctx, e))
			}
		}
	}
	signal := (nodemount.ExitSignal{PodUID: spec.Pod.UID, Exit: decision.Exit})
	if l.exitSignal == nil || *l.exitSignal != signal {
		err := l.DatasetDirs.WriteExit(ctx, l.dir, signal)
		errs = append(errs, err)
		if err == nil {
			l.exitSignal = &signal
		}
	}
	if l.Containers != nil {
		errs = append(errs, l.superviseClients(spec, alive, decision))
	}
	return errors.Join(errs...)
}

// openClients is the FUSE container's processes, as they were when its latest mount appeared.
type openClients struct {
	ports.Clients
	mounts mount.Table
}

func (h *openClients) drop() {
	if h.Clients != nil {
		h.Close()
	}
	*h = openClients{}
}

func (l *datasetLoop) superviseClients(spec nodemount.Spec, alive mount.Table, decision health.Decision) error {
	isNew := func(e mount.Entry) bool {
		return !slices.ContainsFunc(l.clients.mounts, func(old mount.Entry) bool {
			return old.ID == e.ID && old.Device == e.Device
		})
	}
	// A client that died or froze before this plugin started has no new mount to be found by.
	if slices.ContainsFunc(alive, isNew) ||
		(l.clients.Clients == nil && (decision.Status.State == nodemount.Dead || decision.KillStopped)) {
		clients, err := l.Containers.Clients(spec.Pod.UID, l.dir.ContainerName(), l.wakeAndProbe)
		if err != nil {
			return err
		}
		l.clients.drop()
		l.clients.Clients = clients
		l.wakeAndProbe() // a client may have ended before it was held
	}
	l.clients.mounts = alive
	name := l.dir.Dataset.String()
	if decision.Restart && l.clients.Clients != nil {
		l.log.Info("ending a FUSE container that has lost its mount", "dataset", name)
		l.clients.Kill()
	}
	if decision.KillStopped && l.clients.Clients != nil && l.clients.KillStopped() {
		l.log.Warn("killed a frozen FUSE client", "dataset", name, "after", l.FrozenAfter.String())
		l.tracker.KilledFrozen(time.Now())
	}
	return nil
}
