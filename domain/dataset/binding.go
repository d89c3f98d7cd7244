package dataset

import "github.com/sluice/sluice/domain/fault"

// Reasons why a dataset has no bound volume.
const (
	ReasonNameTaken   fault.Reason = "NameTaken"
	ReasonTerminating fault.Reason = "AwaitingTermination"
	ReasonBinding     fault.Reason = "Binding"
)

// Presence says whether an object exists.
type Presence int

// An object that is Foreign has our name but was made by someone else.
const (
	Absent Presence = iota
	Present
	Terminating
	Foreign
)

// Ours reports whether the object exists and Sluice is responsible for it.
func (p Presence) Ours() bool { return p == Present || p == Terminating }

// Volume is the volume and claim that a dataset should have.
type Volume struct {
	Spec VolumeSpec
	// Attributes are a hint for tools. The node plugin follows the live NodeMount, because they cannot be edited.
	Attributes map[string]string
	// Metadata is nil while the metadata list cannot be read; what is on the objects then stays.
	Metadata *VolumeMetadata
	// Labels go on both objects.
	Labels map[string]string
}

// VolumeSpec holds what Kubernetes does not let anyone edit on a bound volume or claim.
type VolumeSpec struct {
	AccessModes  []string
	NodeSelector map[string]string
	Size         string
}

// Binding is what exists of a dataset's volume and claim.
type Binding struct {
	Claim, Volume           Presence
	ClaimBound, VolumeBound bool
	// Orphaned is true if the volume is reserved for an earlier claim of the same name.
	Orphaned bool
	// Protected is true if Kubernetes protects the claim for a finished pod, such as a completed Job's.
	Protected bool
	// Touched is true if the claim was touched since the volume became bound.
	Touched bool
	// SpecDiffers is true if an object differs from the wanted VolumeSpec.
	SpecDiffers bool
	// MetadataDiffers is true if an object lacks the wanted metadata.
	MetadataDiffers bool
}

// Bound reports whether a pod can use the claim.
func (b Binding) Bound() bool {
	return b.Claim.Ours() && b.Volume.Ours() && b.ClaimBound && !b.Orphaned
}

// BindStep is the next write that a binding needs.
type BindStep int

// The steps of a binding.
const (
	NoStep BindStep = iota
	CreateClaim
	CreateVolume
	TouchClaim
	Relabel
	DeleteVolume
	DeleteBoth
	// UnprotectClaim lets a claim that is being deleted go, although finished pods name it.
	UnprotectClaim
)

// NeedsIdle reports whether the step would harm a reader.
func (s BindStep) NeedsIdle() bool { return s == DeleteBoth || s == UnprotectClaim }

// NextUnbindStep returns the step that takes away the binding of a dataset that has no readers.
func NextUnbindStep(b Binding) BindStep {
	switch {
	case b.Claim == Present || b.Volume == Present:
		return DeleteBoth
	case b.Claim == Terminating && b.Protected:
		return UnprotectClaim
	}
	return NoStep
}

// NextBindStep makes the claim first, then a volume that names the claim's UID, then touches the claim.
// In any other order two workers of Kubernetes' binder collide, and the loser waits 15 s for a resync.
// It also says what the binding waits for, if anything.
func NextBindStep(key Key, b Binding, inUse bool) (BindStep, *fault.Fault) {
	binding := fault.Waiting(ReasonBinding, "waiting for Kubernetes to bind claim %s", key)
	switch {
	case b.Claim == Foreign:
		return NoStep, NameTaken("PersistentVolumeClaim", key.String())
	case b.Volume == Foreign:
		return NoStep, NameTaken("PersistentVolume", key.VolumeName())
	case b.Claim == Terminating && b.Protected && !inUse:
		return UnprotectClaim, binding
	case b.Claim == Terminating:
		return NoStep, fault.Waiting(ReasonTerminating,
			"PersistentVolumeClaim %s is being deleted; it is made again once no pod uses it", key)
	case b.Volume == Terminating && b.Bound() && !inUse:
		return DeleteBoth, binding // a bound volume cannot go before its claim does
	case b.Volume == Terminating:
		return NoStep, fault.Waiting(ReasonTerminating,
			"PersistentVolume %s is being deleted; it is made again once no pod uses it", key.VolumeName())
	case b.Volume == Present && (b.Orphaned || b.Claim == Absent):
		return DeleteVolume, binding
	case b.Claim == Absent:
		return CreateClaim, binding
	case b.SpecDiffers && !inUse:
		return DeleteBoth, binding
	case b.Volume == Absent:
		return CreateVolume, binding
	case !b.ClaimBound && b.VolumeBound && !b.Touched:
		return TouchClaim, binding
	case !b.ClaimBound:
		return NoStep, binding
	case b.MetadataDiffers:
		return Relabel, nil
	}
	return NoStep, nil
}
