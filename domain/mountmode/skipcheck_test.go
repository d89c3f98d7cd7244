package mountmode_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode"
)

func TestParseSkipCheck(t *testing.T) {
	for name, tc := range map[string]struct {
		text              string
		mountPod, sidecar bool
	}{
		"empty checks both modes":          {"", false, false},
		"None checks both modes":           {"None", false, false},
		"All skips both":                   {"All", true, true},
		"MountPod skips its own":           {"MountPod", true, false},
		"Sidecar skips its own":            {"Sidecar", false, true},
		"MountPodOnly is MountPod":         {"MountPodOnly", true, false},
		"SidecarOnly is Sidecar":           {"SidecarOnly", false, true},
		"lists take any case and spaces":   {" mountPOD , SIDECAR,", true, true},
		"None keeps only the words before": {"Sidecar,None,MountPod", false, true},
	} {
		t.Run(name, func(t *testing.T) {
			modes, invalid := mountmode.ParseSkipCheck(tc.text)
			assert.Nil(t, invalid)
			assert.Equal(t, mountmode.Modes{MountPod: tc.mountPod, Sidecar: tc.sidecar}, modes)
		})
	}
}

func TestUnknownWordSkipsNothingAndListsTheValidOnes(t *testing.T) {
	modes, invalid := mountmode.ParseSkipCheck("MountPod,Always")
	require.NotNil(t, invalid)
	assert.Zero(t, modes)
	assert.Equal(t, fault.KindInvalid, invalid.Kind)
	assert.Contains(t, invalid.Error(), `"Always": use None, All, MountPod, Sidecar, MountPodOnly or SidecarOnly`)
}
