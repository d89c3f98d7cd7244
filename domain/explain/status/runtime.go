package status

import (
	"fmt"
	"slices"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// FusesReady is the runtime's condition for its FUSE pods. Its reason is their phase.
const FusesReady = "FusesReady"

// RuntimeConditions returns the conditions that concern the runtime.
func (s Status) RuntimeConditions() []dataset.Condition {
	kept := slices.DeleteFunc(slices.Clone(s.Conditions),
		func(c dataset.Condition) bool { return c.Type == MountsSynced })
	fuses := dataset.Condition{
		Type: FusesReady, True: true, Reason: fault.Reason(s.Fuses.Phase()), Message: "every wanted FUSE pod serves",
	}
	if s.Fuses.Ready < s.Fuses.Desired {
		fuses.True, fuses.Message = false, "some FUSE pods do not serve: see kubectl get nodemounts -o wide"
	}
	return append(kept, fuses)
}

// ReasonOf returns the reason of a condition that is false.
func (s Status) ReasonOf(kind string) string {
	if c, found := dataset.FindCondition(s.Conditions, kind); found && !c.True {
		return string(c.Reason)
	}
	return ""
}

// ReasonRuntimeConflict means that a runtime of another kind serves the Dataset.
const ReasonRuntimeConflict fault.Reason = "RuntimeConflict"

// Conflicting returns the conditions of a second runtime.
func Conflicting(key dataset.Key, servingKind string) []dataset.Condition {
	return []dataset.Condition{
		{
			Type: Ready, Reason: ReasonRuntimeConflict,
			Message: fmt.Sprintf(
				"%s %s already serves the Dataset, and one runtime is all that it can have: delete either",
				servingKind, key),
		},
	}
}
