// Package worker is the pod-state model of a dataset's workers and masters: which to make, update in place or replace,
// and where.
package worker

import (
	"fmt"
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
)

// Reasons why a worker is not ready, besides those that it shares with FUSE pods.
const (
	ReasonStarting    fault.Reason = "WorkerStarting"
	ReasonAwaitsNode  fault.Reason = "WorkerAwaitsNode"
	ReasonMountFailed fault.Reason = "WorkerMountFailed"
	ReasonResizeWaits fault.Reason = "ResizeDeferred"
)

// Revision holds a hash for each part of a worker that changes in its own way.
type Revision struct {
	// Fixed covers all that Kubernetes cannot change in a pod.
	Fixed                      string
	Image, Resources, Metadata string
	// Options covers the client's options, but not its keys.
	Options string
}

// Affinity ties a pod to a node. Its zero value leaves the choice to the scheduler.
type Affinity struct {
	Node     string
	Required bool
}

// Resize is how far kubelet is with the pod's CPU and memory.
type Resize int

// The states of a resize.
const (
	Resized Resize = iota
	Resizing
	// Deferred waits for room on the node, or for the container to use less.
	Deferred
	// Infeasible can never be done there.
	Infeasible
)

// Pod is a worker or a master.
type Pod struct {
	Role      dataset.Role
	Ordinal   int
	Name, UID string
	// Node is empty until the pod is scheduled.
	Node     string
	NodeGone bool
	// IP is empty until it has started.
	IP string
	// Evicted is true if its node asks for it to go.
	Evicted bool
	// HostPaths are those of its volumes.
	HostPaths []string
	Affinity  Affinity
	// Has is what the pod was last given. A part is empty while an update is half done.
	Has                   Revision
	Terminating, Finished bool
	Created               time.Time
	// Rejections counts the latest pods of its name that kubelet has refused.
	Rejections int
	// KubeletReady is the pod's own condition. Restarting is true until kubelet has acted on a new image.
	KubeletReady, Restarting bool
	Resize                   Resize
	ResizeMessage            string
	Container                podstate.ContainerState

	Mounter mountmode.Mounter
	// Config is the revision of its stored plan, if it has one.
	Config  string
	Refresh fuseconfig.Refresh
	// Status is what its node says of that agent.
	Status nodemount.WorkerStatus
}

// Ready reports whether the worker serves, with whatever settings.
func (p Pod) Ready() bool {
	return p.KubeletReady && !p.Terminating && !p.Finished && !p.NodeGone && (!p.Mounter.Reports() || p.Status.Alive)
}

// RolledOut reports whether the worker is ready, and really runs what it was last given.
func (p Pod) RolledOut() bool {
	serves := !p.Mounter.Reports() || (p.Status.Applied == p.Config && p.Status.Current)
	return p.Ready() && serves && !p.Restarting && p.Resize == Resized && p.Has.Resources != ""
}

// Problem says why the worker does not settle by itself, or nil if it may.
func (p Pod) Problem(namespace string) *fault.Fault { return p.problem(namespace).At(p.Node, p.Name) }

func (p Pod) problem(namespace string) *fault.Fault {
	name := fmt.Sprintf("%s %s/%s", p.Role, namespace, p.Name)
	switch {
	case p.RolledOut() || p.Terminating:
		return nil
	case p.Container.Unschedulable != "" && p.Affinity.Required:
		return fault.Waiting(ReasonAwaitsNode, "%s waits for node %s, which has its cache", name, p.Affinity.Node).
			Advise("uncordon it, make room there, or set updateStrategy to %s (%s)",
				InPlaceIfPossible, p.Container.Unschedulable)
	case p.Mounter.Reports() && p.Status.Error != "" && p.Status.Applied == p.Config:
		return fault.Waiting(ReasonMountFailed, "%s: %s", name, p.Status.Error).
			Advise("see kubectl logs -n %s %s", namespace, p.Name)
	case p.Resize == Deferred:
		return fault.Waiting(ReasonResizeWaits, "%s cannot be resized yet: %s", name, p.ResizeMessage).
			Advise("make room on node %s, or change %s.resources", p.Node, p.Role)
	case p.Container.Running:
		return nil
	}
	return p.Container.Problem(name, namespace, p.Name)
}

// Rejected reports whether kubelet has refused the pod.
func (p Pod) Rejected() bool { return p.Finished && p.Container.NeverRan }
