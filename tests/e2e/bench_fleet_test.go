package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/tests/e2e/rig"
)

const fleetSize = 100

// BenchmarkFleet runs once, whatever b.N is. The floor is what Kubernetes' binder needs for as many volumes made by
// hand.
func BenchmarkFleet(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(bindByHand(b).Seconds(), "floor-s")
	rig.CountRequests(b)
	rig.KillSystem(b, "")
	rig.AwaitSystem(b)
	time.Sleep(30 * time.Second) // for the lease, and for the binder to work off the floor's volumes

	c, empty, start := rig.New(b), rig.SystemUsage(b), time.Now()
	for i := range fleetSize {
		c.Create(c.Dataset(fmt.Sprint("d", i), "a"), c.Runtime(fmt.Sprint("d", i), "s3"))
	}
	b.ReportMetric(until(b, start, func() bool { return len(unbound(b, c)) == 0 }).Seconds(), "bound-s")
	time.Sleep(10 * time.Second)
	full := rig.SystemUsage(b)
	time.Sleep(time.Minute)
	idle := rig.SystemUsage(b)

	require.Greater(b, full.Writes, empty.Writes, "requests are not counted")
	b.ReportMetric((full.Reads+full.Writes-empty.Reads-empty.Writes)/fleetSize, "requests/dataset")
	b.ReportMetric((full.CPUSeconds-empty.CPUSeconds)*1000/fleetSize, "cpu-ms/dataset")
	b.ReportMetric(idle.Writes-full.Writes, "idle-writes")
	b.ReportMetric((idle.CPUSeconds-full.CPUSeconds)*1000/60, "idle-millicores")
	b.ReportMetric(empty.AnonymousMiB, "empty-MiB")
	b.ReportMetric(idle.AnonymousMiB, "full-MiB")
}

// unbound returns the claims that wait, once there are all.
func unbound(b *testing.B, c *rig.Case) []corev1.PersistentVolumeClaim {
	var claims corev1.PersistentVolumeClaimList
	until(b, time.Now(), func() bool {
		time.Sleep(250 * time.Millisecond)
		require.NoError(b, rig.API.List(b.Context(), &claims, client.InNamespace(c.Namespace)))
		return len(claims.Items) == fleetSize
	})
	return slices.DeleteFunc(claims.Items, func(claim corev1.PersistentVolumeClaim) bool {
		return claim.Status.Phase == corev1.ClaimBound
	})
}

func bindByHand(b *testing.B) time.Duration {
	c, start := rig.New(b), time.Now()
	size := corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}
	modes := []corev1.PersistentVolumeAccessMode{corev1.ReadOnlyMany}
	var made []client.Object
	for i := range fleetSize {
		name := fmt.Sprint(c.Namespace, "-", i)
		claim := &corev1.PersistentVolumeClaim{ObjectMeta: c.Meta(name), Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes: modes, Resources: corev1.VolumeResourceRequirements{Requests: size}, StorageClassName: new(""),
			VolumeName: name,
		}}
		c.Create(claim)
		volume := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: corev1.PersistentVolumeSpec{
			AccessModes: modes, Capacity: size,
			ClaimRef: &corev1.ObjectReference{Namespace: c.Namespace, Name: name, UID: claim.UID},
			PersistentVolumeSource: corev1.PersistentVolumeSource{
				CSI: &corev1.CSIPersistentVolumeSource{Driver: "floor.example.com", VolumeHandle: name},
			},
		}}
		c.Create(volume)
		made = append(made, claim, volume)
	}
	took := until(b, start, func() bool { return len(unbound(b, c)) == 0 })
	c.Remove(made...)
	return took
}
