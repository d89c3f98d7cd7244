package controller_test

import (
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/record"
)

// setStatus stands in for the component that owns the status.
func (r *rig) setStatus(object client.Object, status any) {
	r.Helper()
	patch := `[{"op":"add","path":"/status","value":` + asJSON(r.T, status) + `}]`
	require.NoError(r, r.api.Status().Patch(r.Context(), object, client.RawPatch(types.JSONPatchType, []byte(patch))))
}

// pair waits for a claim and a volume that name each other.
func (r *rig) pair() (claim *corev1.PersistentVolumeClaim, volume *corev1.PersistentVolume) {
	r.Helper()
	claim = await(r, r.claim(), func(c *assert.CollectT, claim *corev1.PersistentVolumeClaim) {
		volume = &corev1.PersistentVolume{}
		require.NoError(c, r.api.Get(r.Context(), client.ObjectKey{Name: claim.Spec.VolumeName}, volume))
		require.NotNil(c, volume.Spec.ClaimRef)
		assert.Equal(c, claim.UID, volume.Spec.ClaimRef.UID)
	})
	return claim, volume
}

// bind does the binder's work.
func (r *rig) bind() {
	r.Helper()
	r.markBound(r.pair())
}

func (r *rig) markBound(claim *corev1.PersistentVolumeClaim, volume *corev1.PersistentVolume) {
	r.Helper()
	r.setStatus(volume, corev1.PersistentVolumeStatus{Phase: corev1.VolumeBound})
	r.setStatus(claim, corev1.PersistentVolumeClaimStatus{Phase: corev1.ClaimBound})
}

func (r *rig) bindUntilReady() {
	r.Helper()
	r.bind()
	r.awaitReady()
}

func (r *rig) readerPod() *corev1.Pod {
	return &corev1.Pod{ObjectMeta: r.meta("reader"), Spec: corev1.PodSpec{
		NodeName: r.node.Name, Containers: []corev1.Container{{Name: "reader", Image: "localhost/reader:1"}},
		Volumes: []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: r.key.Name},
		}}},
	}}
}

// read makes the rig's node, and puts a pod that uses the claim on it.
func (r *rig) read() {
	r.Helper()
	r.create(r.node, r.readerPod())
}

// reportServing says, as the node plugin would, that the FUSE pod serves the present config.
func (r *rig) reportServing() *corev1.Pod {
	r.Helper()
	pod := await(r, r.fusePod())
	seen := await(r, r.nodeMount(), func(c *assert.CollectT, seen *record.NodeMount) {
		assert.EqualValues(c, pod.UID, seen.Spec.Pod.UID)
	})
	revision := seen.Spec.ConfigRevision
	r.setStatus(seen, record.Status{
		ObservedGeneration: seen.Generation, PodUID: seen.Spec.Pod.UID, State: "Serving", Alive: true,
		Delivered: revision, Applied: revision,
	})
	r.awaitCondition(r.dataset, "MountsSynced", "True", "Synced", "every node")
	return pod
}

// finishFusePod ends the FUSE pod, as kubelet would, once the controller has deleted it.
func (r *rig) finishFusePod() {
	r.Helper()
	r.remove(await(r, r.fusePod(), func(c *assert.CollectT, pod *corev1.Pod) {
		assert.NotNil(c, pod.DeletionTimestamp)
	}))
}

// reportReleased says that the node has cleaned up, once the controller has asked for that.
func (r *rig) reportReleased() {
	r.Helper()
	seen := await(r, r.nodeMount(), func(c *assert.CollectT, seen *record.NodeMount) {
		assert.True(c, seen.Spec.Released)
	})
	r.setStatus(seen, record.Status{ObservedGeneration: seen.Generation, State: "Released"})
}
