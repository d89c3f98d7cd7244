package fusepod_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/podstate/worker"
)

// runningWorker is a ready worker as kubelet reports it.
func runningWorker(w fusepod.Worker) *corev1.Pod {
	pod := w.Pod(0, worker.Affinity{Node: "n1"}, fuseconfig.Refresh{})
	c := pod.Spec.Containers[0]
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	pod.Status.ContainerStatuses = []corev1.ContainerStatus{{
		Name: c.Name, ContainerID: "c1", Resources: c.Resources.DeepCopy(),
		State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}},
	}}
	return pod
}

func patched(t *testing.T, pod *corev1.Pod, patches ...[]byte) *corev1.Pod {
	text := fuseconfig.JSON(pod)
	for _, patch := range slices.DeleteFunc(patches, func(patch []byte) bool { return patch == nil }) {
		var err error
		text, err = strategicpatch.StrategicMergePatch(text, patch, corev1.Pod{})
		require.NoError(t, err)
	}
	result := &corev1.Pod{}
	require.NoError(t, json.Unmarshal(text, result))
	return result
}

func updated(t *testing.T, pod *corev1.Pod, w fusepod.Worker) *corev1.Pod {
	patches := w.Patches(pod, firstWorker(w))
	return patched(t, pod, patches.Mark, patches.Resize, patches.Finish)
}

func observeWorker(t *testing.T, pod *corev1.Pod) worker.Pod {
	seen, isWorker := fusepod.ObserveWorker(photos, pod)
	require.True(t, isWorker)
	return seen
}

func TestEditingGivesThePodOfTheFinalSpec(t *testing.T) {
	pod := runningWorker(renderWorker(t, func(d *fixture) {
		limit("cpu", "1")(d)
		d.Metadata = dataset.Metadata{Labels: map[string]string{"old": "1"}, Annotations: map[string]string{"old": "1"}}
	}))
	pod.Labels["foreign"] = "kept"
	final := renderWorker(t, func(d *fixture) {
		limit("memory", "1Gi")(d)
		d.Image, d.Metadata.Labels = "v2", map[string]string{"new": "1"}
	})
	got, want := updated(t, pod, final), runningWorker(final)
	want.Labels["foreign"] = "kept"
	assert.JSONEq(t, string(fuseconfig.JSON(want.Spec)), string(fuseconfig.JSON(got.Spec)))
	assert.Equal(t, want.Labels, got.Labels)
	assert.NotContains(t, got.Annotations, "old")
	seen := observeWorker(t, got)
	assert.Equal(t, []any{final.Revision, worker.Affinity{Node: "n1"}, mountmode.Agent},
		[]any{seen.Has, seen.Affinity, seen.Mounter})
}

func TestAWorkerRestartsUntilItsContainerIsNewOrTheImageIsReverted(t *testing.T) {
	first := renderWorker(t, plain)
	pod := updated(t, runningWorker(first), renderWorker(t, func(d *fixture) { d.Image = "v2" }))
	assert.True(t, observeWorker(t, pod).Restarting)
	assert.False(t, observeWorker(t, updated(t, pod, first)).Restarting)
	pod.Status.ContainerStatuses[0].ContainerID = "c2"
	assert.False(t, observeWorker(t, pod).Restarting)
}

func TestAResizeThatIsCutShortIsUndoneByARevert(t *testing.T) {
	first, larger := renderWorker(t, limit("memory", "1Gi")), renderWorker(t, limit("memory", "2Gi"))
	pod := runningWorker(first)
	patches := larger.Patches(pod, firstWorker(larger))
	pod = patched(t, pod, patches.Mark, patches.Resize)
	assert.NotContains(t, []worker.Revision{first.Revision, larger.Revision}, observeWorker(t, pod).Has)
	assert.Equal(t, "1Gi", updated(t, pod, first).Spec.Containers[0].Resources.Limits.Memory().String())
}

func TestResizeFollowsKubelet(t *testing.T) {
	pod := updated(t, runningWorker(renderWorker(t, limit("memory", "1Gi"))), renderWorker(t, limit("memory", "2Gi")))
	pod.Generation = 2
	for condition, want := range map[corev1.PodCondition]worker.Resize{
		{Type: "PodResizeInProgress"}:                                           worker.Resizing,
		{Type: "PodResizeInProgress", Reason: "Error"}:                          worker.Deferred,
		{Type: "PodResizePending", Reason: "Deferred"}:                          worker.Deferred,
		{Type: "PodResizePending", Reason: "Infeasible", ObservedGeneration: 2}: worker.Infeasible,
		{Type: "PodResizePending", Reason: "Infeasible", ObservedGeneration: 1}: worker.Resizing,
	} {
		condition.Status = corev1.ConditionTrue
		pod.Status.Conditions = []corev1.PodCondition{condition}
		assert.Equal(t, want, observeWorker(t, pod).Resize, "%+v", condition)
	}
	pod.Status.ContainerStatuses[0].Resources = &pod.Spec.Containers[0].Resources
	assert.Equal(t, worker.Resized, observeWorker(t, pod).Resize)
}

func TestAWorkerNeedsItsNameAndItsLabel(t *testing.T) {
	for name, labels := range map[string]map[string]string{
		"photos-worker-0": nil, "photos-worker-01": {fusepod.WorkerLabel: "x"},
	} {
		_, isWorker := fusepod.ObserveWorker(photos,
			&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels}})
		assert.False(t, isWorker, name)
	}
}
