package fusepod_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
)

func claimVolume(name, claim string) corev1.Volume {
	return corev1.Volume{
		Name: name, VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim},
		},
	}
}

func mounting(name, claim, dir string) fusepod.Layer {
	layer := fusepod.Layer{Volumes: []corev1.Volume{claimVolume(name, claim)}}
	layer.Fuse.VolumeMounts = []corev1.VolumeMount{{Name: name, MountPath: dir}}
	return layer
}

// mounts describes, for each path of the container, the volume, its source and the mount's flags.
func mounts(t *testing.T, pod *corev1.Pod) map[string]string {
	t.Helper()
	described := map[string]string{}
	for _, m := range pod.Spec.Containers[0].VolumeMounts {
		i := slices.IndexFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == m.Name })
		require.GreaterOrEqual(t, i, 0, "%s has no volume", m.MountPath)
		require.NotContains(t, described, m.MountPath)
		text := m.Name
		switch v := pod.Spec.Volumes[i]; {
		case v.HostPath != nil:
			text += " host:" + v.HostPath.Path
		case v.Secret != nil:
			text += " secret:" + v.Secret.SecretName
		case v.PersistentVolumeClaim != nil:
			text += " claim:" + v.PersistentVolumeClaim.ClaimName
		case v.EmptyDir != nil:
			text += " emptyDir:" + string(v.EmptyDir.Medium)
		}
		if m.SubPath != "" {
			text += "/" + m.SubPath
		}
		if m.ReadOnly {
			text += " ro"
		}
		if m.MountPropagation != nil {
			text += " " + string(*m.MountPropagation)
		}
		described[m.MountPath] = text
	}
	return described
}

func TestVolumesAreFluids(t *testing.T) {
	assert.Equal(t, map[string]string{
		"/runtime-mnt/thin/lab/photos": "thin-fuse-mount host:/runtime-mnt/thin/lab/photos Bidirectional",
		"/etc/fluid/config":            "thin-conf secret:photos-fuse-conf ro",
		"/etc/fluid/config.json":       "thin-conf secret:photos-fuse-conf/config.json ro",
		"/etc/fluid/secrets/creds":     "thin-fuseconfig-creds secret:creds ro",
		"/etc/fluid/secrets/nfs":       "thin-fuseconfig-nfs secret:photos-thin-publish-secret ro",
		"/ssd1":                        "cache-dir host:/ssd1",
		"/ssd2":                        "cache-dir-1 host:/ssd2",
		"/in":                          "fluid-fuse-hostvolume-0 host:/srv ro",
		"/.sluice":                     "sluice-binary host:/runtime-mnt/bin ro",
	}, mounts(t, render(t, func(d *fixture) {
		d.Secrets = []engine.SecretVolume{{Secret: "creds", Dir: "creds"}}
		d.PublishSecret = &engine.SecretVolume{Secret: "photos-thin-publish-secret", Dir: "nfs"}
		d.CacheDirs = thinCache("/ssd1", "/ssd2")
		d.HostVolumes = []engine.HostVolume{{HostPath: "/srv", Path: "/in", ReadOnly: true}}
	})))
}

func TestWhatIsMountedAtAPath(t *testing.T) {
	for name, tc := range map[string]struct {
		change    func(*fixture)
		dir, want string
	}{
		"a dotted Secret gets a legal volume name": {
			func(d *fixture) { d.Secrets = []engine.SecretVolume{{Secret: "a.b", Dir: "a.b"}} },
			"/etc/fluid/secrets/a.b", `^[-a-z0-9]{1,63} secret:a\.b ro$`,
		},
		"the cache can be an emptyDir": {
			func(d *fixture) {
				d.CacheDirs, d.CacheInEmptyDir, d.CacheEmptyDir.Medium = thinCache("/c"), true, "Memory"
			}, "/c", "emptyDir:Memory",
		},
		"the cache yields to the user's volume": {
			func(d *fixture) { d.CacheDirs, d.runtime = thinCache("/c"), mounting("own", "ssd", "/c") }, "/c",
			"claim:ssd",
		},
		"the runtime takes over a path": {
			func(d *fixture) { d.profile, d.runtime = mounting("a", "old", "/c"), mounting("b", "new", "/c") }, "/c",
			"claim:new",
		},
		"the runtime takes over a volume": {
			func(d *fixture) { d.profile, d.runtime = mounting("a", "old", "/c"), mounting("a", "new", "/d") }, "/c",
			"claim:new",
		},
	} {
		t.Run(name, func(t *testing.T) { assert.Regexp(t, tc.want, mounts(t, render(t, tc.change))[tc.dir]) })
	}
}

func TestClashIsReported(t *testing.T) {
	undeclared := mounting("own", "other", "/in")
	undeclared.Volumes = nil
	for says, layer := range map[string]fusepod.Layer{
		"are mounted at /etc/fluid/config":  mounting("own", "other", "/etc/fluid/config/"),
		`needs the volume name "thin-conf"`: mounting("thin-conf", "other", "/in"),
		"wait for its own dataset":          mounting("own", "photos", "/in"),
		`names the volume "own"`:            undeclared,
	} {
		_, err := tryRender(func(d *fixture) { d.runtime = layer })
		require.ErrorContains(t, err, says)
		assert.Equal(t, fault.KindInvalid, fault.From(err).Kind)
	}
}

func TestAnEphemeralVolumeIsToldTheNodeThatNoSchedulerChose(t *testing.T) {
	rendered := render(t, func(d *fixture) {
		d.runtime = mounting("cache", "", "/cache")
		d.runtime.Volumes[0].VolumeSource = corev1.VolumeSource{
			Ephemeral: &corev1.EphemeralVolumeSource{VolumeClaimTemplate: &corev1.PersistentVolumeClaimTemplate{}},
		}
	})
	pod := fusepod.OnNode(rendered, "n1")
	assert.Equal(t, "n1", pod.Spec.NodeName)
	assert.Equal(t, map[string]string{"volume.kubernetes.io/selected-node": "n1"},
		pod.Spec.Volumes[0].Ephemeral.VolumeClaimTemplate.Annotations)
	assert.Empty(t, rendered.Spec.Volumes[0].Ephemeral.VolumeClaimTemplate.Annotations,
		"the design serves other nodes too")
}

func thinCache(paths ...string) []engine.CacheDir {
	dirs := engine.CacheDirs(paths)
	dirs[0].Volume = "cache-dir"
	return dirs
}

func TestCacheRootsAreWhereTheNodeHasThem(t *testing.T) {
	c := engine.Container{CacheDirs: thinCache("/a", "/b", "/c")}
	elsewhere := corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/ssd"}}
	template := fusepod.Template{Layers: []fusepod.Layer{mounting("own", "claim", "/c"), mounting("host", "", "/b")}}
	template.Layers[1].Volumes[0].VolumeSource = elsewhere
	assert.ElementsMatch(t, []string{"/a", "/ssd"}, template.CacheRoots(dataset.Client, c))
	c.CacheInEmptyDir = true
	assert.Equal(t, []string{"/ssd"}, template.CacheRoots(dataset.Client, c))
}
