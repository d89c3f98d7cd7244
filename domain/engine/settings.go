package engine

import (
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/podstate"
)

// Settings holds the settings that have a safe default, so that a mistake in one is reported and stops nothing.
type Settings struct {
	Policy    podstate.CleanPolicy
	SkipCheck mountmode.Modes
	Method    mountmode.Method
	// Metadata is nil if the list cannot be read.
	Metadata *dataset.VolumeMetadata
	Invalid  *fault.Fault
}

// Settings reads the runtime's clean policy and annotations.
func (d Declaration) Settings() Settings {
	policy, badPolicy := podstate.ParseCleanPolicy(d.CleanPolicy)
	skip, badSkip := mountmode.ParseSkipCheck(d.Annotations[mountmode.SkipCheckAnnotation])
	metadata, badList := dataset.ParseMetadataList(d.Annotations[dataset.MetadataListAnnotation])
	method, err := mountmode.MethodOf(metadata.Volume.Labels)
	tuning := Settings{
		Policy: policy, SkipCheck: skip, Method: method, Invalid: fault.First(badPolicy, badSkip, badList),
	}
	if badList == nil {
		tuning.Metadata = &metadata
	}
	if err != nil && tuning.Invalid == nil {
		tuning.Invalid = fault.Invalid(dataset.ReasonInvalidAnnotation, "annotation %s: %v",
			dataset.MetadataListAnnotation, err).Advise("correct it")
	}
	return tuning
}
