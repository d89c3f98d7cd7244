package fusepod_test

import (
	osexec "os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

// injection is all that goes into a sidecar.
type injection struct {
	sidecar.Sidecar
	Container engine.Container
	choice    sidecar.Choice
	runtime   fusepod.Layer
}

func tryInject(changes ...func(*injection)) (fusepod.Sidecar, error) {
	in := injection{
		Sidecar: sidecar.Sidecar{Name: "fluid-fuse-1", ID: "id-1", Wait: true, Views: []sidecar.View{{SubPath: "/"}}},
	}
	in.Mounts = 2
	in.Container = engine.Container{
		Dir: dataset.MountRoot("/runtime-mnt").Dir("thin", photos), Image: "s3fs", FileSystemType: "s3fs",
	}
	for _, change := range changes {
		change(&in)
	}
	in.Dir, in.Mounter, in.FileSystemType = in.Container.Dir, in.Container.Mounter, in.Container.FileSystemType
	return fusepod.Template{Layers: []fusepod.Layer{in.runtime}}.Sidecar(in.Container, in.Sidecar, in.choice)
}

func inject(t *testing.T, changes ...func(*injection)) fusepod.Sidecar {
	t.Helper()
	out, err := tryInject(changes...)
	require.NoError(t, err)
	return out
}

func sidecarMounts(t *testing.T, s fusepod.Sidecar, others ...corev1.Volume) map[string]string {
	t.Helper()
	return mounts(t, &corev1.Pod{
		Spec: corev1.PodSpec{Containers: []corev1.Container{s.Container}, Volumes: slices.Concat(s.Volumes, others)},
	})
}

func byAgent(in *injection) { in.Container.Mounter = mountmode.Agent }

func unprivileged(in *injection) { in.choice.Unprivileged = true }

func noWait(in *injection) { in.Wait = false }

func probed(in *injection) { in.runtime.Fuse.LivenessProbe = &corev1.Probe{PeriodSeconds: 7} }

func hooked(hook *corev1.LifecycleHandler) func(*injection) {
	return func(in *injection) { in.runtime.Fuse.Lifecycle = &corev1.Lifecycle{PostStart: hook, PreStop: hook} }
}

func TestSidecarIsNativeAndRootWhateverThePodSays(t *testing.T) {
	c := inject(t, func(in *injection) {
		in.runtime.Fuse.Ports = []corev1.ContainerPort{{Name: "fuse-metrics"}, {Name: "admin"}}
	}).Container
	assert.Equal(t, []string{"fluid-fuse-1", "s3fs"}, []string{c.Name, c.Image})
	assert.Equal(t, new(corev1.ContainerRestartPolicyAlways), c.RestartPolicy)
	assert.Equal(t, &corev1.SecurityContext{
		Privileged: new(true), RunAsNonRoot: new(false), RunAsUser: new(int64(0)), RunAsGroup: new(int64(0)),
	}, c.SecurityContext)
	assert.Equal(t, []corev1.ContainerPort{{Name: "admin"}}, c.Ports)
}

func TestSidecarMountsInAHostPathButNotTheFusePods(t *testing.T) {
	assert.Equal(t, map[string]string{
		"/.sluice-sidecars":                    "thin-fuse-mount-1 host:/runtime-mnt/.sidecars Bidirectional",
		"/etc/fluid/config":                    "thin-conf-1 secret:photos-fuse-conf ro",
		"/etc/fluid/config.json":               "thin-conf-1 secret:photos-fuse-conf/config.json ro",
		"/runtime-mnt/thin/lab/photos/.config": "thin-conf-1 secret:photos-fuse-conf ro",
	}, sidecarMounts(t, inject(t)))
}

func TestSidecarKeepsAVolumeThatIsOnlyNamedLikeACache(t *testing.T) {
	for _, name := range []string{"members", "mem"} {
		s := inject(t, func(in *injection) {
			in.runtime.Fuse.VolumeMounts = []corev1.VolumeMount{{Name: name, MountPath: "/conf"}}
			in.runtime.Volumes = []corev1.Volume{
				{Name: name, VolumeSource: corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{}}},
			}
		})
		assert.Contains(t, s.Container.VolumeMounts, corev1.VolumeMount{Name: name + "-1", MountPath: "/conf"})
		assert.True(t, slices.ContainsFunc(s.Volumes, func(v corev1.Volume) bool { return v.Name == name+"-1" }), name)
	}
}

func TestSidecarKeepsTheCacheOnlyIfAsked(t *testing.T) {
	cached := func(in *injection) { in.Container.CacheDirs = thinCache("/cache") }
	assert.Equal(t, inject(t).Volumes, inject(t, cached).Volumes)
	assert.NotContains(t, sidecarMounts(t, inject(t, cached)), "/cache")
	assert.Equal(t, "cache-dir-1 host:/cache",
		sidecarMounts(t, inject(t, cached, func(in *injection) { in.choice.KeepCache = true }))["/cache"])
}

func TestUnprivilegedSidecarTouchesNothingOnTheNode(t *testing.T) {
	s := inject(t, unprivileged)
	assert.Equal(t, new(false), s.Container.SecurityContext.Privileged)
	for at, volume := range sidecarMounts(t, s) {
		assert.NotContains(t, volume, "host:", at)
	}
	assert.NotContains(t, s.Container.Lifecycle.PostStart.Exec.Command, "/.sluice-sidecars/id-1")
	assert.Nil(t, s.Container.LivenessProbe)
	assert.Nil(t, inject(t, unprivileged, noWait).Container.Lifecycle.PostStart)
}

func TestAgentSidecarRunsTheInstallersBinary(t *testing.T) {
	installer, volume := fusepod.Installer("sluice:1", corev1.PullNever, corev1.ResourceRequirements{})
	assert.Equal(t, []any{"sluice:1", corev1.PullNever, []string{"install", "/.sluice"}},
		[]any{installer.Image, installer.ImagePullPolicy, installer.Args})
	assert.Equal(t, []corev1.VolumeMount{{Name: "sluice-binary", MountPath: "/.sluice"}}, installer.VolumeMounts)

	s := inject(t, byAgent, hooked(exec("mine --flag")), func(in *injection) {
		in.Views = append(in.Views, sidecar.View{SubPath: "/$(HOME)", ReadOnly: true})
		in.runtime.Fuse.LivenessProbe = &corev1.Probe{}
	})
	assert.Equal(t, "sluice-binary emptyDir: ro", sidecarMounts(t, s, volume)["/.sluice"])
	assert.Subset(t, s.Container.Command, []string{
		"/.sluice/sluice", "--mount-root=/runtime-mnt", "--sidecar-dir=/.sluice-sidecars/id-1",
	})
	assert.Equal(t, []string{"--view=rw:/", "--view=ro:/$$(HOME)"}, s.Container.Command[len(s.Container.Command)-2:])
	assert.Equal(t, &corev1.Lifecycle{
		PostStart: exec("/.sluice/sluice post-start -- mine --flag"), PreStop: exec("mine --flag"),
	}, s.Container.Lifecycle)
	assert.Nil(t, s.Container.LivenessProbe, "a failed probe would look like the pod's end")
}

func TestOnlyAnAgentThatNeedNotWaitIsToldSo(t *testing.T) {
	assert.Contains(t, inject(t, byAgent, noWait).Container.Command, "--skip-wait")
	assert.NotContains(t, inject(t, byAgent).Container.Command, "--skip-wait")
}

func TestScriptIsToldWhatToDo(t *testing.T) {
	for name, tc := range map[string]struct {
		change func(*injection)
		flags  string
	}{
		"it waits by default":                   {func(*injection) {}, "wait"},
		"it offers views even with no wait":     {noWait, ""},
		"a read-only dataset is so":             {func(in *injection) { in.DatasetReadOnly = true }, "ro wait"},
		"a read-only claim binds no other":      {func(in *injection) { in.ReadOnly = true }, "wait"},
		"a user's probe makes a stop ambiguous": {probed, "keep wait"},
	} {
		t.Run(name, func(t *testing.T) {
			hooks := inject(t, tc.change).Container.Lifecycle
			assert.Equal(t, []string{"start", root, "s3fs", "/.sluice-sidecars/id-1", tc.flags, "2", "rw:/"},
				hooks.PostStart.Exec.Command[4:])
			assert.Equal(t, []string{"stop", root, "s3fs", "/.sluice-sidecars/id-1", tc.flags, "2", "rw:/"},
				hooks.PreStop.Exec.Command[4:])
		})
	}
}

func TestUsersTextIsNeverPartOfTheScript(t *testing.T) {
	const text = `/a b"; echo $(HOME) '`
	fixed := inject(t).Container.Lifecycle.PostStart.Exec.Command[:3]
	c := inject(t, func(in *injection) { in.Views[0].SubPath, in.Container.FileSystemType = text, text }).Container
	hook := c.Lifecycle.PostStart.Exec.Command
	assert.Equal(t, fixed, hook[:3])
	assert.Subset(t, hook, []string{text, "rw:" + text})
	assert.Contains(t, c.LivenessProbe.Exec.Command, `rw:/a b"; echo $$(HOME) '`,
		"kubelet expands variables in a probe")

	assert.NotContains(t, fixed[2], "\n#")
	out, err := osexec.CommandContext(t.Context(), "sh", "-n", "-c", fixed[2]).CombinedOutput()
	require.NoError(t, err, "%s", out)
}

func TestUsersHookRunsFirstWordForWordAndCannotHoldBackOurs(t *testing.T) {
	words := []string{"a b", "$(echo no)", "; exit", "*", "", `"`, "7", "8", "9", "10"}
	user := slices.Concat([]string{"sh", "-c", `printf '%s|' "$@"; exit 1`, "user"}, words)
	ours := inject(t).Container.Lifecycle.PreStop.Exec.Command
	chain := inject(t,
		hooked(
			&corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: user}})).Container.Lifecycle.PreStop.Exec.Command
	head := chain[:len(chain)-len(ours)]
	require.Equal(t, ours, chain[len(head):])

	// echo stands in for the script, which would unmount.
	out, err := osexec.CommandContext(t.Context(), head[0], slices.Concat(head[1:], []string{"echo", "ours"})...).
		Output()
	require.NoError(t, err)
	assert.Equal(t, "a b|$(echo no)|; exit|*||\"|7|8|9|10|ours\n", string(out))
}

func TestUsersLivenessProbeReplacesTheScripts(t *testing.T) {
	assert.Equal(t, []string{"check", root}, inject(t).Container.LivenessProbe.Exec.Command[4:6])
	assert.Equal(t, &corev1.Probe{PeriodSeconds: 7}, inject(t, probed).Container.LivenessProbe)
}

func TestInjectionHasTheRevisionOfTheFusePod(t *testing.T) {
	secrets := []engine.SecretVolume{{Secret: "keys", Dir: "keys"}}
	note := inject(t, noWait, unprivileged, func(in *injection) { in.Container.Secrets = secrets }).Injected
	assert.Equal(t, fusepod.InjectedSidecar{
		Dataset: "photos", Revision: fusepod.Observe(render(t, plain)).Revision, Secrets: []string{"keys"},
	}, note)
}

func TestRuntimeThatGivesNoFusePodGivesNoSidecar(t *testing.T) {
	_, err := tryInject(func(in *injection) { in.runtime = mounting("own", "photos", "/own") })
	assert.ErrorContains(t, err, "wait for its own dataset")
}

func TestVolumeNameStaysALabel(t *testing.T) {
	long := strings.Repeat("a", 61)
	assert.Equal(t, long+"-1", fusepod.VolumeName(long, "fluid-fuse-1"))
	assert.Regexp(t, `^sluice-[0-9a-z]{1,53}-12$`, fusepod.VolumeName(long, "fluid-fuse-12"))
	assert.NotEqual(t, fusepod.VolumeName(long+"a", "fluid-fuse-1"), fusepod.VolumeName(long+"b", "fluid-fuse-1"))
}

func TestInjectionOf(t *testing.T) {
	for name, tc := range map[string]struct {
		text string
		want fusepod.Injection
	}{
		"no annotation means no sidecars": {"", fusepod.Injection{}},
		"broken notes are not half read":  {`{"id":"x","sidecars":7}`, fusepod.Injection{}},
		"a later release's fields are fine": {
			`{"pod":"app","id":"x","later":1,"sidecars":[{"dataset":"photos","revision":"r","secrets":["keys"]}]}`,
			fusepod.Injection{
				Pod: "app", ID: "x", Sidecars: []fusepod.InjectedSidecar{
					{Dataset: "photos", Revision: "r", Secrets: []string{"keys"}},
				},
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var pod corev1.Pod
			pod.Annotations = map[string]string{"sluice.dev/sidecars": tc.text}
			assert.Equal(t, tc.want, fusepod.InjectionOf(&pod))
		})
	}
}

func TestEachDatasetHasARefreshAnnotationOfLegalLength(t *testing.T) {
	long := strings.Repeat("a", 62)
	assert.Regexp(t, `^sluice\.dev/config-[0-9a-z]{1,56}$`, fusepod.SidecarRefreshAnnotation(long+"a"))
	assert.NotEqual(t, fusepod.SidecarRefreshAnnotation(long+"a"), fusepod.SidecarRefreshAnnotation(long+"b"))
}
