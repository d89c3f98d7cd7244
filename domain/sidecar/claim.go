package sidecar

import (
	"path"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
	"github.com/sluice/sluice/domain/locality"
	"github.com/sluice/sluice/domain/mount"
	"github.com/sluice/sluice/domain/share"
)

// Claim is a claim that a new pod names.
type Claim struct {
	Key      dataset.Key
	Presence dataset.Presence
	// OurClass is true if it has the storage class of datasets.
	OurClass   bool
	VolumeName string
	// Volume is nil if there is none of that name.
	Volume *ClaimVolume
}

// ClaimVolume is the volume of a claim that Sluice did not make.
type ClaimVolume struct {
	Driver, Handle string
	Attributes     map[string]string
	ReadOnly       bool
}

// Part is the part of a dataset that a claim stands for.
type Part struct {
	Dataset dataset.Key
	// SubPath is absolute within the dataset.
	SubPath  string
	ReadOnly bool
}

// Locate returns nil for a claim that leads to no dataset. One that does not exist yet can only be a Dataset's.
func (c Claim) Locate(layout mount.Layout) (*Part, *fault.Fault) {
	switch {
	case c.Presence != dataset.Foreign:
		return &Part{Dataset: c.Key, SubPath: "/"}, nil
	case c.VolumeName == "" && c.OurClass:
		return nil, fault.Waiting(ReasonUnservable, "claim %s is not bound yet, so its dataset is not known: create its volume before the pod", c.Key)
	case c.VolumeName != "" && c.Volume == nil:
		return nil, fault.Waiting(ReasonUnservable, "claim %s names the volume %s, which does not exist: create it before the pod", c.Key, c.VolumeName)
	case c.Volume == nil || c.Volume.Driver != mount.Driver:
		return nil, nil
	}
	volume, err := layout.ParseVolume(c.Volume.Handle, c.Volume.Attributes)
	if err != nil {
		return nil, fault.Invalid(ReasonUnservable, "the volume of claim %s: %v", c.Key.Name, err)
	}
	return &Part{volume.Home.Dataset, volume.SubPath, c.Volume.ReadOnly}, nil
}

// InOwner returns the same part of a guest, as a part of its owner.
func (p Part) InOwner(guest dataset.Spec, owner share.Owner) Part {
	ref, _ := guest.Reference()
	return Part{ref.Owner, path.Join(ref.SubPath, p.SubPath), p.ReadOnly || owner.ReadOnlyFor(guest)}
}

// Source returns the part, as the declared dataset's container serves it.
func (p Part) Source(d fuse.Declaration, container fuse.Container) Source {
	return Source{
		Container: container, SubPath: p.SubPath, ReadOnly: p.ReadOnly || d.Spec.ReadOnly(), DatasetReadOnly: d.Spec.ReadOnly(),
		Mounts: len(d.Spec.Mounts), SkipCheck: d.Tuning().SkipCheck.Sidecar,
		Cache: locality.Cache{Dataset: d.Key, HasWorkers: d.Workers != nil && d.Workers.Replicas > 0},
	}
}
