package node

import (
	"context"
	"errors"

	"github.com/sluice/sluice/app/sidecar"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/node/inline"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/ports"
)

// agentCalls implements ports.MountCalls for one pod. It trusts nothing that it is given.
type agentCalls struct {
	service *Service
	volume  inline.Published
	opener  func() (ports.AgentMounts, error)
	// mounts has no Root until the first call that needs one. Views is a sidecar's, and viewsErr its last failure.
	mounts   ports.AgentMounts
	views    *sidecar.Views
	viewsErr error
}

// admitted makes a change unless the pod has been replaced, or its dataset released, since it got its volume.
func (a *agentCalls) admitted(change func() error) error {
	s := a.service
	if a.volume.Role == inline.FusePod {
		s.mu.Lock()
		l := s.loops[a.volume.Dir]
		s.mu.Unlock()
		if l == nil {
			return errors.New(a.volume.Refusal(s.Node, nil))
		}
		l.changingRoot.Lock()
		defer l.changingRoot.Unlock()
		if refusal := a.volume.Refusal(s.Node, l.currentSpec()); refusal != "" {
			return errors.New(refusal)
		}
	}
	if a.mounts.Root == nil {
		if err := a.open(); err != nil {
			return err
		}
	}
	return change()
}

func (a *agentCalls) open() (err error) {
	if a.mounts, err = a.opener(); err != nil || a.volume.Role != inline.Sidecar {
		return err
	}
	a.views = &sidecar.Views{
		AgentRoot: a.mounts.Root, Space: a.mounts.Views, DatasetDir: a.volume.MountDir(), Dir: a.volume.ViewsDir(),
		Wanted: a.volume.Views, Failed: func(err error) { a.viewsErr = err },
	}
	a.mounts.Root = a.views
	return nil
}

// staged makes a change to the mount of that name.
func (a *agentCalls) staged(name string, change func(point string) error) error {
	point, err := a.volume.StagingPath(name)
	if err != nil {
		return err
	}
	return a.admitted(func() error { return change(point) })
}

func (a *agentCalls) checkRoom() error {
	table, err := a.service.Mounts.Table()
	if err != nil {
		return err
	}
	return a.volume.CheckRoom(table)
}

func (a *agentCalls) Begin() error {
	return a.admitted(func() error {
		points, err := a.service.InlineTargets.Staged(a.volume)
		for _, point := range points {
			err = errors.Join(err, a.mounts.Mounter.Unmount(point))
		}
		if err == nil {
			err = a.open() // the last agent may have closed the root
		}
		if err == nil && a.views != nil && a.volume.SkipWait {
			return a.views.SkipWait(context.Background())
		}
		return err
	})
}

func (a *agentCalls) Mount(name string, options relay.MountOptions) (fd int, device mount.Device, err error) {
	err = a.staged(name, func(point string) (err error) {
		if err = a.checkRoom(); err == nil {
			fd, device, err = a.mounts.Mounter.Mount(point, options.Untrusted())
		}
		return err
	})
	return fd, device, err
}

func (a *agentCalls) RaiseReadAhead(name string, size int) error {
	return a.staged(name, func(point string) error {
		return a.mounts.Mounter.RaiseReadAhead(point, min(max(size, 0), relay.LargeRead))
	})
}

// Unmount is also for a pod that has been replaced, since it changes only that pod's own volume.
func (a *agentCalls) Unmount(name string) error {
	if point, err := a.volume.StagingPath(name); err == nil && a.mounts.Mounter != nil {
		return a.mounts.Mounter.Unmount(point)
	}
	return a.staged(name, func(point string) error { return a.mounts.Mounter.Unmount(point) })
}

func (a *agentCalls) Attach(path, name string) error {
	if err := errors.Join(inline.CheckPaths(path), a.checkRoom()); err != nil {
		return err
	}
	return a.staged(name, func(point string) error { return a.mounts.Root.Attach(path, point) })
}

func (a *agentCalls) Retain(paths []string) error {
	err := inline.CheckPaths(paths...)
	if err == nil && a.volume.Role == inline.Sidecar { // its views follow by stacking
		err = a.checkRoom()
	}
	if err != nil {
		return err
	}
	return a.admitted(func() error { return a.mounts.Root.Retain(paths) })
}

func (a *agentCalls) CloseRoot() error {
	return a.admitted(func() error { return a.mounts.Root.Close() })
}

// Report keeps a FUSE pod's report where it outlives the pod. A sidecar's only says when its views may be made.
func (a *agentCalls) Report(text []byte, ready bool) error {
	return a.admitted(func() error {
		if a.volume.Role == inline.FusePod {
			return a.service.InlineTargets.WriteReport(a.volume.Dir, text)
		} else if a.views == nil {
			return nil
		}
		a.viewsErr = a.checkRoom()
		if a.viewsErr == nil {
			a.views.Follow(client.Report{Ready: ready})
		}
		return a.viewsErr
	})
}
