package node_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/inline"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/ports"
)

func (*machine) User(context.Context, dataset.Key) (int64, error) { return 1234, nil }

// agentVolumes is the part of a machine that serves agents with no privileges.
type agentVolumes struct {
	ports.AgentRoot
	ports.FuseMounter

	mu      sync.Mutex
	saved   map[string]inline.Published
	sockets map[string]ports.MountCalls
	// done lists the effects. The tier holds size, of which a trim leaves unsent.
	done         []string
	size, unsent int64
	rebooted     bool
}

func (a *agentVolumes) with(change func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.saved == nil {
		a.saved, a.sockets = map[string]inline.Published{}, map[string]ports.MountCalls{}
	}
	change()
}

func (a *agentVolumes) did(format string, args ...any) error {
	a.with(func() { a.done = append(a.done, fmt.Sprintf(format, args...)) })
	return nil
}

// effects returns those since the last call.
func (a *agentVolumes) effects() (done []string) {
	a.with(func() { done, a.done = a.done, nil })
	return done
}

func (a *agentVolumes) Make(_ context.Context, p inline.Published, source string) error {
	return a.did("make %s of %s", p.Target, source)
}

func (a *agentVolumes) Made(inline.Published) (made bool) {
	a.with(func() { made = !a.rebooted })
	return made
}

func (a *agentVolumes) Opener(inline.Published) func() (ports.AgentMounts, error) {
	return func() (ports.AgentMounts, error) { return ports.AgentMounts{Root: a, Mounter: a}, nil }
}

func (a *agentVolumes) Mount(point string, options relay.MountOptions) (int, mount.Device, error) {
	return 0, mount.Device{}, a.did("mount %s with %v", point, slices.Concat(options.Flags, options.Data))
}

func (a *agentVolumes) Unmount(point string) error { return a.did("unmount %s", point) }

func (a *agentVolumes) Attach(path, staged string) error {
	return a.did("attach %s at %s", staged, path)
}

func (*agentVolumes) Staged(p inline.Published) ([]string, error) {
	return []string{p.StagingDir() + "/old"}, nil
}

func (a *agentVolumes) WriteReport(dir dataset.Dir, text []byte) error {
	return a.did("report %s of %s", text, dir.Dataset)
}

func (a *agentVolumes) LoadInline() (volumes []inline.Published, _ error) {
	a.with(func() { volumes = slices.Collect(maps.Values(a.saved)) })
	return volumes, nil
}

func (a *agentVolumes) SaveInline(p inline.Published) error {
	a.with(func() { a.saved[p.Target] = p })
	return nil
}

func (a *agentVolumes) EraseInline(target string) error {
	a.with(func() { delete(a.saved, target) })
	return nil
}

func (a *agentVolumes) Serve(dir string, calls ports.MountCalls) (func(), error) {
	a.with(func() { a.sockets[dir] = calls })
	return func() { a.with(func() { delete(a.sockets, dir) }) }, nil
}

func (a *agentVolumes) socket(dir string) (calls ports.MountCalls) {
	a.with(func() { calls = a.sockets[dir] })
	return calls
}

func (a *agentVolumes) Prepare(_ context.Context, _ string, user int64) error {
	return a.did("give the tier to %d", user)
}

func (a *agentVolumes) Size(context.Context, []string, int64) (size int64, _ error) {
	a.with(func() { size = a.size })
	return size, nil
}

func (a *agentVolumes) Trim(_ context.Context, parents []string) error {
	a.with(func() { a.size = a.unsent })
	return a.did("trim %v", parents)
}
