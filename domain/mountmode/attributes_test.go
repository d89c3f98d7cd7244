package mountmode_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
)

const root = "/runtime-mnt/thin/lab/photos/thin-fuse"

var (
	layout     = dataset.MountRoot("/runtime-mnt")
	datasetDir = layout.Dir("thin", dataset.Key{Namespace: "lab", Name: "photos"})
)

func TestAttributesKeepFluidsKeys(t *testing.T) {
	volume := mountmode.Volume{
		Dir: datasetDir, SubPath: "/", FileSystemType: "s3fs", Method: "symlink", SkipCheck: true, Own: true,
	}
	attributes := map[string]string{
		"fluid_path": root, "mount_type": "s3fs", "runtime_namespace": "lab", "runtime_name": "photos",
		"node_publish_method": "symlink", "fluid.io/skip-check-mount-ready-target": "MountPod",
	}
	assert.Equal(t, attributes, volume.Attributes())
	parsed, err := mountmode.ParseVolume(layout, "lab.photos", attributes)
	require.NoError(t, err)
	assert.Equal(t, volume, parsed)
}

func TestHandWrittenVolume(t *testing.T) {
	parsed, err := mountmode.ParseVolume(layout, "mine",
		map[string]string{"fluid_path": root + "/", "fluid_sub_path": "a//b/"})
	require.NoError(t, err)
	assert.Equal(t, mountmode.Volume{Dir: datasetDir, SubPath: "/a/b", Method: "bindMount"}, parsed)
}

func TestParseVolumeRefuses(t *testing.T) {
	for name, tc := range map[string]struct{ key, value string }{
		"no path":                {"fluid_path", ""},
		"a path outside":         {"fluid_path", "/etc/thin/lab/photos/thin-fuse"},
		"a sibling of the root":  {"fluid_path", "/runtime-mnt2/thin/lab/photos/thin-fuse"},
		"a path that climbs":     {"fluid_path", "/runtime-mnt/thin/../../thin-fuse"},
		"the notes directory":    {"fluid_path", "/runtime-mnt/thin/lab/photos/.sluice"},
		"a sub path that climbs": {"fluid_sub_path", "a/../../.sluice"},
		"an unknown method":      {"node_publish_method", "copy"},
		"an unknown mode":        {"fluid.io/skip-check-mount-ready-target", "Always"},
	} {
		t.Run(name, func(t *testing.T) {
			attributes := map[string]string{"fluid_path": root}
			attributes[tc.key] = tc.value
			_, err := mountmode.ParseVolume(layout, "mine", attributes)
			assert.ErrorContains(t, err, tc.key)
		})
	}
}

func TestBinariesAreNoDataset(t *testing.T) {
	_, ok := layout.DirOf("/runtime-mnt/bin/dev/sluice/bin-fuse")
	assert.False(t, ok)
}
