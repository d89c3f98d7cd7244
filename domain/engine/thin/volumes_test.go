package thin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/engine/thin"
	"github.com/sluice/sluice/domain/fuseconfig"
)

func withoutProfile() thin.Engine {
	return thin.Engine{Profile: thin.Profile{Fuse: thin.Settings{Image: "rclone"}}.ForAnySource()}
}

func onSources(sources ...string) engine.Inputs {
	in := inputs()
	for i, source := range sources {
		in.Spec.Mounts = append(in.Spec.Mounts, dataset.Mount{Name: string(rune('a' + i)), Source: source})
	}
	in.Claims = map[string]fuseconfig.SourceClaim{
		"bound": {
			Exists: true,
			Bound:  true,
		},
		"pending": {Exists: true},
		"disk":    {Exists: true, Bound: true, Block: true},
	}
	return in
}

func TestClaimsAndHostPathsBecomeVolumesOfTheFusePod(t *testing.T) {
	e, in := withoutProfile(), onSources(" PVC://bound/sub", "pvc://bound", "local:///srv/", "local:///srv/", "gs://b1")
	require.Nil(t, e.Check())
	c := container(t, e, in)
	require.Len(t, c.Volumes, 3)
	assert.Equal(t, c.Volumes[0].Name, c.Volumes[1].Name)
	assert.Equal(t, []string{"sub", "/srv"}, []string{c.Volumes[0].SubPath, c.Volumes[2].HostPath})
	assert.True(t, c.Volumes[0].ReadOnly && c.Volumes[2].ReadOnly)
	assert.False(t, c.HostNetwork)
	assert.Equal(t, "source:"+c.Volumes[0].Path, e.Plan(in).Mounts[0].Process.Remote())
	assert.Empty(t, container(t, agentRun(), in).Volumes)
}

func TestAVolumeThatWouldStopThePodRefusesOnlyItsMount(t *testing.T) {
	for source, want := range map[string]string{
		"local:///srv": "is a host path", "LOCAL:///srv": "is a host path", "local://srv": "local:///<path>",
		"pvc://bound/../x": "no '..'", "pvc://absent": "needs PersistentVolumeClaim", "pvc://pending": "to be bound",
		"pvc://disk": "block device", "pvc://photos": "its own claim",
	} {
		e, in := withoutProfile(), onSources(source, "pvc://bound")
		in.Namespace.Restricted = true
		mounts := e.Plan(in).Mounts
		assert.Contains(t, mounts[0].Refusal, want)
		assert.Empty(t, mounts[1].Refusal)
		assert.Len(t, container(t, e, in).Volumes, 1, source)
	}
}
