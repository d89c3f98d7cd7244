package podstate

import (
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// CleanPolicy says what becomes of a FUSE pod that has no readers.
type CleanPolicy string

// The clean policies.
const (
	// OnRuntimeDeleted keeps an idle pod, and replaces it when the spec changes.
	OnRuntimeDeleted CleanPolicy = "OnRuntimeDeleted"
	// OnDemand removes a pod with its last reader.
	OnDemand CleanPolicy = "OnDemand"
	// OnFuseChanged keeps an idle pod until the spec changes.
	OnFuseChanged CleanPolicy = "OnFuseChanged"
)

// ParseCleanPolicy reads a policy in any letter case. It returns the default for an empty or unknown one.
func ParseCleanPolicy(text string) (CleanPolicy, *fault.Fault) {
	text = strings.TrimSpace(text)
	if text == "" {
		return OnRuntimeDeleted, nil
	}
	for _, policy := range []CleanPolicy{OnRuntimeDeleted, OnDemand, OnFuseChanged} {
		if strings.EqualFold(text, string(policy)) {
			return policy, nil
		}
	}
	return OnRuntimeDeleted, fault.Invalid(dataset.ReasonInvalidRuntime, "fuse.cleanPolicy %.40q is unknown", text).
		Advise("use %s, %s or %s", OnRuntimeDeleted, OnDemand, OnFuseChanged)
}
