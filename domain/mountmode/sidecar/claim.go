package sidecar

import (
	"path"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode"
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
func (c Claim) Locate(mountRoot dataset.MountRoot) (*Part, *fault.Fault) {
	switch {
	case c.Presence != dataset.Foreign:
		return &Part{Dataset: c.Key, SubPath: "/"}, nil
	case c.VolumeName == "" && c.OurClass:
		return nil, fault.Waiting(ReasonUnservable, "claim %s is not bound yet, so its dataset is not known", c.Key).
			Advise("create its volume before the pod")
	case c.VolumeName != "" && c.Volume == nil:
		return nil, fault.Waiting(ReasonUnservable, "claim %s names the volume %s, which does not exist",
			c.Key, c.VolumeName).
			Advise("create it before the pod")
	case c.Volume == nil || c.Volume.Driver != mountmode.Driver:
		return nil, nil
	}
	volume, err := mountmode.ParseVolume(mountRoot, c.Volume.Handle, c.Volume.Attributes)
	if err != nil {
		return nil, fault.Invalid(ReasonUnservable, "the volume of claim %s: %v", c.Key.Name, err)
	}
	return &Part{volume.Dir.Dataset, volume.SubPath, c.Volume.ReadOnly}, nil
}

// InOwner returns the same part of a guest, as a part of its owner.
func (p Part) InOwner(guest dataset.Spec, owner dataset.Owner) Part {
	ref, _ := guest.Reference()
	return Part{ref.Owner, path.Join(ref.SubPath, p.SubPath), p.ReadOnly || owner.ReadOnlyFor(guest)}
}

// CheckReach refuses a sidecar for another namespace's dataset, because it would bring the keys into the pod.
func CheckReach(claim, target dataset.Key) *fault.Fault {
	if target.Namespace == claim.Namespace {
		return nil
	}
	return fault.Invalid(ReasonUnservable, "claim %s leads to dataset %s, whose keys cannot leave its namespace",
		claim.Name, target).
		Advise("read it without a sidecar")
}
