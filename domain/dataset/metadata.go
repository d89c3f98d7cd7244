package dataset

import (
	"encoding/json"
	"strings"

	"github.com/sluice/sluice/domain/fault"
)

// MetadataListAnnotation is the runtime annotation that puts labels and annotations on the volume and claim.
const MetadataListAnnotation = "data.fluid.io/metadataList"

// ReasonInvalidAnnotation means that one of the runtime's annotations must change.
const ReasonInvalidAnnotation fault.Reason = "InvalidAnnotation"

// Metadata is the labels and annotations for one object.
type Metadata struct {
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
}

// With returns m with over laid on top.
func (m Metadata) With(over Metadata) Metadata {
	return Metadata{Overlay(m.Labels, over.Labels), Overlay(m.Annotations, over.Annotations)}
}

// VolumeMetadata is what a metadata list asks for.
type VolumeMetadata struct{ Volume, Claim Metadata }

// ParseMetadataList reads the annotation. Later entries win, and entries for other kinds are passed over.
func ParseMetadataList(text string) (VolumeMetadata, *fault.Fault) {
	var list VolumeMetadata
	if strings.TrimSpace(text) == "" {
		return list, nil
	}
	var entries []struct {
		Metadata
		Selector struct{ Group, Kind string }
	}
	if err := json.Unmarshal([]byte(text), &entries); err != nil {
		return list, fault.Invalid(ReasonInvalidAnnotation,
			`annotation %s must be a JSON list like [{"labels":{"team":"a"},`+
				`"selector":{"kind":"PersistentVolume"}}], with text values: %s`,
			MetadataListAnnotation, jsonProblem(err)).Advise("correct it")
	}
	for _, entry := range entries {
		switch kind := strings.TrimSpace(entry.Selector.Kind); {
		case entry.Selector.Group != "":
		case strings.EqualFold(kind, "PersistentVolume"):
			list.Volume = list.Volume.With(entry.Metadata)
		case strings.EqualFold(kind, "PersistentVolumeClaim"):
			list.Claim = list.Claim.With(entry.Metadata)
		}
	}
	return list, nil
}

// jsonProblem leaves out the Go types that the decoder's own message names.
func jsonProblem(err error) string {
	problem, _, _ := strings.Cut(err.Error(), " into Go ")
	return strings.Replace(problem, "json: cannot unmarshal", "found a misplaced", 1)
}
