package thin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/engine/thin"
	"github.com/sluice/sluice/domain/fault"
)

func container(t *testing.T, e thin.Engine, in engine.Inputs) engine.Container {
	t.Helper()
	c, invalid := parts(fuse(e, in))
	require.Nil(t, invalid)
	return c
}

func TestVariablesAreFluids(t *testing.T) {
	e := selfMounting()
	e.Profile.Fuse.Options, e.Fuse.Options = options{"threads": "2", "allow_other": ""}, options{"threads": "8"}
	c := container(t, e, inputs(dataset.Mount{Name: "a", Options: options{"endpoint": "store"}}))
	assert.Equal(t, []engine.Variable{
		{Name: "FLUID_RUNTIME_TYPE", Value: "thin"}, {Name: "FLUID_RUNTIME_NS", Value: "lab"},
		{Name: "FLUID_RUNTIME_NAME", Value: "photos"},
	}, c.EnvBefore)
	assert.Equal(t, []engine.Variable{
		{Name: "MOUNT_POINT", Value: "/runtime-mnt/thin/lab/photos/thin-fuse"},
		{Name: "MOUNT_OPTIONS", Value: "allow_other,ro,threads=8"},
	}, c.EnvLast)
	assert.False(t, c.Writable)
}

func TestMountOptionsIsUnsetIfEmpty(t *testing.T) {
	in := inputs()
	in.Spec.AccessModes = []string{"ReadWriteMany"}
	c := container(t, selfMounting(), in)
	assert.Len(t, c.EnvLast, 1)
	assert.True(t, c.Writable)
}

func TestImageNetworkAndHostPID(t *testing.T) {
	e, in := selfMounting(), inputs()
	c := container(t, e, in)
	assert.Equal(t, []any{"s3fs", true, false}, []any{c.Image, c.HostNetwork, c.HostPID})
	e.Fuse = thin.Settings{ImageTag: "1.9", NetworkMode: "ContainerNetwork"}
	in.Annotations = options{"runtime.fluid.io/fuse.hostpid": "true"}
	c = container(t, e, in)
	assert.Equal(t, []any{"s3fs:1.9", false, true}, []any{c.Image, c.HostNetwork, c.HostPID})
}

func TestSharedSecretsAreMountedBeforeAnyMountUnlessInline(t *testing.T) {
	e, in := selfMounting(), inputs()
	in.Spec.SharedSecretOptions = []dataset.SecretOption{{Name: "id", Secret: "photo-creds", Key: "id"}}
	assert.Equal(t, []engine.SecretVolume{{Secret: "photo-creds", Dir: "photo-creds"}}, container(t, e, in).Secrets)
	e.InlineSecrets = true
	assert.Empty(t, container(t, e, in).Secrets)
}

func TestNoEditOfTheDatasetChangesAnAgentsContainer(t *testing.T) {
	edited := inputs(dataset.Mount{
		Name: "a", Options: options{"fluid.fuse.hostvolume": "/srv"}, SecretOptions: keyID("photo-creds", "id"),
	})
	edited.Spec.AccessModes = []string{"ReadWriteMany"}
	assert.Equal(t, container(t, agentRun(), inputs()), container(t, agentRun(), edited))
}

func TestHostVolumes(t *testing.T) {
	for name, tc := range map[string]struct {
		value string
		modes []string
		want  []engine.HostVolume
	}{
		"one path serves for both sides": {"/srv/", nil, []engine.HostVolume{{HostPath: "/srv", Path: "/srv"}}},
		"the container's path can differ": {
			"/srv:/in", nil, []engine.HostVolume{{HostPath: "/srv", Path: "/in"}},
		},
		"an explicit ReadOnlyMany is read-only": {
			"/srv", []string{"ReadOnlyMany"}, []engine.HostVolume{{HostPath: "/srv", Path: "/srv", ReadOnly: true}},
		},
		"a relative path is refused":    {"/srv:in", nil, nil},
		"a path that climbs is refused": {"/srv/../etc", nil, nil},
		"a third part is refused":       {"/srv:/in:rw", nil, nil},
	} {
		t.Run(name, func(t *testing.T) {
			in := inputs(dataset.Mount{Name: "a"}, dataset.Mount{Name: "b"})
			in.Spec.SharedOptions, in.Spec.AccessModes = options{"fluid.fuse.hostvolume": tc.value}, tc.modes
			c, invalid := parts(fuse(selfMounting(), in))
			assert.Equal(t, tc.want, c.HostVolumes)
			assert.Equal(t, tc.want == nil, invalid != nil)
		})
	}
}

func TestCachePathIsACommaListOfAbsolutePaths(t *testing.T) {
	e := selfMounting()
	e.Tier.Path = "/ssd1/, /ssd2,"
	assert.Equal(t, []engine.CacheDir{{Volume: "cache-dir", Path: "/ssd1"}, {Volume: "cache-dir-1", Path: "/ssd2"}},
		container(t, e, inputs()).CacheDirs)
	e.Tier.Path = "/ssd1,cache"
	_, invalid := parts(fuse(e, inputs()))
	assert.ErrorContains(t, invalid, `"cache" must be absolute`)
}

func fuse(e thin.Engine, in engine.Inputs) engine.Component { return e.Components(in)[dataset.Client] }

func parts(c engine.Component) (engine.Container, *fault.Fault) { return c.Container, c.Invalid }
