// Package diagnosis explains a pod or a dataset to a person, from as much of the cluster as that person may read.
// No result repeats a mount's source, an option or a container's output, since each can hold a password.
package diagnosis

import (
	"path"
	"slices"
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
)

// patience is how long a step that takes a moment may be outstanding before it counts as a fault.
const patience = 20 * time.Second

// Presence is the outcome of looking for an object.
type Presence int

// The outcomes. Unread is the zero value, so that nothing is called missing unless somebody looked.
const (
	Unread Presence = iota
	Missing
	Present
)

// Dataset is a Dataset, its runtime and its nodes.
type Dataset struct {
	Key      dataset.Key
	Presence Presence
	Age      time.Duration
	Spec     dataset.Spec
	// Behind is true while the conditions describe an earlier spec.
	Behind     bool
	Conditions []dataset.Condition
	Problems   []dataset.Problem
	Runtime    Runtime
	Nodes      []NodeState
}

// Runtime is the runtime of a Dataset's name.
type Runtime struct {
	Presence      Presence
	Kind, Profile string
	// SelectsNodes is true if it has a fuse.nodeSelector.
	SelectsNodes bool
}

// NodeState is a dataset on one node.
type NodeState struct {
	Node        string
	PodPresence Presence
	Pod         podstate.Pod
	PodAge      time.Duration
	// PodWarning is kubelet's latest complaint about the FUSE pod's volumes or sandbox.
	PodWarning string
	// Status is nil if the node's NodeMount is missing or unread. Obstacle is from the same NodeMount.
	Status   *nodemount.Status
	Obstacle string
}

// Pod is the pod in question.
type Pod struct {
	Key  dataset.Key
	Node string
	Age  time.Duration
	// Status is the word for it, such as Pending.
	Status                 string
	Succeeded, Terminating bool
	// Failure is set for a pod that has failed for good.
	Failure string
	// Mounted is true once kubelet has set up all of its volumes.
	Mounted bool
	// Unschedulable is the scheduler's reason.
	Unschedulable string
	// NeedsCache is true if a label demands a node that has a dataset's cache.
	NeedsCache bool
	// Containers leaves out Sluice's sidecars.
	Containers []Container
	// Warnings are kubelet's complaints about volumes and the sandbox, newest first.
	Warnings []string
	Uses     []Use
	// Alternatives names the Datasets of the namespace, if a claim is missing.
	Alternatives []string
}

// Container is one of a pod's containers.
type Container struct {
	Name string
	podstate.ContainerState
	// Ready is also true for a container that has done its work.
	Ready bool
}

// Use is one way in which a pod depends on storage: a claim, a sidecar, or being one of a dataset's own pods.
type Use struct {
	Claim *Claim
	// Sidecar is the container that serves the dataset, or the one that must finish before it.
	Sidecar *Container
	// Dataset is nil for a claim that leads to none. Owner is set if it is a guest.
	Dataset, Owner *Dataset
}

// Claim is a claim that a pod names.
type Claim struct {
	Name string
	// Volume is the pod's name for it. BoundTo is the PersistentVolume, once it is bound.
	Volume, BoundTo string
	Presence        Presence
	// Opaque is true if its volume could not be read, and might be a hand-written one of a dataset.
	Opaque bool
}

func (d Dataset) condition(kind string) (dataset.Condition, bool) {
	return dataset.FindCondition(d.Conditions, kind)
}

// problem returns the first in the status that fits.
func (d Dataset) problem(fits func(dataset.Problem) bool) (dataset.Problem, bool) {
	if i := slices.IndexFunc(d.Problems, fits); i >= 0 {
		return d.Problems[i], true
	}
	return dataset.Problem{}, false
}

func (d Dataset) node(node string) NodeState {
	if i := slices.IndexFunc(d.Nodes, func(s NodeState) bool { return s.Node == node }); i >= 0 {
		return d.Nodes[i]
	}
	return NodeState{Node: node}
}

func (p Pod) finished() bool { return p.Succeeded || p.Failure != "" }

// DatasetAt returns the dataset whose root on the nodes is that path. The mount root is not known from outside.
func DatasetAt(root string) (dataset.Key, bool) {
	dir, ok := dataset.MountRoot(path.Join(root, "../../../..")).DirOf(path.Clean(root))
	return dir.Dataset, ok
}
