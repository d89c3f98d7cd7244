package fuseconfig_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
)

func TestSourceClaim(t *testing.T) {
	key := dataset.Key{Namespace: "lab", Name: "photos"}
	volume := fuseconfig.SourceVolume{Claim: "disk", CSI: fuseconfig.CSISource{Driver: "nfs"}}
	assert.Nil(t, (&fuseconfig.SourceClaim{SourceVolume: volume, Exists: true, Bound: true}).Check(key))
	for says, tc := range map[string]struct {
		claim fuseconfig.SourceClaim
		kind  fault.Kind
	}{
		"for its own claim": {
			fuseconfig.SourceClaim{SourceVolume: fuseconfig.SourceVolume{Claim: "photos"}}, fault.KindInvalid,
		},
		"lab/disk: create it":  {fuseconfig.SourceClaim{SourceVolume: volume}, fault.KindWaiting},
		"lab/disk to be bound": {fuseconfig.SourceClaim{SourceVolume: volume, Exists: true}, fault.KindWaiting},
		"not bound to a CSI volume": {
			fuseconfig.SourceClaim{SourceVolume: fuseconfig.SourceVolume{Claim: "disk"}, Exists: true, Bound: true},
			fault.KindInvalid,
		},
	} {
		problem := tc.claim.Check(key)
		require.ErrorContains(t, problem, says)
		assert.Equal(t, tc.kind, problem.Kind, says)
	}
}
