package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

func TestCleanPolicies(t *testing.T) {
	t.Parallel()
	for policy, want := range map[string]struct{ keptIdle, replacedOnEdit bool }{
		"OnDemand": {}, "OnFuseChanged": {keptIdle: true}, "OnRuntimeDeleted": {keptIdle: true, replacedOnEdit: true},
	} {
		t.Run(policy, func(t *testing.T) {
			c := parallel(t)
			dataset := c.Dataset("d", "a")
			runtime := c.Serve(dataset, c.SelfMounting("foreground"),
				func(r *v1alpha1.ThinRuntime) { r.Spec.Fuse.CleanPolicy = policy })
			reader := c.Start(c.Pod("first", "d"))
			fuse := c.Fuse("d")
			c.Remove(reader.Pod)
			if want.keptIdle {
				c.Remove(c.Start(c.Pod("second", "d")).Pod)
				fuse.Undisturbed()
				c.Edit(runtime, func() { runtime.Spec.Fuse.Env = []corev1.EnvVar{{Name: "EDITED", Value: "yes"}} })
			}
			c.Gone(fuse.Pod)
			if want.replacedOnEdit {
				assert.Equal(t, "yes", c.Fuse("d").Run("echo $EDITED"))
				return
			}
			rig.Eventually(t, func(t *assert.CollectT) {
				assert.NoDirExists(t, rig.NodePath(t, rig.Node1, "/runtime-mnt/thin/"+c.Namespace))
			})
			assert.Empty(t, c.FusePods(t, "d"))
			assert.Equal(t, "a", c.Start(c.Pod("third", "d")).Run("cat /data/hello"))
		})
	}
}

func TestAnEditWaitsForReaders(t *testing.T) {
	c := parallel(t)
	dataset, profile := c.Dataset("d", "a"), c.SelfMounting("foreground")
	c.Serve(dataset, profile)
	reader := c.Start(c.Pod("reader", "d"))
	fuse := c.Fuse("d")

	c.Edit(profile, func() { profile.Spec.Fuse.Env = []corev1.EnvVar{{Name: "EDITED", Value: "yes"}} })
	c.Condition(dataset, "FuseUpToDate", false, "ReadersAttached", rig.Node1)
	c.Edit(dataset, func() { rig.Writable(dataset) })
	c.Condition(dataset, "Ready", true)
	assert.Equal(t, "a", reader.Run("cat /data/hello"))
	fuse.Undisturbed()

	c.Remove(reader.Pod)
	c.Gone(fuse.Pod)
	c.Condition(dataset, "FuseUpToDate", true)
	c.Condition(dataset, "Ready", true)
	c.Start(c.Pod("writer", "d")).Run("echo -n new >/data/written")
	c.Store.Holds("a/written", "new")
	assert.Equal(t, "yes", c.Fuse("d").Run("echo $EDITED"))
}

func TestASelectorStartsFusePodsAheadOfReaders(t *testing.T) {
	c := parallel(t)
	label, node := "example.test/"+c.Namespace, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: rig.Node2}}
	c.Serve(c.Dataset("d", "a"), nil, func(r *v1alpha1.ThinRuntime) {
		r.Spec.Fuse.PrestartNodeSelector, r.Spec.Fuse.CleanPolicy = map[string]string{label: "warm"}, "OnDemand"
	})
	assert.Empty(t, c.FusePods(t, "d"))
	c.Edit(node, func() { node.Labels[label] = "warm" })
	fuse := c.Fuse("d")
	assert.Equal(t, rig.Node2, fuse.Spec.NodeName)
	c.Remove(c.Start(c.Pod("reader", "d", rig.On(rig.Node2))).Pod)
	fuse.Undisturbed()
	c.Edit(node, func() { delete(node.Labels, label) })
	c.Gone(fuse.Pod)
}
