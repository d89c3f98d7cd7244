package controller

import (
	"context"
	"errors"
	"time"

	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
)

// syncSites takes one step on each node. A failure on one holds up no other.
func (p *pass) syncSites(ctx context.Context) {
	for i := range p.facts.Sites {
		p.ok(p.syncSite(ctx, &p.facts.Sites[i]))
	}
}

func (p *pass) syncSite(ctx context.Context, site *fuse.Site) error {
	node, goal := site.Node.Name, p.facts.Goal()
	step, wait := fuse.Next(goal, *site, p.now)
	p.runAgain(wait)
	switch step {
	case fuse.Start:
		return p.start(ctx, site)
	case fuse.Forget:
		return p.Sites.Forget(ctx, node)
	case fuse.Release:
		return p.Sites.Assign(ctx, node, p.facts.Release(*site))
	case fuse.Retire:
		if err := p.Sites.ConfirmIdle(ctx, node); err != nil {
			return err
		}
		return p.Sites.Stop(ctx, node, site.RetireGrace())
	case fuse.Replace:
		return p.Sites.Stop(ctx, node, site.RetireGrace())
	case fuse.Drop:
		return p.Sites.Stop(ctx, node, 0)
	case fuse.Keep, fuse.AwaitReaders:
	}
	if !p.facts.KeepsRecord(*site) {
		return nil
	}
	if p.facts.Config != nil && site.KeepsMounts(p.facts.Config.Mounts) {
		return errors.Join(p.nudge(ctx, *site), p.assign(ctx, site, nil)) // kubelet takes longest, so it is told first
	}
	// The node must know of a removed mount before the client acts on it.
	if err := p.assign(ctx, site, nil); err != nil || p.facts.Config == nil {
		return err
	}
	return p.nudge(ctx, *site)
}

func (p *pass) nudge(ctx context.Context, site fuse.Site) error {
	nudge, wait := fuse.NextNudge(p.facts.Config.Revision, site, p.now)
	if p.runAgain(wait); nudge == nil {
		return nil
	}
	return p.Sites.Nudge(ctx, site.Node.Name, *nudge)
}

func (p *pass) start(ctx context.Context, site *fuse.Site) error {
	node := site.Node.Name
	if p.started >= fuse.StartsPerPass {
		p.runAgain(time.Millisecond)
		return nil
	}
	if site.Record == nil || site.Record.Assignment.Released {
		if err := p.assign(ctx, site, nil); err != nil {
			return err
		}
	}
	pod, err := p.Sites.Start(ctx, node, p.facts.Config.Grace(*site), fuse.Nudge{Revision: p.facts.Config.Revision, At: p.now})
	if err == nil {
		site.Pod = &pod
		p.started++
	}
	p.facts.Refusals[node] = p.refusal(err)
	return p.assign(ctx, site, p.facts.Refusals[node])
}

func (p *pass) assign(ctx context.Context, site *fuse.Site, refusal *fault.Fault) error {
	assignment := p.facts.Assignment(*site, refusal)
	assignment.Guests = p.facts.Sharing.Consent.Admitted(p.facts.Key, *site)
	if err := p.Sites.Assign(ctx, site.Node.Name, assignment); err != nil {
		return err
	}
	for _, repair := range site.Unannounced() {
		p.Sites.Announce(*site, repair)
	}
	if site.Record == nil {
		site.Record = &fuse.Record{}
	}
	site.Record.Assignment = assignment
	return nil
}
