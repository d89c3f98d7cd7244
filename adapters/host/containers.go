package host

import (
	"context"
	"slices"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/node/health"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/ports"
)

// Containers implements ports.Containers. It needs the host's PID namespace.
type Containers struct {
	Mounts  *Mounts
	Control linux.FuseControl
}

// container is the processes of a pod that share a mount namespace.
type container struct {
	mounts    *Mounts
	namespace string
	name      string
	processes []linux.Process
}

// find returns the pods' containers, without their sandboxes. The caller closes their processes.
func (c Containers) find(podUIDs []string) ([]container, error) {
	processes, err := linux.PodProcesses(podUIDs)
	byNamespace := map[string][]linux.Process{}
	for _, p := range processes {
		namespace := p.MountNamespace()
		byNamespace[namespace] = append(byNamespace[namespace], p)
	}
	var found []container
	for namespace, members := range byNamespace {
		next := container{mounts: c.Mounts, namespace: namespace, processes: members}
		table, _ := next.Table() // empty if it has just ended
		var ok bool
		next.name, ok = mount.ContainerName(table, members[0].PodUID)
		if ok && namespace != "" {
			found = append(found, next)
		} else {
			closeAll(members)
		}
	}
	return found, err
}

// Each calls visit for each running container of the pods.
func (c Containers) Each(podUIDs []string, visit func(podUID, name string, space ports.MountSpace)) error {
	found, err := c.find(podUIDs)
	for _, next := range found {
		visit(next.processes[0].PodUID, next.name, next)
		closeAll(next.processes)
	}
	return err
}

// Table tries each process, because short-lived ones may have ended.
func (c container) Table() (table mount.Table, err error) {
	for _, p := range c.processes {
		if table, err = p.Table(); err == nil && len(table) > 0 {
			break
		}
	}
	return table, err
}

func (c container) Apply(ctx context.Context, edit mount.Change) error {
	for _, p := range c.processes {
		namespace, err := p.OpenNamespace()
		if err != nil {
			continue
		}
		// Once a thread has joined, it holds the namespace by itself.
		defer namespace.Close()
		return c.mounts.bounded(ctx, edit.DatasetRoot(), edit.Point+" in container "+c.name+" of pod "+p.PodUID,
			func(ctx context.Context) error {
				return change(ctx, edit, namespace.Enter)
			})
	}
	return nil
}

// Clients takes hold of the FUSE pod's processes, except those of containers that others have added to it.
func (c Containers) Clients(podUID, container string, exited func()) (ports.Clients, error) {
	found, err := c.find([]string{podUID})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	held := &clients{control: c.Control, stop: cancel}
	for _, next := range found {
		if next.name != container {
			closeAll(next.processes)
			continue
		}
		held.all = append(held.all, next.processes...)
	}
	held.serving = slices.DeleteFunc(slices.Clone(held.all), func(p linux.Process) bool { return !p.ServesFUSE() })
	if err := linux.WatchExits(ctx, held.serving, exited); err != nil {
		held.Close()
		return nil, err
	}
	return held, nil
}

type clients struct {
	control      linux.FuseControl
	all, serving []linux.Process
	stop         context.CancelFunc
}

func (c *clients) Traffic(mounts mount.Table) health.Traffic {
	traffic := health.Traffic{
		Waiting: slices.ContainsFunc(mounts, func(e mount.Entry) bool {
			return e.IsFUSE() && c.control.Waiting(e.Device)
		}),
	}
	if traffic.Waiting {
		for _, p := range c.serving {
			traffic.Calls += p.Calls()
		}
	}
	return traffic
}

func (c *clients) Kill() {
	for _, p := range c.all {
		p.Kill()
	}
}

// KillStopped ends the connections too: the kernel aborts one when its client's device closes.
func (c *clients) KillStopped() bool {
	killed := false
	for _, p := range c.all {
		if p.Stopped() {
			p.Kill()
			killed = true
		}
	}
	return killed
}

func (c *clients) Close() {
	c.stop()
	closeAll(c.all)
}

func closeAll(processes []linux.Process) {
	for _, p := range processes {
		p.Close()
	}
}
