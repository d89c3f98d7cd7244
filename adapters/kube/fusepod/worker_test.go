package fusepod_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/podstate/worker"
)

// agentContainer is that of a JuiceFS client. Its runtime layer serves for FUSE pods and workers alike.
func agentContainer(change func(*fixture)) fixture {
	d := fixture{
		Container: engine.Container{
			Dir: dataset.MountRoot("/runtime-mnt").Dir("juicefs", photos), Image: "v1", Mounter: mountmode.Agent,
			CacheDirs: thinCache("/cache"),
		},
	}
	d.Install.Image = "sluice"
	change(&d)
	d.Layers, d.Workers.Layers = []fusepod.Layer{d.runtime}, []fusepod.Layer{d.runtime}
	return d
}

func renderWorker(t *testing.T, change func(*fixture)) fusepod.Worker {
	t.Helper()
	d := agentContainer(change)
	w, err := d.RenderWorker(d.Container)
	require.NoError(t, err)
	return w
}

func firstWorker(w fusepod.Worker) *corev1.Pod {
	return w.Pod(0, worker.Affinity{}, fuseconfig.Refresh{})
}

func limit(name corev1.ResourceName, size string) func(*fixture) {
	return func(d *fixture) {
		d.runtime.Fuse.Resources.Limits = corev1.ResourceList{name: resource.MustParse(size)}
	}
}

func claimed(name, dir string) func(*fixture) {
	return func(d *fixture) {
		d.Workers.Claims = append(d.Workers.Claims, v1alpha1.ClaimTemplate{ObjectMeta: metav1.ObjectMeta{Name: name}})
		d.runtime.Fuse.VolumeMounts = append(d.runtime.Fuse.VolumeMounts,
			corev1.VolumeMount{Name: name, MountPath: dir})
	}
}

func TestAWorkerMountsPrivatelyFromItsOwnPlan(t *testing.T) {
	pod := renderWorker(t, plain).Pod(3, worker.Affinity{}, fuseconfig.Refresh{})
	c := pod.Spec.Containers[0]
	assert.Equal(t, []string{"photos-worker-3", "juicefs-worker"}, []string{pod.Name, c.Name})
	assert.Subset(t, c.Command, []string{"/.sluice/current/sluice", `--host-dirs={"/cache":"/cache"}`})
	assert.True(t, slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool {
		return v.Secret != nil && v.Secret.SecretName == "photos-worker-3-conf"
	}))
	assert.False(t, slices.ContainsFunc(c.VolumeMounts,
		func(m corev1.VolumeMount) bool { return m.MountPropagation != nil }))

	own := firstWorker(renderWorker(t, func(d *fixture) { d.Mounter = mountmode.Image }))
	assert.Empty(t, own.Spec.Containers[0].Command)
	assert.Len(t, own.Spec.Volumes, 1, "only the cache")
}

func TestEachEditChangesItsOwnPartOfAWorkersRevision(t *testing.T) {
	base := renderWorker(t, plain).Revision
	for name, tc := range map[string]struct {
		change func(*fixture)
		part   string
	}{
		"an upgrade of Sluice": {func(d *fixture) { d.Install.Version = "v2" }, ""},
		"the image":            {func(d *fixture) { d.Image = "v2" }, "image"},
		"memory":               {limit("memory", "1Gi"), "resources"},
		"a memory tier":        {func(d *fixture) { d.MemoryRequest = 1 << 30 }, "resources"},
		"a label":              {func(d *fixture) { d.Metadata.Labels = map[string]string{"a": "b"} }, "metadata"},
		"another resource":     {limit("ephemeral-storage", "1Gi"), "fixed"},
		"a cache directory":    {func(d *fixture) { d.CacheDirs = thinCache("/other") }, "fixed"},
		"a toleration": {
			func(d *fixture) { d.Workers.Dataset.Tolerations = []corev1.Toleration{{Key: "gpu"}} }, "fixed",
		},
	} {
		r := renderWorker(t, tc.change).Revision
		for part, changed := range map[string]bool{
			"image": r.Image != base.Image, "resources": r.Resources != base.Resources,
			"metadata": r.Metadata != base.Metadata, "fixed": r.Fixed != base.Fixed,
		} {
			assert.Equal(t, part == tc.part, changed, "%s: %s", name, part)
		}
	}
}

func TestOnlyAClaimThatHoldsTheCacheGoesWithTheRuntime(t *testing.T) {
	w := renderWorker(t, func(d *fixture) { claimed("fast", "/cache/")(d); claimed("data", "/data")(d) })
	claims, pod := w.Claims(0, metav1.OwnerReference{Name: "photos"}), firstWorker(w)
	require.Len(t, claims, 2)
	for i, name := range []string{"fast-photos-worker-0", "data-photos-worker-0"} {
		assert.Equal(t, []string{name, name}, []string{
			claims[i].Name, pod.Spec.Volumes[i].PersistentVolumeClaim.ClaimName,
		})
	}
	assert.Equal(t, []int{1, 0}, []int{len(claims[0].OwnerReferences), len(claims[1].OwnerReferences)})
	assert.NotContains(t, strings.Join(pod.Spec.Containers[0].Command, " "), "--host-dirs")
}

func TestAClaimTemplateMustBeMountedAndDistinct(t *testing.T) {
	for says, change := range map[string]func(*fixture){
		"no worker mounts": func(d *fixture) { d.runtime.Fuse.VolumeMounts = nil },
		"rename one":       func(d *fixture) { d.runtime.Volumes = []corev1.Volume{{Name: "fast"}} },
	} {
		d := agentContainer(func(d *fixture) { claimed("fast", "/cache")(d); change(d) })
		_, err := d.RenderWorker(d.Container)
		assert.ErrorContains(t, err, says)
	}
}

func TestPlacement(t *testing.T) {
	apart := func(placement string) *corev1.PodAntiAffinity {
		return firstWorker(renderWorker(t,
			func(d *fixture) { d.Workers.Dataset.Placement = placement })).Spec.Affinity.PodAntiAffinity
	}
	shunned := func(placement string) string {
		return metav1.FormatLabelSelector(
			apart(placement).RequiredDuringSchedulingIgnoredDuringExecution[0].LabelSelector)
	}
	assert.Equal(t, "fluid.io/dataset", shunned(""))
	assert.Equal(t, "fluid.io/dataset-placement=Exclusive", shunned("Shared"))
	assert.Len(t, apart("Shared").PreferredDuringSchedulingIgnoredDuringExecution, 1)
}

func TestAPinNarrowsTheDatasetsAffinityByNodeName(t *testing.T) {
	ssd := corev1.NodeSelectorTerm{MatchExpressions: []corev1.NodeSelectorRequirement{{Key: "ssd", Operator: "Exists"}}}
	asked := &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{ssd, {}}}
	w := renderWorker(t, func(d *fixture) { d.Workers.Dataset.NodeAffinity = &v1alpha1.NodeAffinity{Required: asked} })
	ssd.MatchFields = []corev1.NodeSelectorRequirement{{Key: "metadata.name", Operator: "In", Values: []string{"n1"}}}

	required := w.Pod(0, worker.Affinity{Node: "n1", Required: true}, fuseconfig.Refresh{}).Spec.Affinity
	assert.Equal(t, []corev1.NodeSelectorTerm{ssd, {}},
		required.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms)
	preferred := w.Pod(0, worker.Affinity{Node: "n1"}, fuseconfig.Refresh{}).Spec.Affinity
	assert.Equal(t, asked, preferred.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution)
	assert.Equal(t, ssd.MatchFields,
		preferred.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution[0].Preference.MatchFields)
	assert.Nil(t, preferred.PodAffinity, "nothing may outweigh the pin")
}
