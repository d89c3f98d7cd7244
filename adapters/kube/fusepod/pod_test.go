package fusepod_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/mountmode"
)

const root = "/runtime-mnt/thin/lab/photos/thin-fuse"

var photos = dataset.Key{Namespace: "lab", Name: "photos"}

// fixture is all that goes into a pod.
type fixture struct {
	fusepod.Template
	engine.Container
	profile, runtime fusepod.Layer
}

func tryRender(change func(*fixture)) (*corev1.Pod, error) {
	d := fixture{
		Template: fusepod.Template{Install: fusepod.Install{Version: "v1", FrozenAfter: 30 * time.Second}},
		Container: engine.Container{
			Dir: dataset.MountRoot("/runtime-mnt").Dir("thin", photos), Image: "s3fs", FileSystemType: "s3fs",
		},
	}
	change(&d)
	d.Layers = []fusepod.Layer{d.profile, d.runtime}
	return d.Render(d.Container)
}

func render(t *testing.T, change func(*fixture)) *corev1.Pod {
	t.Helper()
	pod, err := tryRender(change)
	require.NoError(t, err)
	return pod
}

func plain(*fixture) {}

func agent(d *fixture) { d.Mounter = mountmode.Agent }

func TestPodIsWhatFluidsImagesExpect(t *testing.T) {
	pod := render(t, plain)
	c := pod.Spec.Containers[0]
	assert.Equal(t, "lab", pod.Namespace)
	assert.Equal(t, "thin-fuse", c.Name)
	assert.Equal(t, &corev1.SecurityContext{Privileged: new(true), RunAsUser: new(int64(0)), RunAsGroup: new(int64(0))},
		c.SecurityContext)
	assert.EqualValues(t, "ClusterFirstWithHostNet", pod.Spec.DNSPolicy)
	assert.Equal(t, new(false), pod.Spec.EnableServiceLinks)
	assert.Equal(t, new(false), pod.Spec.AutomountServiceAccountToken)
	assert.Equal(t, []corev1.Toleration{{Operator: "Exists"}}, pod.Spec.Tolerations)
	assert.Empty(t, c.Command, "the image's own entrypoint runs")
}

func TestDomainsFieldsReachThePod(t *testing.T) {
	spec := render(t, func(d *fixture) {
		d.PullPolicy, d.PullSecrets, d.Command, d.Args = "Never", []string{"registry"}, []string{"run"}, []string{"-v"}
		d.HostNetwork = true
		d.HostPID = true
		d.ServiceAccount = "reader"
		d.NodeSelector = map[string]string{"gpu": "yes"}
		d.Install.PriorityClass = "critical"
	}).Spec
	c := spec.Containers[0]
	assert.Equal(t, []any{"s3fs", corev1.PullNever, []string{"run"}, []string{"-v"}},
		[]any{c.Image, c.ImagePullPolicy, c.Command, c.Args})
	assert.Equal(t, []any{true, true, "reader", "critical"}, []any{
		spec.HostNetwork, spec.HostPID, spec.ServiceAccountName, spec.PriorityClassName,
	})
	assert.Equal(t, []corev1.LocalObjectReference{{Name: "registry"}}, spec.ImagePullSecrets)
	assert.Equal(t, map[string]string{"gpu": "yes"}, spec.NodeSelector)
	assert.Nil(t, spec.AutomountServiceAccountToken, "a named account decides for itself")
}

func TestUsersMetadataOverridesDefaultsButNotWhatIsSelectedOn(t *testing.T) {
	pod := render(t, func(d *fixture) {
		d.Metadata.Labels = map[string]string{
			"team": "a", "app": "mine", "sluice.dev/dataset": "other", "sidecar.istio.io/inject": "true",
		}
		d.Metadata.Annotations = map[string]string{"note": "x", "sluice.dev/agent-version": "v9"}
	})
	assert.Subset(t, pod.Labels, map[string]string{
		"team": "a", "app": "thin", "role": "thin-fuse", "release": "photos", "sluice.dev/dataset": "photos",
		"sidecar.istio.io/inject": "true",
		"fluid.io/dataset-id":     "lab-photos",
	})
	assert.Subset(t, pod.Annotations, map[string]string{"note": "x", "sidecar.istio.io/inject": "false"})
	assert.Equal(t, mountmode.Image, fusepod.Observe(pod).Mounter)
}

func TestDollarsInOurVariablesStayLiteral(t *testing.T) {
	env := render(t, func(d *fixture) {
		d.EnvLast = []engine.Variable{{Name: "MOUNT_OPTIONS", Value: "a=$(HOME),b=$$"}}
	}).Spec.Containers[0].Env
	assert.Contains(t, env, corev1.EnvVar{Name: "MOUNT_OPTIONS", Value: "a=$$(HOME),b=$$$$"})
}

func TestAgentIsTheEntrypointAndPinsItsVersion(t *testing.T) {
	pod := render(t, agent)
	assert.Equal(t, "/.sluice/sluice --role=agent --mount-point="+root+" --plan=/etc/fluid/config/plan.json "+
		"--report=/runtime-mnt/thin/lab/photos/.sluice/report.json --frozen-after=30s",
		strings.Join(pod.Spec.Containers[0].Command, " "))
	assert.Equal(t, "sluice-binary host:/runtime-mnt/bin/v1 ro", mounts(t, pod)["/.sluice"])
}

func TestPreStop(t *testing.T) {
	hook := func(h *corev1.LifecycleHandler) func(*fixture) {
		return func(d *fixture) { d.runtime.Fuse.Lifecycle = &corev1.Lifecycle{PreStop: h} }
	}
	const wait = " pre-stop --mount-point=" + root
	sleep := &corev1.LifecycleHandler{Sleep: &corev1.SleepAction{Seconds: 5}}
	for name, tc := range map[string]struct {
		change func(*fixture)
		want   *corev1.LifecycleHandler
	}{
		"by default it waits and unmounts": {plain, exec("/.sluice/current/sluice" + wait + " --unmount")},
		"an empty hook is the default": {
			hook(&corev1.LifecycleHandler{}), exec("/.sluice/current/sluice" + wait + " --unmount"),
		},
		"an agent unmounts by itself": {agent, exec("/.sluice/sluice" + wait)},
		"a user's command follows the wait": {
			hook(exec("flush --all")), exec("/.sluice/current/sluice" + wait + " -- flush --all"),
		},
		"any other kind of hook stands alone": {hook(sleep), sleep},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, tc.want, render(t, tc.change).Spec.Containers[0].Lifecycle.PreStop)
		})
	}
}

func TestRevision(t *testing.T) {
	revision := func(change func(*fixture)) string { return fusepod.Observe(render(t, change)).Revision }
	for name, tc := range map[string]struct {
		change   func(*fixture)
		outdates bool
	}{
		"the same spec": {plain, false},
		"a newly named Secret": {
			func(d *fixture) { d.Secrets = []engine.SecretVolume{{Secret: "new", Dir: "new"}} }, false,
		},
		"an upgrade of Sluice": {func(d *fixture) { d.Install.Version = "v2" }, false},
		"the image":            {func(d *fixture) { d.Image = "other" }, true},
		"the file system type": {func(d *fixture) { d.FileSystemType = "other" }, true},
		"the mount options": {
			func(d *fixture) { d.EnvLast = []engine.Variable{{Name: "MOUNT_OPTIONS", Value: "ro"}} }, true,
		},
		"a label": {func(d *fixture) { d.Metadata.Labels = map[string]string{"team": "a"} }, true},
		"a host volume": {
			func(d *fixture) { d.HostVolumes = []engine.HostVolume{{HostPath: "/srv", Path: "/srv"}} }, true,
		},
		"the Secret of a pvc source": {
			func(d *fixture) { d.PublishSecret = &engine.SecretVolume{Secret: "nfs", Dir: "nfs"} }, true,
		},
		"a field that no rule reads": {
			func(d *fixture) { d.profile.Fuse.Ports = []corev1.ContainerPort{{ContainerPort: 1}} }, true,
		},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, tc.outdates, revision(plain) != revision(tc.change)) })
	}
	assert.NotEqual(t, revision(agent),
		revision(func(d *fixture) { d.Mounter, d.Install.Version = mountmode.Agent, "v2" }),
		"an agent is the pod's own program")
}
