// Package controller is the use case that keeps one dataset's objects in step with its declaration.
package controller

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
	"github.com/sluice/sluice/domain/load"
	"github.com/sluice/sluice/domain/mount"
	"github.com/sluice/sluice/domain/status"
	"github.com/sluice/sluice/ports"
)

// refusalRetry is the pause before a refused write is tried again. Nothing that we watch tells when a quota
// or a Pod Security level changes.
const refusalRetry = 3 * time.Second

// Dataset is the ports of one dataset.
type Dataset struct {
	Declarations ports.Declarations
	Volumes      ports.Volumes
	Configs      ports.Configs
	Sites        ports.Sites
	Sidecars     ports.Sidecars
	Workers      ports.Workers
	Setups       ports.Setups
	Loads        ports.Loads
	Shares       ports.Shares
	Layout       mount.Layout
}

// pass is one round of observing, deciding and acting.
type pass struct {
	Dataset
	now    time.Time
	facts  status.Facts
	inputs fuse.Inputs
	loads  []load.Load
	pod    mount.FusePod // what design has rendered
	again  time.Duration
	errors []error
	// started counts the FUSE pods that this pass has made.
	started int
}

// Sync takes the next steps for the dataset and reports its status. It returns how soon it needs to run again
// even if nothing changes, or zero.
func (d Dataset) Sync(ctx context.Context, now time.Time) (time.Duration, error) {
	declared, err := d.Declarations.Observe(ctx)
	if err != nil {
		return 0, err
	}
	if wait := declared.AwaitsPartner(now); wait > 0 {
		return wait, nil
	}
	p := &pass{Dataset: d, now: now}
	p.facts.Declaration, p.facts.Tuning, p.facts.Blocker = declared, declared.Tuning(), declared.Check()
	p.facts.Refusals = map[string]*fault.Fault{}
	if err := p.observe(ctx); err != nil {
		return 0, err
	}
	serving := !declared.Ending() || p.inUse() || len(p.facts.Sidecars) > 0 || len(p.facts.Sharing.Awaited(declared.Key)) > 0 ||
		slices.ContainsFunc(p.facts.Sites, p.facts.Goal().AwaitsUploads)
	// The claim is the very first write. One that appears just after the scheduler has missed it trips a race
	// between the scheduler's own caches, which costs a pod of the same apply up to 2 s of backoff.
	if serving && declared.Spec.IsGuest() {
		p.visit(ctx)
	} else if serving {
		p.design(ctx)
		p.bind(ctx)
	}
	if err := d.Declarations.Hold(ctx); err != nil {
		return 0, err
	}
	p.configure(ctx)
	p.syncLoads(ctx)
	switch {
	case serving && declared.Spec.IsGuest():
		p.retire(ctx)
	case serving:
		p.syncSites(ctx)
		if p.designWorkers(); !declared.Ending() {
			p.syncWorkers(ctx)
		}
		p.nudgeSidecars(ctx)
	case p.tearDown(ctx) && declared.Deleting() && !declared.LetGo:
		return 0, d.Declarations.LetGo(ctx)
	}
	err = errors.Join(p.errors...)
	if errors.Is(err, ports.ErrStale) {
		return 0, err // a status made from outdated facts would only flicker
	}
	return p.again, errors.Join(err, d.Declarations.Report(ctx, status.Summarize(p.facts)))
}

func (p *pass) observe(ctx context.Context) (err error) {
	if err := p.observeNodes(ctx); err != nil {
		return err
	}
	if p.facts.Sidecars, err = p.Sidecars.Observe(ctx); err != nil {
		return err
	}
	if p.facts.Sharing, err = p.Shares.Observe(ctx); err != nil {
		return err
	}
	if p.facts.Dataset == dataset.Absent { // its annotation has gone with it, and may have been a refusal
		p.facts.Sharing.Consent.OpenByDefault = false
	}
	p.loads, err = p.Loads.Observe(ctx)
	return err
}

func (p *pass) inUse() bool {
	return len(fuse.Readers(p.facts.Sites))+len(p.facts.Sharing.Visitors) > 0
}

// tearDown removes everything that was made for the dataset, and reports whether all of it is gone.
func (p *pass) tearDown(ctx context.Context) bool {
	var err error
	p.facts.Binding, err = p.Volumes.Observe(ctx, nil)
	return p.ok(err) && p.unbind(ctx) && p.retire(ctx) && !p.facts.Binding.Claim.Ours() && !p.facts.Binding.Volume.Ours()
}

// retire removes the dataset's pods, records and config, and reports whether all are gone.
func (p *pass) retire(ctx context.Context) bool {
	p.facts.Fleet.Replicas = 0
	p.syncWorkers(ctx)
	p.syncSites(ctx)
	remains := func(s fuse.Site) bool { return s.Pod != nil || s.Record != nil }
	if !p.ok(p.Setups.Remove(ctx)) || len(p.facts.Fleet.Pods)+len(p.facts.Sidecars) > 0 || slices.ContainsFunc(p.facts.Sites, remains) {
		return false
	}
	return p.ok(p.Configs.Remove(ctx))
}

// ok notes err for the status and for a retry, and reports whether there was none.
func (p *pass) ok(err error) bool {
	if refusal := p.refusal(err); refusal != nil {
		p.facts.Failure = fault.First(p.facts.Failure, refusal)
	}
	return err == nil
}

// refusal returns the fault in err, for the caller to report. Any other error fails the pass.
func (p *pass) refusal(err error) *fault.Fault {
	if refusal := fault.From(err); refusal != nil {
		p.runAgain(refusalRetry)
		return refusal
	}
	if err != nil {
		p.errors = append(p.errors, err)
		p.facts.Failure = fault.First(p.facts.Failure, fault.Waiting(status.ReasonError, "%v", err))
	}
	return nil
}

func (p *pass) runAgain(after time.Duration) {
	if after > 0 && (p.again == 0 || after < p.again) {
		p.again = after
	}
}
