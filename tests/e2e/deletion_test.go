package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

// lastWords writes a checkpoint well after SIGTERM. The file is open from the start, so it lands only if the very
// same client lasts.
func lastWords(dir string) func(*corev1.Pod) {
	return func(pod *corev1.Pod) {
		rig.Running("trap 'sleep 4; touch /tmp/stop; wait; exit 0' TERM; " +
			"(touch /tmp/open; while [ ! -e /tmp/stop ]; do sleep 0.2; done; echo -n saved) | dd of=" + dir +
			"/checkpoint & wait")(pod)
		pod.Spec.TerminationGracePeriodSeconds = new(int64(30))
	}
}

func TestDeletionWaitsForReadersAndLeavesNothing(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		datasetStays bool
		remove       func(c *rig.Case, dataset *v1alpha1.Dataset, runtime *v1alpha1.ThinRuntime)
	}{
		"dataset": {false, func(c *rig.Case, d *v1alpha1.Dataset, _ *v1alpha1.ThinRuntime) { c.Delete(d) }},
		"runtime": {true, func(c *rig.Case, _ *v1alpha1.Dataset, r *v1alpha1.ThinRuntime) { c.Delete(r) }},
		"both":    {false, func(c *rig.Case, d *v1alpha1.Dataset, r *v1alpha1.ThinRuntime) { c.Delete(r, d) }},
		"foreground": {false, func(c *rig.Case, d *v1alpha1.Dataset, _ *v1alpha1.ThinRuntime) {
			require.NoError(c.T, rig.API.Delete(c.T.Context(), d,
				client.PropagationPolicy(metav1.DeletePropagationForeground)))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			c := parallel(t)
			dataset, profile := rig.Writable(c.Dataset("d", "a")), c.SelfMounting("foreground")
			runtime := c.Serve(dataset, profile)
			// Kubernetes keeps a claim even for a pod that has finished.
			finished := c.Pod("finished", "d", rig.Running("true"), rig.Once)
			c.Create(finished)
			reader := c.Start(c.Pod("reader", "d"))
			fuse := c.Fuse("d")

			tc.remove(c, dataset, runtime)
			c.Condition(dataset, "Ready", false, "DeletionBlocked", c.Namespace+"/reader")
			assert.Equal(t, "a-sub", reader.Run("cat /data/sub/hello"))
			fuse.Undisturbed()

			c.Delete(reader.Pod)
			c.Gone(runtime)
			c.NothingLeft()
			c.Store.Holds("a/sub/hello", "a-sub")
			if tc.datasetStays {
				c.Condition(dataset, "Ready", false, "RuntimeMissing")
				assert.Equal(t, "NotBound", dataset.Status.Phase)
			} else {
				c.Gone(dataset)
				c.Create(c.Dataset("d", "a"))
			}
			c.Create(c.Runtime("d", profile.Name))
			assert.Equal(t, "a", c.Start(c.Pod("again", "d")).Run("cat /data/hello"))
		})
	}
}

func TestDeletingTheNamespaceLetsTheLastWriteLand(t *testing.T) {
	c := parallel(t)
	c.Serve(rig.Writable(c.Dataset("self", "a")), c.SelfMounting("foreground"))
	c.Serve(rig.Writable(c.Dataset("agent", "b")), nil)
	c.Start(c.Pod("one", "self", lastWords("/data"))).Prints("ls /tmp", "open")
	c.Start(c.Pod("two", "agent", lastWords("/data/b"))).Prints("ls /tmp", "open")
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: c.Namespace}}
	c.Refresh(t, namespace)

	c.Remove(namespace)
	c.NothingLeft()
	for _, bucket := range []string{"a", "b"} {
		c.Store.Holds(bucket+"/checkpoint", "saved")
		c.Store.Holds(bucket+"/hello", bucket)
	}
}

func TestWorkWaitsForAControllerThatIsDown(t *testing.T) {
	c := rig.New(t)
	leaving, staying := c.Dataset("leaving", "a"), c.Dataset("staying", "a")
	c.Serve(leaving, c.SelfMounting("foreground"))
	c.Serve(staying, nil)
	c.Remove(c.Start(c.Pod("past", "leaving")).Pod)
	reader := c.Start(c.Pod("reader", "staying"))
	fuse := c.Fuse("leaving")

	start := rig.StopController(t)
	c.Delete(leaving)
	c.Edit(staying, func() { staying.Spec.Mounts = rig.Mounts("a", "b") })
	assert.Equal(t, "a", c.Start(c.Pod("warm", "staying")).Run("cat /data/a/hello"))
	cold := c.Pod("cold", "staying", rig.On(rig.Node2))
	c.Create(cold)

	start()
	c.Gone(leaving, fuse.Pod)
	assert.NoDirExists(t, rig.NodePath(t, rig.Node1, "/runtime-mnt/thin/"+c.Namespace+"/leaving"))
	reader.Reads("/data/b/hello", "b")
	c.Await(cold, "app").Reads("/data/b/hello", "b")
}
