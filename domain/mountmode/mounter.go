package mountmode

import (
	"slices"
	"time"

	"github.com/sluice/sluice/domain/dataset"
)

// Mounter is who mounts the dataset in a pod. The checks that differ by it are in agent.go, image.go and none.go of
// package health, and the pod fields in the same files of package fusepod.
type Mounter int

const (
	// Image mounts by itself, from config.json. All that is known of it comes from the mount table and from kubelet.
	Image Mounter = iota
	// Agent is the sluice binary, which runs stock clients from a plan.
	Agent
	// None mounts nothing. The agent only runs beside the container's own program, and a volume is a plain directory.
	None
)

// MounterOf reads the stored form, in which only the agent is named.
func MounterOf(agent bool) Mounter {
	if agent {
		return Agent
	}
	return Image
}

// Reports is true if the pod tells its node which config it runs, what fails, and what it has yet to store.
func (m Mounter) Reports() bool { return m != Image }

// NeedsBinary is true if the pod cannot start without the sluice binary.
func (m Mounter) NeedsBinary() bool { return m != Image }

// ExitsOnSignal is true if the pod ends on SIGTERM, as soon as all is stored. Many images ignore it.
func (m Mounter) ExitsOnSignal() bool { return m != Image }

// ClearsDeadMounts is false if the node must detach them, since many images cannot start over one.
func (m Mounter) ClearsDeadMounts() bool { return m == Agent }

// MayHoldData reports whether a mount below the dataset's root can be a client's. The agent's are all FUSE mounts, on
// a root of its own that holds only mount points.
func (m Mounter) MayHoldData(isFUSE bool) bool { return isFUSE || m == Image }

// Paths returns where the mounts may appear. Some images go by a mount's name, and the agent always by its path.
func (m Mounter) Paths(mounts []dataset.MountPath) []dataset.MountPath {
	paths := slices.Clone(mounts)
	for i := range paths {
		if m == Agent {
			paths[i].Name = ""
		}
	}
	return paths
}

// DeletionGrace is how long a pod that Sluice deletes may take. An agent at work exits as soon as all is stored, and
// may have been given data since its last report. Any other pod may use all of the time, so that is short unless its
// client may have writes to flush.
func (m Mounter) DeletionGrace(alive, writable bool) time.Duration {
	switch {
	case m == Agent && alive:
		return 24 * time.Hour
	case writable:
		return 30 * time.Second
	}
	return 2 * time.Second
}

// RunsUnprivileged is true if a sidecar can leave the mounting to its platform.
func (m Mounter) RunsUnprivileged() bool { return m != Agent }

// Mounts is false for a plain directory. The node's worker then has its socket in there.
func (m Mounter) Mounts() bool { return m != None }

// Relays is true if the pod's mounts can have a relay, and so can outlive it.
func (m Mounter) Relays() bool { return m == Agent }
