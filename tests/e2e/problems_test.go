package e2e

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

// problem waits until the Dataset's status lists a problem with that reason.
func problem(c *rig.Case, dataset *v1alpha1.Dataset, reason string) (found v1alpha1.Problem) {
	c.T.Helper()
	rig.Eventually(c.T, func(t *assert.CollectT) {
		c.Refresh(t, dataset)
		i := slices.IndexFunc(dataset.Status.Problems, func(p v1alpha1.Problem) bool { return p.Reason == reason })
		require.GreaterOrEqual(t, i, 0, "%+v", dataset.Status.Problems)
		found = dataset.Status.Problems[i]
	})
	return found
}

func TestAProblemNamesItsMountNodeAndRemedy(t *testing.T) {
	c := parallel(t)
	dataset := c.Dataset("d", "a", "absent")
	c.Serve(dataset, nil)
	c.Create(c.Pod("reader", "d"))

	p := problem(c, dataset, "MountFailed")
	assert.Equal(t, []string{"/absent", rig.Node1}, []string{p.Mount, p.Node})
	assert.Contains(t, p.Remedy, "correct the mountPoint")
	c.Condition(dataset, p.Condition, false, p.Message)
}

func TestAConfigThatIsEditedByHandIsRestored(t *testing.T) {
	c := parallel(t)
	dataset := c.Dataset("d", "a")
	c.Serve(dataset, nil)
	first := c.Start(c.Pod("first", "d"))

	config, want := &corev1.Secret{ObjectMeta: c.Meta("d-fuse-conf")}, map[string][]byte{}
	c.Edit(config, func() {
		for name, content := range config.Data {
			want[name], config.Data[name] = content, bytes.ReplaceAll(content, []byte(`:s3:a"`), []byte(`:s3:b"`))
		}
		require.False(t, maps.EqualFunc(want, config.Data, bytes.Equal), "the edit names another bucket")
	})
	rig.Eventually(t, func(t *assert.CollectT) {
		c.Refresh(t, config)
		assert.True(t, maps.EqualFunc(want, config.Data, bytes.Equal))
	})
	c.Start(c.Pod("second", "d", rig.On(rig.Node2))).Reads("/data/a/hello", "a")
	first.Reads("/data/a/hello", "a")
	c.Condition(dataset, "MountsSynced", true)

	controller := rig.SystemPods(t, "controller")[0]
	logged := `"dataset":"` + c.Namespace + `/d","action":"WriteSecret","object":"secret/d-fuse-conf",` +
		`"reason":"it was edited by hand"`
	assert.Equal(t, 1, strings.Count(c.Container(&controller, controller.Spec.Containers[0].Name).Log(), logged))
}

func TestAStorageQuotaIsAnsweredWithTheAnnotationThatSetsTheSize(t *testing.T) {
	c := parallel(t)
	quota := &corev1.ResourceQuota{ObjectMeta: c.Meta("small")}
	quota.Spec.Hard = corev1.ResourceList{corev1.ResourceRequestsStorage: resource.MustParse("10Gi")}
	c.Create(quota)
	rig.Eventually(t, func(t *assert.CollectT) {
		c.Refresh(t, quota)
		assert.NotEmpty(t, quota.Status.Used)
	})
	dataset := c.Dataset("d", "a")
	c.Create(dataset, c.Runtime("d", "s3"))

	const annotation = "pvc.fluid.io/resources.requests.storage"
	assert.Contains(t, problem(c, dataset, "VolumeRefused").Remedy, annotation)
	c.Edit(dataset, func() { metav1.SetMetaDataAnnotation(&dataset.ObjectMeta, annotation, "1Gi") })
	c.Condition(dataset, "Ready", true)
	assert.Empty(t, dataset.Status.Problems)
}

func TestANamespaceThatRefusesTheFusePodIsReportedBeforeAnyReader(t *testing.T) {
	c := parallel(t)
	c.Enforce("baseline")
	dataset, profile := c.Dataset("d", "a"), c.SelfMounting("foreground")
	c.Create(profile, dataset, c.Runtime("d", profile.Name))
	c.Condition(dataset, "Ready", false, "FusePodRefused", "violates PodSecurity")

	c.Enforce("privileged")
	c.Condition(dataset, "Ready", true)
}

func TestAForeignPodWithTheSetUpPodsNameIsReported(t *testing.T) {
	c := parallel(t)
	foreign := c.Pod("d-sluice-setup", "", func(pod *corev1.Pod) {
		pod.Spec.Volumes, pod.Spec.Containers[0].VolumeMounts = nil, nil
	})
	dataset := &v1alpha1.Dataset{ObjectMeta: c.Meta("d"), Spec: v1alpha1.DatasetSpec{
		Mounts:               []v1alpha1.Mount{{Name: "vol", MountPoint: "juicefs:///"}},
		SharedEncryptOptions: []v1alpha1.EncryptOption{rig.FromSecret("metaurl", "meta")},
	}}
	meta := &corev1.Secret{ObjectMeta: c.Meta("meta"), StringData: map[string]string{"metaurl": "redis://127.0.0.1:1"}}
	c.Create(foreign, meta, dataset, &v1alpha1.JuiceFSRuntime{ObjectMeta: c.Meta("d")})

	c.Condition(dataset, "Ready", false, "NameTaken", "Pod "+c.Namespace+"/d-sluice-setup")
	c.Remove(dataset)
	c.Await(foreign, "app").Undisturbed()
}

func TestRemovingTheTierRemovesItsStatsAndFiles(t *testing.T) {
	c := parallel(t)
	dataset, reader := c.Dataset("d", "a"), c.Pod("reader", "d")
	runtime := c.Serve(dataset, nil, func(r *v1alpha1.ThinRuntime) { r.Spec.TieredStore = c.Tier("64Mi") })
	c.Start(reader).Reads("/data/a/hello", "a")
	rig.Eventually(t, func(t *assert.CollectT) {
		c.Refresh(t, dataset)
		assert.NotEmpty(t, dataset.Status.CacheStates)
		assert.NotEmpty(t, c.CacheFiles(t, rig.Node1))
	})

	c.Edit(runtime, func() { runtime.Spec.TieredStore = v1alpha1.TieredStore{} })
	c.Remove(reader)
	rig.Eventually(t, func(t *assert.CollectT) {
		c.Refresh(t, dataset)
		c.Refresh(t, runtime)
		assert.Empty(t, dataset.Status.CacheStates)
		assert.Empty(t, runtime.Status.CacheStates)
		assert.Empty(t, c.CacheFiles(t, rig.Node1))
	})
}

func TestASidecarKeepsAVolumeThatIsOnlyNamedLikeACache(t *testing.T) {
	c := parallel(t)
	c.Create(&corev1.ConfigMap{ObjectMeta: c.Meta("members"), Data: map[string]string{"list": "one"}})
	profile := c.SelfMounting("foreground")
	profile.Spec.Fuse.VolumeMounts = []corev1.VolumeMount{{Name: "members", MountPath: "/members"}}
	profile.Spec.Volumes = []corev1.Volume{{Name: "members", VolumeSource: corev1.VolumeSource{
		ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: "members"}},
	}}}
	c.Serve(c.Dataset("d", "a"), profile)

	pod := c.Start(c.Pod("reader", "d", rig.WithSidecar)).Pod
	c.Container(pod, "fluid-fuse-0").Reads("/members/list", "one")
}
