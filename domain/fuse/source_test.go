package fuse_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
)

func TestSourceClaim(t *testing.T) {
	key, volume := dataset.Key{Namespace: "lab", Name: "photos"}, fuse.SourceVolume{Claim: "disk", CSI: fuse.CSISource{Driver: "nfs"}}
	assert.Nil(t, fuse.SourceClaim{SourceVolume: volume, Exists: true, Bound: true}.Check(key))
	for says, tc := range map[string]struct {
		claim fuse.SourceClaim
		kind  fault.Kind
	}{
		"for its own claim":         {fuse.SourceClaim{SourceVolume: fuse.SourceVolume{Claim: "photos"}}, fault.KindInvalid},
		"lab/disk: create it":       {fuse.SourceClaim{SourceVolume: volume}, fault.KindWaiting},
		"lab/disk to be bound":      {fuse.SourceClaim{SourceVolume: volume, Exists: true}, fault.KindWaiting},
		"not bound to a CSI volume": {fuse.SourceClaim{SourceVolume: fuse.SourceVolume{Claim: "disk"}, Exists: true, Bound: true}, fault.KindInvalid},
	} {
		problem := tc.claim.Check(key)
		require.ErrorContains(t, problem, says)
		assert.Equal(t, tc.kind, problem.Kind, says)
	}
}
