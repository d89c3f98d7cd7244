package webhook

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
	"sigs.k8s.io/yaml"

	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/datasets"
	"github.com/sluice/sluice/adapters/kube/fusepod"
)

// newHandler knows the datasets "agent" and "self", and the claim "disk", which is none.
func newHandler(t testing.TB) *Handler {
	scheme := runtime.NewScheme()
	require.NoError(t, corev1.AddToScheme(scheme))
	require.NoError(t, errors.Join(v1alpha1.AddToScheme(scheme), record.AddToScheme(scheme)))
	objects := []client.Object{
		&corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Namespace: "lab", Name: "disk"}},
	}
	for name, preset := range map[string]*v1alpha1.Client{"agent": {Preset: "rclone"}, "self": nil} {
		meta := metav1.ObjectMeta{Namespace: "lab", Name: name}
		profile := &v1alpha1.ThinRuntimeProfile{
			ObjectMeta: metav1.ObjectMeta{Name: name},
			Spec:       v1alpha1.ThinRuntimeProfileSpec{FileSystemType: "fuse", Client: preset},
		}
		profile.Spec.Fuse.Image = "client:1"
		profile.Spec.ImagePullSecrets = []corev1.LocalObjectReference{{Name: "registry"}}
		profile.Spec.Fuse.Ports = []corev1.ContainerPort{
			{Name: "fuse-metrics", ContainerPort: 1}, {Name: "admin", ContainerPort: 2},
		}
		thin := &v1alpha1.ThinRuntime{ObjectMeta: meta, Spec: v1alpha1.ThinRuntimeSpec{ProfileName: name}}
		thin.Spec.TieredStore.Levels = []v1alpha1.Level{{Path: "/cache"}}
		thin.Spec.Fuse.NodeSelector = map[string]string{"pool": name}
		objects = append(objects, profile, thin, &v1alpha1.Dataset{ObjectMeta: meta, Spec: v1alpha1.DatasetSpec{
			Mounts:      []v1alpha1.Mount{{Name: "a", MountPoint: "s3://a"}},
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteMany},
		}})
	}
	cluster := fake.NewClientBuilder().WithScheme(scheme).WithObjects(objects...).Build()
	settings := datasets.Settings{MountRoot: "/mnt", Pods: fusepod.Install{Version: "v1", Image: "sluice:1"}}
	return &Handler{
		Settings: settings, Cached: cluster, Live: cluster,
		Namespaces: &datasets.Namespaces{Settings: settings, Cached: cluster, Live: cluster},
	}
}

const labelled = `
metadata: {name: app, labels: {serverless.fluid.io/inject: "true"}}
spec:
  futureOfPod: kept
  initContainers: [{name: prepare, futureOfInit: kept, volumeMounts: [{name: one, mountPath: /in}]}]
  containers:
    - name: app
      volumeMounts:
        - {name: one, mountPath: /part, subPath: x$y, futureOfMount: kept}
        - {name: two, mountPath: /two, readOnly: true, recursiveReadOnly: Enabled}
        - {name: disk, mountPath: /disk}
  volumes:
    - {name: one, persistentVolumeClaim: {claimName: self}, futureOfVolume: kept}
    - {name: two, persistentVolumeClaim: {claimName: agent}}
    - {name: disk, persistentVolumeClaim: {claimName: disk}}
`

func request(t testing.TB, manifest string) admission.Request {
	raw, err := yaml.YAMLToJSON([]byte(manifest))
	require.NoError(t, err)
	return admission.Request{
		AdmissionRequest: admissionv1.AdmissionRequest{
			Operation: admissionv1.Create, Namespace: "lab", Object: runtime.RawExtension{Raw: raw},
		},
	}
}

// admit returns the pod as the API server would patch it.
func admit(t *testing.T, manifest string) (string, *corev1.Pod) {
	req := request(t, manifest)
	response := newHandler(t).Handle(t.Context(), req)
	require.True(t, response.Allowed, "%+v", response.Result)
	text := req.Object.Raw
	if len(response.Patches) > 0 {
		operations, err := json.Marshal(response.Patches)
		require.NoError(t, err)
		patch, err := jsonpatch.DecodePatch(operations)
		require.NoError(t, err)
		text, err = patch.Apply(text)
		require.NoError(t, err)
	}
	var pod corev1.Pod
	require.NoError(t, json.Unmarshal(text, &pod))
	return string(text), &pod
}

func hostPathOf(pod *corev1.Pod, volume string) string {
	i := slices.IndexFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == volume && v.HostPath != nil })
	if i >= 0 {
		return pod.Spec.Volumes[i].HostPath.Path
	}
	return ""
}

func withLabel(label string) string {
	return strings.Replace(labelled, `labels: {`, `labels: {`+label+`, `, 1)
}

func TestEachDatasetBecomesANativeSidecar(t *testing.T) {
	text, pod := admit(t, labelled)
	var names []string
	for _, c := range pod.Spec.InitContainers {
		names = append(names, c.Name)
		assert.Equal(t, strings.HasPrefix(c.Name, "fluid-fuse"), c.RestartPolicy != nil, c.Name)
	}
	assert.Equal(t, []string{"sluice-install", "fluid-fuse-0", "fluid-fuse-1", "prepare"}, names)
	assert.Equal(t, 4, strings.Count(text, `"kept"`), "an unknown field was lost")
	assert.Equal(t, []corev1.LocalObjectReference{{Name: "registry"}}, pod.Spec.ImagePullSecrets)
	assert.Equal(t, "agent,self", pod.Annotations["fluid.io/datasets-in-use"])
	assert.Equal(t, "self", pod.Labels["dataset-name.sidecar.fluid.io/fluid-fuse-1"])
	assert.Equal(t, []corev1.ContainerPort{{Name: "admin", ContainerPort: 2}}, pod.Spec.InitContainers[1].Ports)
	assert.NotContains(t, text, "/cache")

	dir, propagating := "/mnt/.sidecars/"+fusepod.InjectionOf(pod).ID, new(corev1.MountPropagationHostToContainer)
	assert.Equal(t, []corev1.VolumeMount{
		{Name: "sluice-view-1-1", MountPath: "/part", MountPropagation: propagating},
		{Name: "sluice-view-1-0", MountPath: "/two", MountPropagation: propagating, ReadOnly: true},
		{Name: "disk", MountPath: "/disk"},
	}, pod.Spec.Containers[0].VolumeMounts)
	assert.Equal(t, []string{dir + "-1/0", dir + "-1/1", dir + "-0/1"},
		[]string{hostPathOf(pod, "one"), hostPathOf(pod, "sluice-view-1-1"), hostPathOf(pod, "sluice-view-1-0")})
	assert.Subset(t, pod.Spec.InitContainers[1].Command, []string{"--view=rw:/", "--view=ro:/"})
	self := pod.Spec.InitContainers[2]
	assert.Contains(t, self.Lifecycle.PostStart.Exec.Command, "rw:/x$y")
	assert.Contains(t, self.LivenessProbe.Exec.Command, "rw:/x$$y", "kubelet expands a probe's command")
	assert.Equal(t, "disk", pod.Spec.Volumes[2].PersistentVolumeClaim.ClaimName)
}

func TestInjectingTwiceEqualsInjectingOnce(t *testing.T) {
	once, _ := admit(t, labelled)
	twice, _ := admit(t, once)
	assert.JSONEq(t, once, twice)
}

func TestNoTwoPodsShareADirectory(t *testing.T) {
	text, first := admit(t, labelled)
	_, second := admit(t, labelled)
	assert.NotEqual(t, hostPathOf(first, "one"), hostPathOf(second, "one"))

	copied, pod := admit(t, strings.Replace(text, `"name":"app"`, `"name":"app-debug"`, 1))
	require.Equal(t, "app-debug", pod.Name)
	old, id := fusepod.InjectionOf(first).ID, fusepod.InjectionOf(pod).ID
	assert.NotContains(t, copied, old)
	assert.Equal(t, strings.Count(text, old), strings.Count(copied, id))
}

func TestLabelsChangeTheSidecar(t *testing.T) {
	text, _ := admit(t, withLabel(`cachedir.sidecar.fluid.io/inject: "true"`))
	assert.Contains(t, text, `"path":"/cache"`)

	_, pod := admit(t, withLabel(`fuse.sidecar.poststart.fluid.io/inject: "false"`))
	assert.Contains(t, pod.Spec.InitContainers[1].Command, "--skip-wait")

	_, pod = admit(t, strings.Replace(withLabel(`unprivileged.sidecar.fluid.io/inject: "true"`), "claimName: agent",
		"claimName: disk", 1))
	assert.False(t, *pod.Spec.InitContainers[0].SecurityContext.Privileged)
	assert.Equal(t, "/mnt/thin/lab/self/thin-fuse", hostPathOf(pod, "one"))
	assert.Equal(t, "x$y", pod.Spec.Containers[0].VolumeMounts[0].SubPath)
	for _, m := range pod.Spec.InitContainers[0].VolumeMounts {
		assert.Nil(t, m.MountPropagation, "only a privileged container may have Bidirectional")
	}
}

func TestSomePodsAreLeftAlone(t *testing.T) {
	for name, manifest := range map[string]string{
		"opted out":    withLabel(`fluid.io/enable-injection: "false"`),
		"marked done":  withLabel(`done.sidecar.fluid.io/inject: "true"`),
		"a FUSE pod":   withLabel(`sluice.dev/dataset: x`),
		"not labelled": strings.Replace(labelled, `inject: "true"`, `inject: "false"`, 1),
		"no dataset": strings.NewReplacer("claimName: self", "claimName: disk", "claimName: agent",
			"claimName: disk").Replace(labelled),
	} {
		response := newHandler(t).Handle(t.Context(), request(t, manifest))
		assert.True(t, response.Allowed, name)
		assert.Empty(t, response.Patches, name)
	}
}

func TestAPodThatCannotBeServedIsRefusedWhole(t *testing.T) {
	for want, manifest := range map[string]string{
		"neither a claim nor a Dataset lab/typo exists": strings.Replace(labelled, "claimName: disk", "claimName: typo",
			1),
		"use a self-mounting profile": withLabel(`unprivileged.sidecar.fluid.io/inject: "true"`),
		"use default or unprivileged": strings.Replace(labelled, "name: app,",
			"name: app, annotations: {serverless.fluid.io/platform: other},", 1),
		`the container name "fluid-fuse-1"`: strings.Replace(labelled, "name: prepare",
			"name: fluid-fuse-1", 1),
		`the volume name "thin-conf-0"`:     labelled + "    - {name: thin-conf-0, emptyDir: {}}",
		"must be relative and have no '..'": strings.Replace(labelled, "x$y", "../x", 1),
		"needs nodes with pool=self":        strings.Replace(labelled, "serverless.", "fuse.serverful.", 1),
	} {
		response := newHandler(t).Handle(t.Context(), request(t, manifest))
		require.False(t, response.Allowed, want)
		assert.Contains(t, response.Result.Message, want)
		assert.Empty(t, response.Patches)
	}
}

func TestAServerfulPodGetsHints(t *testing.T) {
	_, pod := admit(t, strings.NewReplacer("serverless.", "fuse.serverful.", "claimName: agent", "claimName: self").
		Replace(labelled))
	assert.Equal(t, map[string]string{"pool": "self"}, pod.Spec.NodeSelector)
	var propagating []bool
	for _, m := range pod.Spec.Containers[0].VolumeMounts {
		propagating = append(propagating, m.MountPropagation != nil)
	}
	assert.Equal(t, []bool{true, false, false}, propagating)
	assert.Len(t, pod.Spec.InitContainers, 1)
}

// BenchmarkHandle admits a pod with two datasets and another claim, and encodes the answer.
func BenchmarkHandle(b *testing.B) {
	handler, req := newHandler(b), request(b, labelled)
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		response := handler.Handle(b.Context(), req)
		require.NoError(b, response.Complete(req))
		times = append(times, time.Since(start))
		require.NotEmpty(b, response.Patch)
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)*99/100].Microseconds())/1000, "ms-p99")
}
