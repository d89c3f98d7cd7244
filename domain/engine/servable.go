package engine

import (
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode/placement"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

// CheckServable says why a new pod cannot read the declared dataset through the claim.
func CheckServable(claim dataset.Key, d Declaration) *fault.Fault {
	switch {
	case d.Dataset == dataset.Absent && d.Runtime == dataset.Absent && d.Key.Name == claim.Name:
		return fault.Waiting(sidecar.ReasonUnservable, "neither a claim nor a Dataset %s exists", d.Key).
			Advise("create it before the pod, or correct claimName")
	case d.Deleting() && d.Key.Namespace == claim.Namespace:
		return fault.Invalid(sidecar.ReasonUnservable, "dataset %s is being deleted", d.Key).
			Advise("create the pod once it has been made again")
	}
	return d.Check()
}

// NoClient says why no pod can read a dataset whose engine has no client.
func NoClient(key dataset.Key) *fault.Fault {
	return fault.Invalid(dataset.ReasonInvalidRuntime, "runtime %s has no client, so no pod can mount its claim", key).
		Advise("give its class a client, or unset client.disabled")
}

// Source returns the part of the declared dataset, as its FUSE container serves it.
func (d Declaration) Source(p sidecar.Part, c Container) sidecar.Source {
	return sidecar.Source{
		Dir: c.Dir, Mounter: c.Mounter, FileSystemType: c.FileSystemType, NodeSelector: c.NodeSelector,
		SubPath: p.SubPath, ReadOnly: p.ReadOnly || d.Spec.ReadOnly(), DatasetReadOnly: d.Spec.ReadOnly(),
		Mounts: len(d.Spec.Mounts), SkipCheck: d.Settings().SkipCheck.Sidecar,
		Cache: placement.Cache{Dataset: d.Key, HasWorkers: d.Workers != nil && d.Workers.Replicas > 0},
	}
}
