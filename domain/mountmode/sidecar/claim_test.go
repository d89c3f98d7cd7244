package sidecar_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

func TestLocate(t *testing.T) {
	key, photos := dataset.Key{Namespace: "lab", Name: "data"}, dataset.Key{Namespace: "lab", Name: "photos"}
	boundTo := func(driver, root string) sidecar.Claim {
		attributes := map[string]string{"fluid_path": root, "fluid_sub_path": "cats"}
		return sidecar.Claim{
			Presence: dataset.Foreign, VolumeName: "pv",
			Volume: &sidecar.ClaimVolume{Driver: driver, Attributes: attributes, ReadOnly: true},
		}
	}
	for name, tc := range map[string]struct {
		claim   sidecar.Claim
		want    *sidecar.Part
		refusal string
	}{
		"a missing claim can only be a Dataset's": {sidecar.Claim{}, &sidecar.Part{Dataset: key, SubPath: "/"}, ""},
		"our own is the whole dataset": {
			sidecar.Claim{Presence: dataset.Present}, &sidecar.Part{Dataset: key, SubPath: "/"}, "",
		},
		"an unbound one of another class is none": {sidecar.Claim{Presence: dataset.Foreign}, nil, ""},
		"an unbound one of ours is not known yet": {
			sidecar.Claim{Presence: dataset.Foreign, OurClass: true}, nil, "is not bound yet",
		},
		"nor is one whose volume is missing": {
			sidecar.Claim{Presence: dataset.Foreign, VolumeName: "pv"}, nil, "pv, which does not exist",
		},
		"another driver's is none": {boundTo("nfs", ""), nil, ""},
		"a hand-written volume names a part": {
			boundTo(mountmode.Driver, "/mnt/thin/lab/photos/thin-fuse"),
			&sidecar.Part{Dataset: photos, SubPath: "/cats", ReadOnly: true}, "",
		},
		"it cannot name anything else": {boundTo(mountmode.Driver, "/etc"), nil, "fluid_path must be"},
	} {
		t.Run(name, func(t *testing.T) {
			tc.claim.Key = key
			part, problem := tc.claim.Locate("/mnt")
			assert.Equal(t, tc.want, part)
			if tc.refusal == "" {
				assert.Nil(t, problem)
			} else {
				assert.ErrorContains(t, problem, tc.refusal)
			}
		})
	}
}
