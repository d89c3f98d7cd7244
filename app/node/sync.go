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

// sync observes the dataset, acts on the verdict, and brings the readers' views up to date. Without a record
// it only observes, for those who wait to publish.
func (t *datasetLoop) sync(ctx context.Context, assigned *nodemount.Spec, published []mount.Publication, since time.Time) error {
	var a nodemount.Spec
	var errs []error
	if assigned != nil {
		a, t.cleaned = *assigned, false
		errs = append(errs, t.DatasetDirs.Watch(ctx, t.dir, a.Pod.UID, t.wakeAndProbe))
		if health.Expect(a).MakesRoot() {
			errs = append(errs, t.DatasetDirs.MakeRoot(ctx, t.dir))
		}
	}
	seen := &snapshot{at: time.Now(), spec: assigned}
	if err := t.observe(ctx, a, since, seen); err != nil {
		return err
	}
	seen.observation.Viewed = len(published) > 0
	var err error
	seen.source.Origins, err = t.ledgerCache.addOrigins(t.dir.Dataset, seen.source.Visible.Subtree(t.dir.MountPoint()), a.Pod.Mounter)
	if errs = append(errs, err); assigned == nil {
		t.publishResult(nil, nil, seen)
		return errors.Join(errs...)
	}

	decision := t.tracker.Update(a, seen.observation, time.Now())
	t.runAgain(decision.Again)
	seen.source.Ready, seen.source.Outage = health.Expect(a).Awaits(seen.observation, time.Time{}) == "", decision.Outage
	errs = append(errs, t.act(ctx, a, seen, decision), t.mirror(ctx, seen.source, published, a.ReadOnly))
	if a.Pod.Mounter.NeedsBinary() && t.AgentProblem != "" && decision.Status.State == nodemount.Starting {
		decision.Status.Detail = t.AgentProblem
	}
	errs = append(errs, t.addCaches(ctx, a, seen.observation.Agent, &decision.Status))
	t.publishResult(assigned, &decision.Status, seen)
	return errors.Join(errs...)
}

// observe reads the agent's report before the mount table, so that the table has every mount that it speaks of.
func (t *datasetLoop) observe(ctx context.Context, a nodemount.Spec, since time.Time, seen *snapshot) error {
	files, err := t.DatasetDirs.Read(ctx, t.dir, a.Pod.UID)
	if err != nil {
		return err
	}
	table, err := t.Mounts.Table()
	if err != nil {
		return err
	}
	seen.source = mount.Source{Dir: t.dir, Visible: table.Visible(), Mounts: a.Pod.Mounter.Paths(a.Mounts)}
	mounts := seen.source.Visible.Below(t.dir.MountPoint())
	o := health.Observation{RootExists: files.RootExists || len(mounts) > 0, Agent: files.Agent, Delivered: files.Delivered}
	if t.clients.Clients != nil {
		o.Traffic = new(t.clients.Traffic(mounts)) // before our own probes add to it
	}
	interval := probeInterval
	if t.Containers == nil {
		interval = blindProbeInterval
	}
	for i, answer := range t.prober.Probe(mounts, since, interval) {
		p, _ := dataset.Rel(t.dir.MountPoint(), mounts[i].Point)
		o.Mounts = append(o.Mounts, health.Mount{Entry: mounts[i], Path: p, ProbeResult: answer})
		t.runAgain(interval)
	}
	seen.observation = o
	return nil
}

func (t *datasetLoop) act(ctx context.Context, a nodemount.Spec, seen *snapshot, decision health.Decision) error {
	var errs []error
	var alive mount.Table
	for _, m := range seen.observation.Mounts {
		switch {
		case m.Disconnected && !a.Pod.Mounter.ClearsDeadMounts():
			errs = append(errs, t.Mounts.Apply(ctx, mount.Change{Action: mount.Detach, Point: m.Point, PointID: m.ID}))
		case !m.Disconnected && !m.Sent.IsZero():
			alive = append(alive, m.Entry)
		}
	}
	if a.ReadOnly {
		for _, e := range seen.source.Writable() {
			if slices.Contains(alive, e) {
				errs = append(errs, t.Mounts.Protect(ctx, e))
			}
		}
	}
	if signal := (nodemount.ExitSignal{PodUID: a.Pod.UID, Exit: decision.Exit}); t.exitSignal == nil || *t.exitSignal != signal {
		err := t.DatasetDirs.WriteExit(ctx, t.dir, signal)
		if errs = append(errs, err); err == nil {
			t.exitSignal = &signal
		}
	}
	if t.Containers != nil {
		errs = append(errs, t.superviseClients(a, alive, decision))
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

func (t *datasetLoop) superviseClients(a nodemount.Spec, alive mount.Table, decision health.Decision) error {
	isNew := func(e mount.Entry) bool {
		return !slices.ContainsFunc(t.clients.mounts, func(old mount.Entry) bool { return old.ID == e.ID && old.Device == e.Device })
	}
	// A client that died or froze before this plugin started has no new mount to be found by.
	if slices.ContainsFunc(alive, isNew) || (t.clients.Clients == nil && (decision.Status.State == nodemount.Dead || decision.KillStopped)) {
		clients, err := t.Containers.Clients(a.Pod.UID, t.dir.ContainerName(), t.wakeAndProbe)
		if err != nil {
			return err
		}
		t.clients.drop()
		t.clients.Clients = clients
		t.wakeAndProbe() // a client may have ended before it was held
	}
	t.clients.mounts = alive
	name := t.dir.Dataset.String()
	if decision.Restart && t.clients.Clients != nil {
		t.log.Info("ending a FUSE container that has lost its mount", "dataset", name)
		t.clients.Kill()
	}
	if decision.KillStopped && t.clients.Clients != nil && t.clients.KillStopped() {
		t.log.Warn("killed a frozen FUSE client", "dataset", name, "after", t.FrozenAfter.String())
		t.tracker.KilledFrozen(time.Now())
	}
	return nil
}
