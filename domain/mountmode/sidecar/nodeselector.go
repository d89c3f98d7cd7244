package sidecar

import (
	"maps"
	"slices"

	"github.com/sluice/sluice/domain/fault"
)

// NodeSelector returns the entries that a pod's node selector lacks, for it to run only where its FUSE pods may.
func NodeSelector(own map[string]string, sources map[string]Source) (map[string]string, *fault.Fault) {
	added := map[string]string{}
	for _, claim := range slices.Sorted(maps.Keys(sources)) {
		selector := sources[claim].NodeSelector
		for _, key := range slices.Sorted(maps.Keys(selector)) {
			present, taken := own[key]
			if !taken {
				present, taken = added[key]
			}
			if taken && present != selector[key] {
				return nil, fault.Invalid(ReasonUnservable, "claim %s needs nodes with %s=%s, but the pod needs %s=%s",
					claim, key, selector[key], key, present).
					Advise("change its nodeSelector or the runtime's fuse.nodeSelector")
			}
			if !taken {
				added[key] = selector[key]
			}
		}
	}
	return added, nil
}
