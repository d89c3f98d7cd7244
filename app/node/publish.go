package node

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/health"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/domain/node/nodemount"
)

// Reasons why a publish fails.
const (
	ReasonNotServing fault.Reason = "NotServing"
	// ReasonConflict means that the target has a volume with other settings.
	ReasonConflict fault.Reason = "Conflict"
)

// causeSettles is how long a known cause must last before the caller is told.
const causeSettles = 500 * time.Millisecond

// Request asks for a volume at a target.
type Request struct {
	Volume   mountmode.Volume
	Target   string
	ReadOnly bool
	// Pod and PodUID are empty if the caller did not say.
	Pod    dataset.Key
	PodUID string
}

// Publish waits until the dataset serves, and puts it at the target. A new cause of delay ends the call early, so
// that the user sees it; a repeated one does not, so that kubelet's backoff does not outlast the remedy.
func (s *Service) Publish(ctx context.Context, r Request) error {
	if done, err := s.published(ctx, r); done || err != nil {
		return err
	}
	var uses []mount.Use
	if !r.ReadOnly && r.Volume.Own && r.Pod.Name != "" {
		var err error
		if uses, err = s.Cluster.Uses(ctx, r.Pod, r.Volume.Claim()); err != nil {
			return err
		}
	}
	arrived := time.Now()
	l := s.edit(r.Volume.Dir, nodemount.Status{},
		func(l *datasetLoop) { l.waiters, l.probeSince = l.waiters+1, arrived })
	defer s.edit(r.Volume.Dir, nodemount.Status{}, func(l *datasetLoop) { l.waiters-- })

	var cause string
	var settled <-chan time.Time
	for limit := time.After(s.PublishWait); ; {
		s.mu.Lock()
		seen, passed := l.snapshot, l.passed
		s.mu.Unlock()
		if seen != nil && !seen.at.Before(arrived) {
			var lasting bool
			cause, lasting = s.attempt(ctx, r, uses, seen, arrived)
			if cause == "" {
				return nil
			}
			if !lasting || s.ledgerCache.cause(r.Target) == cause {
				settled = nil
			} else if settled == nil {
				settled = time.After(causeSettles)
			}
		}
		select {
		case <-passed:
			continue
		case <-settled:
		case <-limit:
		case <-ctx.Done():
		}
		s.mu.Lock()
		cause = cmp.Or(cause, l.lastError, "the node plugin has not looked at it yet")
		s.mu.Unlock()
		s.ledgerCache.setCause(r.Target, cause)
		return fault.Waiting(ReasonNotServing, "dataset %s does not serve on node %s: %s",
			r.Volume.Dir.Dataset, s.Node, cause)
	}
}

// published reports whether an earlier call has done the work.
func (s *Service) published(ctx context.Context, r Request) (done bool, err error) {
	err = s.ledgerCache.locked(ctx, r.Target, func() error {
		p, known := s.ledgerCache.get(r.Target)
		table, err := s.Mounts.Table()
		if err != nil || !known || len(table.At(p.View().Point)) == 0 {
			return err
		}
		if p.Dir != r.Volume.Dir || p.SubPath != r.Volume.SubPath || r.ReadOnly != (p.ReadOnly && !p.Forced) {
			return fault.Invalid(ReasonConflict, "%s already has dataset %s with other settings: unpublish it first",
				r.Target, p.Dir.Dataset)
		}
		done = true
		return s.Targets.Link(p)
	})
	return done, err
}

// attempt publishes if it can. Otherwise it returns the cause, and whether that is likely to last.
func (s *Service) attempt(
	ctx context.Context, r Request, uses []mount.Use, seen *snapshot, arrived time.Time,
) (cause string, lasting bool) {
	if cause, lasting := (health.Gate{Node: s.Node, AgentProblem: s.AgentProblem}).Blocks(r.Volume, seen.spec,
		seen.observation, arrived); cause != "" {
		return cause, lasting
	}
	volume, readOnly := seen.spec.Apply(r.Volume), seen.spec != nil && seen.spec.ReadOnly
	p := mount.Publication{
		Target: r.Target, Dir: volume.Dir, SubPath: volume.SubPath, PodUID: r.PodUID, Uses: uses,
		Symlink:  s.Method == mountmode.Symlink || volume.Method == mountmode.Symlink,
		ReadOnly: r.ReadOnly || readOnly || mount.OnlyRead(uses),
	}
	p.Forced = p.ReadOnly && !r.ReadOnly
	if err := s.ledgerCache.locked(ctx, r.Target, func() error { return s.attach(ctx, p, seen.source) }); err != nil {
		return err.Error(), !errors.Is(err, fault.ErrStale)
	}
	return "", false
}

// attach writes the ledger first, so that no mount is ever unknown to a later plugin. It leaves nothing if it fails.
func (s *Service) attach(ctx context.Context, p mount.Publication, source mount.Source) error {
	if len(s.inlineVolumes(func(v inlineVolume) bool { return v.Target == p.Target })) > 0 {
		return fault.Invalid(ReasonConflict, "the pod has an inline volume with the name of the claim's volume")
	}
	steps := []func() error{
		func() error { return s.Targets.Clear(ctx, p.Target) },
		func() error { return s.ledgerCache.add(p) },
		func() error { return s.Targets.Prepare(p) },
		func() error { return s.Mounts.Apply(ctx, source.Initial(p.View())) },
		func() error { return s.Targets.Link(p) },
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return errors.Join(err, s.withdraw(context.WithoutCancel(ctx), p.Target))
		}
	}
	return nil
}

// Unpublish removes whatever is at the target.
func (s *Service) Unpublish(ctx context.Context, target string) error {
	defer s.MountsChanged() // a dataset with no NodeMount ends with its last target, mounted or not
	defer s.ledgerCache.setCause(target, "")
	return s.ledgerCache.locked(ctx, target, func() error { return s.withdraw(ctx, target) })
}

func (s *Service) withdraw(ctx context.Context, target string) error {
	if err := s.Targets.Clear(ctx, target); err != nil {
		return err
	}
	return s.ledgerCache.erase(target)
}
