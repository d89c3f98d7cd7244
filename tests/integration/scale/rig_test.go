package scale_test

import (
	"fmt"
	"net/http"
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/integration/apiserver"
	"github.com/sluice/sluice/tests/integration/harness"
)

const mebibyte = 1 << 20

// rig is a controller, a binder and a namespace.
type rig struct {
	*testing.B
	api        *apiserver.Server
	controller *harness.Process
	namespace  string
}

func newRig(b *testing.B, namespace string) *rig {
	b.Helper()
	r := &rig{B: b, api: apiserver.Shared(b), namespace: namespace}
	require.NoError(b, r.api.Create(b.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}))
	r.start()
	b.Cleanup(func() { r.controller.Stop(syscall.SIGTERM) })
	r.playBinder()
	b.ReportMetric(0, "ns/op")
	return r
}

// start returns how long the controller took to be ready.
func (r *rig) start() time.Duration {
	process, health := r.api.StartController(r)
	began := time.Now()
	r.controller = process
	health.Await(r, "/readyz", http.StatusOK)
	return time.Since(began)
}

func (r *rig) process() procfs.Proc {
	process, err := procfs.NewProc(r.controller.PID())
	require.NoError(r, err)
	return process
}

func (r *rig) cpuSeconds() float64 {
	stat, err := r.process().Stat()
	require.NoError(r, err)
	return stat.CPUTime()
}

// peakMiB is the most that the controller has had resident, its binary included.
func (r *rig) peakMiB() float64 {
	status, err := r.process().NewStatus()
	require.NoError(r, err)
	return float64(status.VmHWM) / mebibyte
}

// awaitRest returns once the controller has used next to no CPU for two seconds.
func (r *rig) awaitRest() {
	for before := -1.0; r.cpuSeconds()-before > 0.02; time.Sleep(2 * time.Second) {
		before = r.cpuSeconds()
	}
}

// each calls do for from <= i < to, a few at a time.
func (r *rig) each(from, to int, do func(i int) error) {
	var group errgroup.Group
	group.SetLimit(8)
	for i := from; i < to; i++ {
		group.Go(func() error { return do(i) })
	}
	require.NoError(r, group.Wait())
}

func (r *rig) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: r.namespace, Name: name}
}

// serve declares a dataset, and returns once it is bound.
func (r *rig) serve(name string, poll time.Duration) error {
	dataset := &v1alpha1.Dataset{ObjectMeta: r.meta(name)}
	dataset.Spec.Mounts = []v1alpha1.Mount{{Name: "photos", MountPoint: "s3://" + name}}
	for _, object := range []client.Object{
		dataset, &v1alpha1.ThinRuntime{ObjectMeta: r.meta(name), Spec: v1alpha1.ThinRuntimeSpec{ProfileName: "s3"}},
	} {
		if err := r.api.Create(r.Context(), object); err != nil {
			return err
		}
	}
	for began := time.Now(); dataset.Status.Phase != "Bound"; {
		if time.Since(began) > harness.Patience {
			return fmt.Errorf("dataset %s is not bound: %+v", name, dataset.Status)
		}
		time.Sleep(poll)
		if err := r.api.Get(r.Context(), client.ObjectKeyFromObject(dataset), dataset); err != nil {
			return err
		}
	}
	return nil
}

func (r *rig) pod(name, node, claim string) *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: r.meta(name), Spec: corev1.PodSpec{
		NodeName: node,
		Containers: []corev1.Container{{
			Name: "trainer", Image: "localhost/trainer:1", Args: []string{"--epochs=90", "--batch-size=256"},
			Env:          []corev1.EnvVar{{Name: "RANK", Value: name}},
			VolumeMounts: []corev1.VolumeMount{{Name: "data", MountPath: "/data"}},
		}},
		Volumes: []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim},
		}}},
	}}
	pod.Labels = map[string]string{"app": "trainer", "job": name}
	return pod
}

func nodeName(i int) string { return fmt.Sprint("node-", i) }
