package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/tests/e2e/rig"
	"github.com/sluice/sluice/tests/minio"
)

// writeBack is dataset d, whose client uploads after close, on a store that takes no upload for now.
type writeBack struct {
	*rig.Case
	store   *minio.Store
	dataset *v1alpha1.Dataset
	runtime *v1alpha1.ThinRuntime
}

func serveWriteBack(c *rig.Case, changes ...func(*v1alpha1.ThinRuntime)) writeBack {
	w := writeBack{Case: c, store: c.MinIO()}
	profile := c.AgentRun(v1alpha1.Client{Preset: "rclone"})
	profile.Spec.Fuse.Options = map[string]string{"vfs-write-back": "1s"}
	w.dataset = c.DatasetOn("d", w.store)
	w.runtime = c.Serve(w.dataset, profile, changes...)
	w.store.Fail(http.StatusServiceUnavailable, http.MethodPut)
	return w
}

// leaveUnstored has a pod write 2 MiB and leave at once. It returns their sum, and the FUSE pod that has them.
func (w writeBack) leaveUnstored() (sum string, holder rig.Container) {
	writer := w.Start(w.Pod("writer", "d"))
	holder, sum = w.Fuse("d"), writer.Run(saving("/data/result", 2))
	w.Remove(writer.Pod)
	w.Condition(w.dataset, "WritesStored", false, "Uploading", "2.00MiB on node node1")
	return sum, holder
}

func TestDeletionWaitsForWhatIsWrittenBack(t *testing.T) {
	c := parallel(t)
	m := renderMonitoring(t)
	prometheus := rig.Scrape(t, m.monitor, m.rules)
	w := serveWriteBack(c, withTier(c))
	sum, holder := w.leaveUnstored()
	rig.Eventually(t, func(t *assert.CollectT) {
		// Other tests add to it.
		assert.NotEmpty(t, prometheus.Query(t, `sluice_unstored_bytes{engine="thin"} >= 2 * 2^20`))
		assert.NotEmpty(t, prometheus.Query(t, `ALERTS{alertname="SluiceWritesNotStored"}`))
	})

	c.Delete(w.dataset)
	c.Condition(w.dataset, "Ready", false, "DeletionBlocked", rig.Node1, engine.DiscardAnnotation)
	c.Condition(w.dataset, "WritesStored", false, "Uploading", "2.00MiB on node node1")
	holder.Undisturbed()
	w.store.Intercept(nil)
	c.Gone(w.dataset)
	assert.Equal(t, sum, sumOf(w.store.Get("result")))
}

func TestTheDiscardAnnotationLetsADeletionThrough(t *testing.T) {
	c := parallel(t)
	w := serveWriteBack(c, withTier(c))
	w.leaveUnstored()
	c.Delete(w.dataset)
	c.Condition(w.dataset, "Ready", false, "DeletionBlocked")

	c.Edit(w.dataset, func() { metav1.SetMetaDataAnnotation(&w.dataset.ObjectMeta, engine.DiscardAnnotation, "true") })
	c.Gone(w.dataset)
	c.Event(w.dataset, "WritesAbandoned: written data is given up")
	assert.Empty(t, w.store.Keys())
	assert.Empty(t, c.CacheFiles(t, rig.Node1))
}

func TestOnDemandAndAnEditWaitForWhatIsWrittenBack(t *testing.T) {
	c := parallel(t)
	// With no tier, the data would go with the pod.
	w := serveWriteBack(c, func(r *v1alpha1.ThinRuntime) { r.Spec.Fuse.CleanPolicy = "OnDemand" })
	sum, holder := w.leaveUnstored()
	c.Edit(w.runtime, func() { w.runtime.Spec.Fuse.Env = []corev1.EnvVar{{Name: "EDITED", Value: "yes"}} })
	c.Condition(w.dataset, "FuseUpToDate", false, rig.Node1)
	holder.Undisturbed()

	w.store.Intercept(nil)
	c.Gone(holder.Pod)
	assert.Equal(t, sum, sumOf(w.store.Get("result")))
	c.Condition(w.dataset, "WritesStored", true)
}

// Not parallel, since it cordons a node.
func TestADrainWaitsForWhatIsWrittenBack(t *testing.T) {
	c := rig.New(t)
	w := serveWriteBack(c)
	writer := c.Start(c.Pod("writer", "d", rig.On(rig.Node2)))
	holder, sum := c.Fuse("d"), writer.Run(saving("/data/result", 2))

	// These are the steps of kubectl drain, which would not return while the store is down.
	defer rig.Kubectl(t, "uncordon", rig.Node2)
	rig.Kubectl(t, "cordon", rig.Node2)
	for _, pod := range []*corev1.Pod{holder.Pod, writer.Pod} {
		require.NoError(t, rig.API.SubResource("eviction").Create(t.Context(), pod, &policyv1.Eviction{}))
	}
	c.Gone(writer.Pod)
	rig.Eventually(t, func(t *assert.CollectT) {
		assert.Contains(t, holder.Log(), "waiting for written data to be uploaded")
	})
	c.Condition(w.dataset, "WritesStored", false, "2.00MiB on node node2")

	w.store.Intercept(nil)
	c.Gone(holder.Pod)
	assert.Equal(t, sum, sumOf(w.store.Get("result")))
	c.Condition(w.dataset, "WritesStored", true)
}

func TestANewFusePodStoresWhatAKilledOneLeftInItsTier(t *testing.T) {
	c := parallel(t)
	w := serveWriteBack(c, withTier(c), func(r *v1alpha1.ThinRuntime) { r.Spec.Fuse.CleanPolicy = "OnDemand" })
	sum, holder := w.leaveUnstored()
	killEverything(c, holder.Pod)
	c.Fuse("d")
	c.Condition(w.dataset, "WritesStored", false, "2.00MiB on node node1")

	w.store.Intercept(nil)
	c.Condition(w.dataset, "WritesStored", true)
	assert.Equal(t, sum, sumOf(w.store.Get("result")))
}

func TestASidecarEndsAfterWhatIsWrittenBack(t *testing.T) {
	c := parallel(t)
	w := serveWriteBack(c)
	pod := c.Pod("app", "d", rig.WithSidecar, rig.Once, rig.Running("echo -n saved >/data/result"))
	pod.Spec.TerminationGracePeriodSeconds = new(int64(2 * rig.Patience.Seconds()))
	c.Create(pod)
	rig.Eventually(t, func(t *assert.CollectT) {
		assert.Contains(t, c.Container(pod, "fluid-fuse-0").Log(), "waiting for written data to be uploaded")
	})

	w.store.Intercept(nil)
	rig.Eventually(t, func(t *assert.CollectT) {
		c.Refresh(t, pod)
		require.Equal(t, corev1.PodSucceeded, pod.Status.Phase)
	})
	assert.Equal(t, "saved", w.store.Get("result"))
}
