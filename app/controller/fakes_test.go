package controller_test

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuse"
	"github.com/sluice/sluice/domain/load"
	"github.com/sluice/sluice/domain/mount"
	"github.com/sluice/sluice/domain/share"
	"github.com/sluice/sluice/domain/status"
)

// cluster holds one dataset's objects. Like the adapters, it skips a write that would change nothing.
type cluster struct {
	declared fuse.Declaration
	binding  dataset.Binding
	secrets  fuse.Secrets
	config   *fuse.Config
	sites    map[string]*fuse.Site
	sidecars []fuse.Sidecar
	fleet    fleet
	setup    *fuse.SetupPod
	loads    []load.Load
	sharing  share.Facts
	status   status.Status
	design   fuse.Pod
	pods     int
	now      time.Time

	writes []string
	// fail makes the named calls fail.
	fail map[string]error
}

func (c *cluster) write(name string, change func()) error {
	if err := c.fail[name]; err != nil {
		return err
	}
	c.writes = append(c.writes, name)
	change()
	return nil
}

type declarations struct{ *cluster }

func (c declarations) Observe(context.Context) (fuse.Declaration, error) {
	c.declared.SecretVersions, c.declared.Prepared = c.status.SecretVersions, c.status.Prepared
	return c.declared, c.fail["read declarations"]
}

func (c declarations) Hold(context.Context) error { return c.fail["hold"] }

func (c declarations) LetGo(context.Context) error {
	return c.write("let go", func() {
		if c.declared.Dataset == dataset.Terminating {
			c.declared.Dataset = dataset.Absent
		}
		c.declared.Runtime, c.declared.Engine = dataset.Absent, nil
	})
}

func (c declarations) Report(_ context.Context, s status.Status) error {
	if reflect.DeepEqual(s, c.status) {
		return nil
	}
	return c.write("report", func() { c.status = s })
}

type volumes struct{ *cluster }

func (c volumes) Observe(context.Context, *dataset.Volume) (dataset.Binding, error) {
	return c.binding, c.fail["read volumes"]
}

func (c volumes) Take(_ context.Context, step dataset.BindStep, _ *dataset.Volume) error {
	switch b := &c.binding; step {
	case dataset.CreateClaim:
		return c.write("create claim", func() { b.Claim = dataset.Present })
	case dataset.CreateVolume:
		return c.write("create volume", func() { b.Volume = dataset.Present })
	case dataset.NudgeClaim:
		return c.write("nudge claim", func() { b.Nudged = true })
	case dataset.RemoveBoth:
		return c.write("unbind", func() { *b = dataset.Binding{Claim: dataset.Terminating, Volume: dataset.Terminating} })
	default:
		return fmt.Errorf("unexpected step %d", step)
	}
}

func (c volumes) Source(_ context.Context, claim string) (fuse.SourceVolume, error) {
	return fuse.SourceVolume{Claim: claim, CSI: fuse.CSISource{Driver: "nfs.csi"}}, c.fail["read source"]
}

type configs struct{ *cluster }

func (c configs) Secrets(_ context.Context, refs []fuse.SecretRef) (fuse.Secrets, error) {
	found := maps.Clone(c.secrets)
	maps.DeleteFunc(found, func(ref fuse.SecretRef, _ fuse.Secret) bool { return !slices.Contains(refs, ref) })
	return found, c.fail["read secrets"]
}

func (c configs) Store(_ context.Context, config fuse.Config) error {
	if reflect.DeepEqual(c.config, &config) {
		return nil
	}
	return c.write("store config", func() { c.config = &config })
}

func (c configs) Remove(context.Context) error {
	if c.config == nil {
		return nil
	}
	return c.write("remove config", func() { c.config = nil })
}

type sites struct{ *cluster }

func clone[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

func (c sites) Observe(_ context.Context, _ map[string]string, named []string) ([]fuse.Site, error) {
	var seen []fuse.Site
	for _, node := range slices.Sorted(maps.Keys(c.sites)) {
		if s := *c.sites[node]; len(s.Readers) > 0 || s.Pod != nil || s.Record != nil || slices.Contains(named, node) {
			s.Pod, s.Record = clone(s.Pod), clone(s.Record)
			seen = append(seen, s)
		}
	}
	return seen, c.fail["read sites"]
}

func (c sites) Design(container fuse.Container) (mount.FusePod, error) {
	c.design = fuse.Pod{FusePod: mount.FusePod{Revision: container.Image}}
	for _, secret := range container.Secrets {
		c.design.Secrets = append(c.design.Secrets, secret.Dir)
	}
	return c.design.FusePod, c.fail["design"]
}

func (c sites) Assign(_ context.Context, node string, a mount.Assignment) error {
	var record fuse.Record
	if old := c.sites[node].Record; old != nil {
		record = *old
	}
	if reflect.DeepEqual(record.Assignment, a) {
		return nil
	}
	record.Assignment, record.Current = a, false
	return c.write("assign "+node, func() { c.sites[node].Record = &record })
}

func (c sites) Forget(_ context.Context, node string) error {
	return c.write("forget "+node, func() { c.sites[node].Record = nil })
}

func (c sites) Start(_ context.Context, node string, _ time.Duration, nudge fuse.Nudge) (fuse.Pod, error) {
	pod := c.design
	c.pods++
	pod.UID, pod.Nudge = fmt.Sprint("p", c.pods), nudge
	return pod, c.write("start "+node, func() { c.sites[node].Pod = &pod })
}

func (c sites) Stop(_ context.Context, node string, grace time.Duration) error {
	if grace == 0 {
		return c.write("drop "+node, func() { c.sites[node].Pod = nil })
	}
	return c.write("stop "+node, func() { c.sites[node].Pod.Deleted, c.sites[node].Pod.Stopping = c.now, true })
}

func (c sites) Nudge(_ context.Context, node string, nudge fuse.Nudge) error {
	return c.write("nudge "+node, func() { c.sites[node].Pod.Nudge = nudge })
}

func (c sites) ConfirmIdle(context.Context, string) error { return c.fail["confirm idle"] }

func (c sites) Announce(_ fuse.Site, repair mount.Repair) {
	c.writes = append(c.writes, "announce "+repair.Cause)
}

type sidecars struct{ *cluster }

func (c sidecars) Observe(context.Context) ([]fuse.Sidecar, error) {
	return slices.Clone(c.sidecars), c.fail["read sidecars"]
}

func (c sidecars) Nudge(_ context.Context, pod string, nudge fuse.Nudge) error {
	i := slices.IndexFunc(c.sidecars, func(s fuse.Sidecar) bool { return s.Name == pod })
	return c.write("nudge "+pod, func() { c.sidecars[i].Nudge = nudge })
}

func (c sidecars) ConfirmNone(context.Context) error { return c.fail["confirm no sidecar"] }

// react plays Kubernetes' binder, kubelet and the node plugins.
func (c *cluster) react() {
	if b := &c.binding; b.Claim == dataset.Terminating {
		*b = dataset.Binding{}
	} else if b.Volume == dataset.Present {
		b.VolumeBound, b.ClaimBound = true, b.Nudged
	}
	defer c.runWorkers()
	for _, s := range c.sites {
		if s.Pod != nil && s.Pod.Terminating() {
			s.Pod = nil
		}
		if s.Record == nil {
			continue
		}
		report := mount.Report{PodUID: s.Record.Assignment.Pod.UID, State: mount.Starting, Repairs: s.Record.Report.Repairs}
		if !s.Record.Assignment.Discard {
			report.Unstored = s.Record.Report.Unstored
		}
		if s.Record.Assignment.Released {
			report.State = mount.Released
		} else if s.Pod != nil {
			report.State, report.Alive, report.Delivered, report.Applied = mount.Serving, true, s.Pod.Nudge.Revision, s.Pod.Nudge.Revision
		}
		s.Record.Report, s.Record.Answered, s.Record.Current = report, true, true
	}
}
