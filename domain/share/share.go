// Package share holds the rules by which one Dataset, the guest, reads through the FUSE pods of another, its owner.
package share

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
	"github.com/sluice/sluice/domain/mount"
)

// Annotation is the owner's consent: a comma list of namespaces, or "*".
const Annotation = "sluice.dev/share-with"

// Reasons why a guest cannot read.
const (
	ReasonOwnerMissing  fault.Reason = "OwnerMissing"
	ReasonOwnerNotReady fault.Reason = "OwnerNotReady"
	ReasonNotShared     fault.Reason = "NotShared"
	ReasonCycle         fault.Reason = "ReferenceCycle"
	ReasonChain         fault.Reason = "ReferenceChain"
)

// Consent says which namespaces may refer to a Dataset, besides its own.
type Consent struct {
	// List is the annotation, or nil.
	List *string
	// OpenByDefault is the install's answer for a Dataset without one.
	OpenByDefault bool
}

// Admits reports whether a guest in that namespace may read the owner.
func (c Consent) Admits(owner dataset.Key, namespace string) bool {
	switch {
	case namespace == owner.Namespace:
		return true
	case c.List == nil:
		return c.OpenByDefault
	}
	words := strings.FieldsFunc(strings.ToLower(*c.List), func(c rune) bool { return strings.ContainsRune(", \t\r\n", c) })
	return slices.Contains(words, "*") || slices.Contains(words, namespace)
}

// Condition is one of the owner's.
type Condition struct {
	Type    string
	True    bool
	Reason  fault.Reason
	Message string
}

// Owner is the Dataset that a guest refers to.
type Owner struct {
	fuse.Declaration
	Consent Consent
	// FileSystemType is its volume's, and is empty while it has none.
	FileSystemType string
	Conditions     []Condition
}

// Facts is a dataset's part in sharing.
type Facts struct {
	// Owner is nil unless the dataset is a guest with a valid reference.
	Owner *Owner
	// Visitors are the pods that read another dataset through this one's claim.
	Visitors []fuse.Reader
	// Guests are the Datasets whose volumes lead to this one, sorted. Consent is this one's.
	Guests  []dataset.Key
	Consent Consent
}

// Awaited returns the guests that the owner's deletion waits for. One that it does not admit could keep its volume for ever.
func (f Facts) Awaited(owner dataset.Key) []dataset.Key {
	return slices.DeleteFunc(slices.Clone(f.Guests), func(guest dataset.Key) bool { return !f.Consent.Admits(owner, guest.Namespace) })
}

// Admit says why the guest may not, or cannot, read its owner. Evict is true if its volume should go, once it is idle.
// An owner that does not consent tells nothing of itself.
func (o Owner) Admit(guest dataset.Key) (problem *fault.Fault, evict bool) {
	next, _ := o.Spec.Reference()
	switch {
	case o.Key == guest:
		return fault.Invalid(ReasonCycle, "the Dataset refers to itself: name the one that has the storage"), true
	case o.Dataset == dataset.Absent:
		return fault.Waiting(ReasonOwnerMissing, "Dataset %s does not exist: create it or change the dataset:// mount", o.Key), true
	case !o.Consent.Admits(o.Key, guest.Namespace):
		return fault.Waiting(ReasonNotShared, "Dataset %s is not shared with namespace %s: ask its owner to add that to its annotation %s", o.Key, guest.Namespace, Annotation), true
	case o.Spec.IsGuest() && next.Owner == guest:
		return fault.Invalid(ReasonCycle, "the Dataset and %s refer to each other: give one of them the storage", o.Key), true
	case o.Spec.IsGuest():
		return fault.Invalid(ReasonChain, "Dataset %s is itself a reference, and chains are not followed: refer to the Dataset that has the storage", o.Key), true
	}
	return nil, false
}

// Volume returns the guest's volume. One that is bound stays so while its owner is being deleted, and holds that up.
func (o Owner) Volume(guest fuse.Blueprint, layout mount.Layout, bound bool) (*dataset.Volume, *fault.Fault) {
	switch {
	case o.Deleting() && !bound:
		return nil, fault.Waiting(ReasonOwnerNotReady, "Dataset %s is being deleted, and takes no new guests", o.Key)
	case o.Engine == nil || o.FileSystemType == "":
		return nil, fault.Waiting(ReasonOwnerNotReady, "Dataset %s is not bound yet: see its Ready condition", o.Key)
	}
	ref, _ := guest.Spec.Reference()
	volume := mount.Volume{Home: layout.Home(o.Engine.Type(), o.Key), SubPath: ref.SubPath, FileSystemType: o.FileSystemType, Guest: guest.Key}
	modes := guest.Spec.Modes()
	if o.ReadOnlyFor(guest.Spec) {
		modes = []string{dataset.ReadOnlyMany}
	}
	return &dataset.Volume{
		Shape: dataset.VolumeShape{AccessModes: modes, NodeSelector: o.NodeSelector, Size: guest.Size}, Attributes: volume.Attributes(), Metadata: guest.Tuning.Metadata,
		Labels: map[string]string{"fluid.io/dataset.referring-name": o.Key.Name, "fluid.io/dataset.referring-namespace": o.Key.Namespace},
	}, nil
}

// ReadOnlyFor reports whether a guest with that spec may only read.
func (o Owner) ReadOnlyFor(guest dataset.Spec) bool {
	return o.Spec.ReadOnly() || guest.ReadOnly() || guest.Mounts[0].ReadOnly
}

// Counts reports whether the owner serves the reader. The pod of a guest that it does not admit will never get its
// volume, so it starts no FUSE pod and holds up no deletion. One that has the volume keeps it.
func (c Consent) Counts(owner dataset.Key, r fuse.Reader) bool {
	return r.Guest == "" || r.Mounted || c.Admits(owner, r.Namespace)
}

// Admitted returns the volumes of the guests that have readers on the site, and that may be mounted.
func (c Consent) Admitted(owner dataset.Key, s fuse.Site) []string {
	var volumes []string
	for _, reader := range s.Readers {
		if reader.Guest != "" && c.Admits(owner, reader.Namespace) {
			volumes = append(volumes, reader.Guest)
		}
	}
	slices.Sort(volumes)
	return slices.Compact(volumes)
}
