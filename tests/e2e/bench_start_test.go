package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/tests/e2e/rig"
)

// BenchmarkStart times a dataset's life in each kind of image. The floor is a pod with no dataset. It has
// another volume, as nearly all pods do, because kubelet starts a pod with none 0.3 s sooner.
func BenchmarkStart(b *testing.B) {
	b.Run("SelfMounting", func(b *testing.B) {
		c := rig.New(b)
		profile := c.SelfMounting("foreground")
		c.Create(profile)
		timeStarts(b, c, profile.Name, "/data/hello")
	})
	b.Run("Agent", func(b *testing.B) { timeStarts(b, rig.New(b), "s3", "/data/a/hello") })
}

func timeStarts(b *testing.B, c *rig.Case, profile, file string) {
	const rest = "; echo; trap 'exit 0' TERM; sleep infinity & wait"
	f, reading := figures{}, rig.Running("cat "+file+rest)
	// firstRead creates the objects and then the pod, and times until the pod has printed the file.
	firstRead := func(figure string, pod *corev1.Pod, with ...client.Object) *corev1.Pod {
		time.Sleep(2 * time.Second) // for what went before to settle
		start := time.Now()
		c.Create(with...)
		at, line := c.Start(pod).FirstLine()
		require.Equal(b, "a", line)
		f.add(figure, at.Sub(start))
		return pod
	}
	for round := 0; b.Loop(); round++ {
		c.Remove(firstRead("floor", c.Pod("plain", "", rig.Running("printf a"+rest), func(pod *corev1.Pod) {
			pod.Spec.Volumes[0].VolumeSource = corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}
		})))

		name := fmt.Sprint("d", round)
		dataset := c.Dataset(name, "a")
		runtime := c.Runtime(name, profile)
		claim := &corev1.PersistentVolumeClaim{ObjectMeta: c.Meta(name)}
		start := time.Now()
		c.Create(dataset, runtime)
		f.add("bound", until(b, start, func() bool {
			return found(b, dataset) && dataset.Status.Phase == "Bound" && found(b, claim) &&
				claim.Status.Phase == corev1.ClaimBound
		}))
		c.Remove(firstRead("cold", c.Pod("cold", name, reading)), firstRead("warm", c.Pod("warm", name, reading)))
		c.Remove(firstRead("sidecar", c.Pod("sidecar", name, reading, rig.WithSidecar)))
		start = time.Now()
		c.Delete(dataset)
		f.add("delete", until(b, start, func() bool { return !found(b, dataset) && !found(b, runtime) }))

		name += "-together"
		dataset = c.Dataset(name, "a")
		c.Remove(firstRead("one-apply", c.Pod("together", name, reading), dataset, c.Runtime(name, profile)), dataset)
	}
	report(b, f)
}

// found reads the object, if it exists.
func found(b *testing.B, object client.Object) bool {
	err := rig.API.Get(b.Context(), client.ObjectKeyFromObject(object), object)
	if !apierrors.IsNotFound(err) {
		require.NoError(b, err)
	}
	return err == nil
}
