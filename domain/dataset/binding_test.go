package dataset_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

func reason(f *fault.Fault) fault.Reason {
	if f == nil {
		return ""
	}
	return f.Reason
}

func TestNextBindStep(t *testing.T) {
	type b = dataset.Binding
	const there, going, foreign = dataset.Present, dataset.Terminating, dataset.Foreign
	for name, tc := range map[string]struct {
		binding b
		inUse   bool
		step    dataset.BindStep
		waits   fault.Reason
	}{
		"the claim comes first":        {b{}, false, dataset.CreateClaim, "Binding"},
		"the volume follows the claim": {b{Claim: there}, false, dataset.CreateVolume, "Binding"},
		"no refresh before the volume is bound": {
			b{Claim: there, Volume: there}, false, dataset.NoStep, "Binding",
		},
		"a bound volume gets its claim refreshed": {
			b{Claim: there, Volume: there, VolumeBound: true}, false, dataset.TouchClaim, "Binding",
		},
		"one refresh is enough": {
			b{Claim: there, Volume: there, VolumeBound: true, Touched: true}, false, dataset.NoStep, "Binding",
		},
		"a bound claim needs nothing": {
			b{Claim: there, Volume: there, ClaimBound: true}, false, dataset.NoStep, "",
		},
		"metadata follows edits while in use": {
			b{Claim: there, Volume: there, ClaimBound: true, MetadataDiffers: true}, true, dataset.Relabel, "",
		},
		"a foreign claim is never touched": {
			b{Claim: foreign, Volume: there, SpecDiffers: true}, false, dataset.NoStep, "NameTaken",
		},
		"a foreign volume is never touched": {b{Volume: foreign}, false, dataset.NoStep, "NameTaken"},
		"a terminating claim is waited for": {
			b{Claim: going, Volume: there}, false, dataset.NoStep, "AwaitingTermination",
		},
		"a finished pod does not hold the claim": {
			b{Claim: going, Protected: true}, false, dataset.UnprotectClaim, "Binding",
		},
		"a running pod does": {
			b{Claim: going, Protected: true}, true, dataset.NoStep, "AwaitingTermination",
		},
		"a terminating volume is waited for": {b{Volume: going}, false, dataset.NoStep, "AwaitingTermination"},
		"a deleted idle volume takes its claim": {
			b{Claim: there, Volume: going, ClaimBound: true}, false, dataset.DeleteBoth, "Binding",
		},
		"a deleted volume in use keeps its claim": {
			b{Claim: there, Volume: going, ClaimBound: true}, true, dataset.NoStep, "AwaitingTermination",
		},
		"a volume with no claim is made afresh": {b{Volume: there}, false, dataset.DeleteVolume, "Binding"},
		"an earlier claim's volume is made afresh": {
			b{Claim: there, Volume: there, Orphaned: true}, false, dataset.DeleteVolume, "Binding",
		},
		"an idle binding takes a new shape": {
			b{Claim: there, Volume: there, ClaimBound: true, SpecDiffers: true}, false, dataset.DeleteBoth, "Binding",
		},
		"a binding in use keeps its shape and works": {
			b{Claim: there, Volume: there, ClaimBound: true, SpecDiffers: true}, true, dataset.NoStep, "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			step, waits := dataset.NextBindStep(photos, tc.binding, tc.inUse)
			assert.Equal(t, tc.step, step)
			assert.Equal(t, tc.waits, reason(waits))
		})
	}
}

func TestNextUnbindStep(t *testing.T) {
	for name, tc := range map[string]struct {
		binding dataset.Binding
		step    dataset.BindStep
	}{
		"a volume alone is removed": {dataset.Binding{Volume: dataset.Present}, dataset.DeleteBoth},
		"a foreign claim is never deleted": {
			dataset.Binding{Claim: dataset.Foreign, Protected: true}, dataset.NoStep,
		},
		"a terminating claim is waited for": {dataset.Binding{Claim: dataset.Terminating}, dataset.NoStep},
		"a finished pod does not hold the claim": {
			dataset.Binding{Claim: dataset.Terminating, Protected: true}, dataset.UnprotectClaim,
		},
	} {
		t.Run(name, func(t *testing.T) {
			step := dataset.NextUnbindStep(tc.binding)
			assert.Equal(t, tc.step, step)
			assert.Equal(t, tc.step != dataset.NoStep, step.NeedsIdle())
		})
	}
}
