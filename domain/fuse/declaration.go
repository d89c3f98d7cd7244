package fuse

import (
	"strings"
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mount"
	"github.com/sluice/sluice/domain/mountmode"
)

// Reasons why a dataset has no runtime to work with.
const (
	ReasonDatasetMissing fault.Reason = "DatasetMissing"
	ReasonRuntimeMissing fault.Reason = "RuntimeMissing"
)

// DiscardAnnotation lets a deletion drop data that is acknowledged and not yet in the store.
const DiscardAnnotation = "sluice.dev/discard-unstored-writes"

// Discards reports whether the annotations have that.
func Discards(annotations map[string]string) bool {
	return strings.EqualFold(strings.TrimSpace(annotations[DiscardAnnotation]), "true")
}

// Declaration is a Dataset and its runtime. Either may be absent.
type Declaration struct {
	Key              dataset.Key
	Dataset, Runtime dataset.Presence
	Spec             dataset.Spec
	// UID is the Dataset's.
	UID string
	// LetGo is true if what is terminating waits only for someone else's finalizer.
	LetGo bool
	// Discard is true if either has the DiscardAnnotation.
	Discard bool
	// Appeared is when a Dataset or runtime that has no status yet was created.
	Appeared time.Time
	// Size is the nominal size of the volume.
	Size string
	// SecretVersions and Prepared are what the status says now.
	SecretVersions map[string]string
	Prepared       string

	Engine                 Engine
	Annotations            map[string]string // the runtime's
	CleanPolicy            string
	NodeSelector, Prestart map[string]string
	// Blank is true for a ThinRuntime with no profile, such as Fluid makes for a guest.
	Blank bool
	// Workers is nil for a runtime that has none.
	Workers *Workers
}

// Workers is what a runtime asks of its workers.
type Workers struct {
	Replicas     int
	Strategy     string
	NodeSelector map[string]string
}

// Ending reports whether everything that was made for the dataset should go, once no reader is left.
func (d Declaration) Ending() bool {
	return d.Dataset != dataset.Present || d.Runtime == dataset.Terminating || (d.Runtime == dataset.Absent && !d.Spec.IsGuest())
}

// Retiring reports whether the dataset's own pods and caches should go. A guest has some only if it was edited into one.
func (d Declaration) Retiring() bool { return d.Ending() || d.Spec.IsGuest() }

// Deleting reports whether the Dataset or the runtime waits for that.
func (d Declaration) Deleting() bool {
	return d.Dataset == dataset.Terminating || d.Runtime == dataset.Terminating
}

// KeepsRecord reports whether the node's record is to be written. One that exists is kept current, whatever is
// declared; a new one needs a dataset to describe, and a pod or a reader to act on.
func (d Declaration) KeepsRecord(site Site) bool {
	wanted := d.Engine != nil && d.Dataset != dataset.Absent && (site.Pod != nil || len(site.Readers) > 0)
	return !site.Node.Gone && (site.Record != nil || wanted)
}

// AwaitsPartner returns how much longer a new Dataset or runtime is left alone, or zero. The other is usually a
// moment behind it in the same apply, and should find neither a warning about itself nor a pass under way.
func (d Declaration) AwaitsPartner(now time.Time) time.Duration {
	const patience = 1500 * time.Millisecond // creation times are cut to the second
	alone := (d.Dataset == dataset.Present && d.Runtime == dataset.Absent) || (d.Dataset == dataset.Absent && d.Runtime == dataset.Present)
	if age := now.Sub(d.Appeared); alone && !d.Spec.IsGuest() && age >= 0 && age < patience {
		return patience - age
	}
	return 0
}

// Check says why nothing can be made for the dataset.
func (d Declaration) Check() *fault.Fault {
	switch {
	case d.Dataset == dataset.Absent:
		return fault.Waiting(ReasonDatasetMissing, "Dataset %s does not exist: create it, with the same name as its runtime", d.Key)
	case d.Spec.IsGuest() && d.Runtime != dataset.Absent && !d.Blank:
		return fault.Invalid(ReasonInvalidRuntime, "a Dataset with a dataset:// mount uses its owner's runtime: delete runtime %s", d.Key)
	case d.Spec.IsGuest():
		return d.Spec.Validate()
	case d.Runtime == dataset.Absent:
		return fault.First(d.Spec.Validate(),
			fault.Waiting(ReasonRuntimeMissing, "no runtime %s exists: create a ThinRuntime or JuiceFSRuntime with the same name as the Dataset", d.Key))
	}
	return fault.First(d.Spec.Validate(), d.Engine.Check(), d.Workers.check())
}

// maxReplicas keeps a slip of the finger from flooding the cluster.
const maxReplicas = 1000

func (w *Workers) check() *fault.Fault {
	if w == nil || (w.Replicas >= 0 && w.Replicas <= maxReplicas) {
		return nil
	}
	return fault.Invalid(ReasonInvalidRuntime, "spec.replicas is %d: set it to between 0 and %d", w.Replicas, maxReplicas)
}

// Inputs returns the engine's inputs, as far as the declaration holds them.
func (d Declaration) Inputs(layout mount.Layout) Inputs {
	return Inputs{Home: layout.Home(d.Engine.Type(), d.Key), Spec: d.Spec, UID: d.UID, Prepared: d.Prepared, Annotations: d.Annotations, NodeSelector: d.NodeSelector}
}

// Tuning holds the settings that have a safe default, so that a mistake in one is reported and stops nothing.
type Tuning struct {
	Policy    CleanPolicy
	SkipCheck mountmode.Modes
	Method    mountmode.Method
	// Metadata is nil if the list cannot be read.
	Metadata *dataset.VolumeMetadata
	Mistake  *fault.Fault
}

// Tuning reads the runtime's clean policy and annotations.
func (d Declaration) Tuning() Tuning {
	policy, badPolicy := ParseCleanPolicy(d.CleanPolicy)
	skip, badSkip := mountmode.ParseSkipCheck(d.Annotations[mountmode.SkipCheckAnnotation])
	metadata, badList := dataset.ParseMetadataList(d.Annotations[dataset.MetadataListAnnotation])
	method, err := mountmode.MethodOf(metadata.Volume.Labels)
	tuning := Tuning{Policy: policy, SkipCheck: skip, Method: method, Mistake: fault.First(badPolicy, badSkip, badList)}
	if badList == nil {
		tuning.Metadata = &metadata
	}
	if err != nil && tuning.Mistake == nil {
		tuning.Mistake = fault.Invalid(dataset.ReasonInvalidAnnotation, "annotation %s: %v", dataset.MetadataListAnnotation, err)
	}
	return tuning
}
