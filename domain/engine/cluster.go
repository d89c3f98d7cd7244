package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate/worker"
)

// ClusterEngine is an engine whose clients read from its masters and workers. So the claim and the FUSE pods wait for
// those, and those stay until the last FUSE pod has gone.
type ClusterEngine interface {
	Cluster(Inputs) Cluster
}

// Cluster is what such an engine needs besides its pods, and what it offers.
type Cluster struct {
	Objects []Object
	// MasterFirst holds workers back while no master is ready. MountsSources holds clients back until the first
	// master's agent has mounted the sources.
	MasterFirst, MountsSources bool
	// CacheRoots holds the directories of a node below which workers keep their caches.
	CacheRoots []string
	// HCFS and APIGateway are addresses for status.
	HCFS, APIGateway string
	// Ignored lists the fields that are set and have no effect.
	Ignored []string
	// Warning is about a cluster that serves.
	Warning *fault.Fault
}

// ObjectKind is the kind of an Object.
type ObjectKind string

// The kinds.
const (
	// Service is headless, and has the pods of its role whether or not they are ready.
	Service ObjectKind = "Service"
	// ConfigMap is shared by the datasets of a namespace that have the same class.
	ConfigMap ObjectKind = "ConfigMap"
	// NetworkPolicy lets only the dataset's own pods and sidecars reach its masters and workers.
	NetworkPolicy ObjectKind = "NetworkPolicy"
)

// ObjectRef names an Object.
type ObjectRef struct {
	Kind ObjectKind
	Name string
}

// Object is an object in the dataset's namespace.
type Object struct {
	ObjectRef
	Labels map[string]string
	// Role and Ports are a Service's, and Class and Data a ConfigMap's.
	Role  dataset.Role
	Ports []Port
	Class string
	Data  map[string]string
}

// Servers are a dataset's masters and workers as they are.
type Servers struct{ Masters, Workers worker.Set }

// Lead returns the pod whose agent speaks for the engine: the first master, or with none the first worker.
func (s Servers) Lead() worker.Pod {
	set := s.Masters
	if set.Replicas == 0 {
		set = s.Workers
	}
	pod, _ := set.Pod(0)
	return pod
}

// Ready reports whether most masters and some worker are, as far as any are wanted.
func (s Servers) Ready() bool {
	return s.mastersReady() && (s.Workers.Replicas == 0 || s.Workers.Ready() > 0)
}

func (s Servers) mastersReady() bool {
	return s.Masters.Replicas == 0 || 2*s.Masters.Ready() > s.Masters.Replicas
}

// awaited says what clients wait for.
func (s Servers) awaited(key dataset.Key, c Cluster) *fault.Fault {
	set, role := s.Workers, dataset.Worker
	switch {
	case !s.mastersReady():
		set, role = s.Masters, dataset.Master
	case s.Ready() && c.MountsSources && !s.Lead().Status.Engine.Mounted:
		return fault.Waiting(worker.ReasonStarting, "waiting for %s to mount the sources",
			key.PodName(dataset.Master, 0))
	case s.Ready():
		return nil
	}
	for _, pod := range set.Wanted() {
		if problem := pod.Problem(key.Namespace); problem != nil && !pod.Ready() {
			return problem
		}
	}
	return fault.Waiting(worker.ReasonStarting, "waiting for a %s: %d of %d are ready", role, set.Ready(), set.Replicas)
}

// withCluster adds the masters and the objects to d, which has the rest. A cluster needs all of its components.
func (d Desired) withCluster(c Cluster, components Components, in Inputs, r Renderer) Desired {
	d.Cluster, d.CacheRoots = &c, append([]string{}, c.CacheRoots...)
	if in.Servers.Masters.Replicas > 0 {
		d.Master = renderWorker(components[dataset.Master], in, r)
	}
	if invalid := fault.First(d.Master.Invalid, d.Worker.Invalid); invalid != nil {
		d.Volume = nil
		return d.Blocked(invalid)
	}
	if c.MasterFirst && !in.Servers.mastersReady() {
		d.Worker.Revision = nil
	}
	d.Awaited = in.Servers.awaited(d.Key, c)
	if d.Awaited != nil {
		d.Blocker, d.Volume, d.Pod = d.Awaited, nil, nodemount.FusePod{}
	}
	return d
}

// Unknown returns, as field.key, the keys of a map that are not among the known ones.
func Unknown[V any](field string, values map[string]V, known ...string) (fields []string) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if !slices.Contains(known, key) {
			fields = append(fields, fmt.Sprintf("%s.%.60s", field, key))
		}
	}
	return fields
}
