package node

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/inline"
	"github.com/sluice/sluice/domain/node/nodemount"
)

// ReasonNotAdmitted means that a pod may not have an inline volume, or not yet.
const ReasonNotAdmitted fault.Reason = "NotAdmitted"

// inlineVolume is one that is published. Stop is nil unless an agent's calls are taken.
type inlineVolume struct {
	inline.Published
	stop func()
}

// PublishInline gives an agent's pod one of its inline volumes, once the controller has named that pod.
func (s *Service) PublishInline(ctx context.Context, p inline.Published) error {
	return s.ledgerCache.locked(ctx, p.Target, func() error {
		s.mu.Lock()
		known, repeated := s.inline[p.Target]
		s.mu.Unlock()
		if p.Kind == inline.Binary {
			p.Version = cmp.Or(p.Version, known.Version, s.Version)
		}
		if p.Kind == inline.Tier {
			p.Source = cmp.Or(known.Source, s.Space.Dir(p.Dir.Dataset, p.Path).Root)
		}
		if err := s.awaitAgentOf(ctx, p); err != nil {
			return err
		} else if repeated { // by a kubelet that has restarted, or after the node has
			return s.makeInline(ctx, p)
		}
		err := s.awaitAdmission(ctx, p)
		if err == nil {
			err = s.makeInline(ctx, p)
		}
		// That pass has the descriptor store listen in the volume, and starts no trim of a tier that is now in use.
		if err == nil && (p.Kind == inline.Agent || p.Kind == inline.Tier) {
			err = s.awaitAdmission(ctx, p)
		}
		if err == nil && p.Kind == inline.Tier && !s.InlineTargets.Made(p) {
			err = fault.Waiting(ReasonNotAdmitted, "the tier's directory has just been removed")
		}
		if err != nil {
			return errors.Join(err, s.withdrawInline(context.WithoutCancel(ctx), p.Target))
		}
		return nil
	})
}

// agentRetry paces the wait for a volume that kubelet publishes at the same time.
const agentRetry = 10 * time.Millisecond

// awaitAgentOf waits until the volume that a View is of serves.
func (s *Service) awaitAgentOf(ctx context.Context, p inline.Published) error {
	hasView := func(v inlineVolume) bool { return v.stop != nil && v.HasView(p) }
	for limit := time.After(s.PublishWait); p.Kind == inline.View && len(s.inlineVolumes(hasView)) == 0; {
		select {
		case <-time.After(agentRetry):
		case <-limit:
			return fault.Waiting(ReasonNotAdmitted, "the pod has no sidecar's volume %s with that view", p.Of)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// awaitAdmission waits for a pass that begins after the call, so that the dataset's directory exists.
func (s *Service) awaitAdmission(ctx context.Context, p inline.Published) error {
	if !p.NeedsNodeMount() {
		return nil
	}
	arrived, cause := time.Now(), "the node plugin has not looked at the dataset yet"
	l := s.edit(p.Dir, nodemount.Status{}, func(l *datasetLoop) { l.waiters++ })
	defer s.edit(p.Dir, nodemount.Status{}, func(l *datasetLoop) { l.waiters-- })
	for limit := time.After(s.PublishWait); ; {
		s.mu.Lock()
		seen, passed := l.snapshot, l.passed
		if seen != nil && !seen.at.Before(arrived) {
			cause = p.Refusal(s.Node, seen.spec)
			if cause == "" && p.Kind == inline.Tier {
				cause = l.tier.Withheld(s.Space)
			}
			if cause == "" && p.Kind == inline.Tier && slices.Contains(l.purgedRoots, p.Source) {
				cause = "the tier's directory is being removed"
			}
		}
		s.mu.Unlock()
		if cause == "" {
			return nil
		}
		select {
		case <-passed:
		case <-limit:
			return fault.Waiting(ReasonNotAdmitted, "%s", cause)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// makeInline writes the ledger first, so that no mount is ever unknown to a later plugin.
func (s *Service) makeInline(ctx context.Context, p inline.Published) error {
	if err := s.InlineLedger.SaveInline(p); err != nil {
		return err
	}
	s.stopInline(p.Target)
	s.setInline(inlineVolume{Published: p})
	source, err := s.sourceOf(ctx, p)
	if err == nil {
		err = s.InlineTargets.Make(ctx, p, source)
	}
	if err != nil {
		return err
	}
	return s.serveInline(p)
}

func (s *Service) sourceOf(ctx context.Context, p inline.Published) (string, error) {
	switch p.Kind {
	case inline.Binary:
		if s.AgentProblem != "" {
			return "", errors.New(s.AgentProblem)
		}
		return path.Join(s.MountRoot.Binaries(), p.Version), nil
	case inline.Dataset:
		return p.Dir.Path(), nil
	case inline.Tier:
		user, err := s.Cluster.User(ctx, dataset.Key{Namespace: p.Dir.Dataset.Namespace, Name: p.PodName})
		if err == nil {
			err = s.Tiers.Prepare(ctx, p.Source, user)
		}
		return p.Source, err
	default:
		return "", nil
	}
}

func (s *Service) serveInline(p inline.Published) error {
	// After a reboot, a socket would lie on the disk, and keep the target from being removed.
	if p.Kind != inline.Agent || !s.InlineTargets.Made(p) {
		return nil
	}
	stop, err := s.MountSockets.Serve(p.Target, &agentCalls{service: s, volume: p, opener: s.InlineTargets.Opener(p)})
	s.setInline(inlineVolume{p, stop})
	return err
}

func (s *Service) setInline(v inlineVolume) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inline[v.Target] = v
	if l := s.loops[v.Dir]; l != nil {
		l.wake()
	}
}

func (s *Service) stopInline(target string) {
	s.offering.Lock()
	s.mu.Lock()
	v, known := s.inline[target]
	if known {
		s.inline[target] = inlineVolume{Published: v.Published}
	}
	s.mu.Unlock()
	s.offering.Unlock()
	if v.stop != nil {
		v.stop()
	}
}

// UnpublishInline removes whatever is at the target.
func (s *Service) UnpublishInline(ctx context.Context, target string) error {
	return s.ledgerCache.locked(ctx, target, func() error { return s.withdrawInline(ctx, target) })
}

func (s *Service) withdrawInline(ctx context.Context, target string) error {
	s.stopInline(target)
	if err := s.Targets.Clear(ctx, target); err != nil {
		return err
	}
	s.mu.Lock()
	delete(s.inline, target)
	s.mu.Unlock()
	s.MountsChanged()
	return s.InlineLedger.EraseInline(target)
}

// ServeInline takes the calls of the agents that an earlier plugin has served, and returns the versions of the binary
// that they run. It must follow the first SetNodeMount of every NodeMount.
func (s *Service) ServeInline() (versions []string, err error) {
	for _, v := range s.inlineVolumes(func(inlineVolume) bool { return true }) {
		versions, err = append(versions, v.Version), errors.Join(err, s.serveInline(v.Published))
	}
	return versions, err
}

func (s *Service) inlineVolumes(match func(inlineVolume) bool) (found []inlineVolume) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, v := range s.inline {
		if match(v) {
			found = append(found, v)
		}
	}
	slices.SortFunc(found, func(x, y inlineVolume) int { return cmp.Compare(x.Target, y.Target) })
	return found
}

// offerStore has the descriptor store listen in the volume of each FUSE pod, also of one that has been replaced and has
// yet to leave its mounts.
func (l *datasetLoop) offerStore() error {
	l.offering.RLock()
	defer l.offering.RUnlock()
	var dirs []string
	for _, v := range l.inlineVolumes(func(v inlineVolume) bool {
		return v.Dir == l.dir && v.Role == inline.FusePod && v.stop != nil
	}) {
		dirs = append(dirs, v.Target)
	}
	return l.store.Offer(dirs)
}
