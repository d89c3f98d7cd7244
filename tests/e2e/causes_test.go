package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

// A fault is put in place before anything is created, and returns its remedy.
type faultSetUp func(c *rig.Case, dataset *v1alpha1.Dataset, runtime *v1alpha1.ThinRuntime) (remedy func())

func badFuse(change func(*v1alpha1.ThinFuse)) faultSetUp {
	return func(c *rig.Case, _ *v1alpha1.Dataset, runtime *v1alpha1.ThinRuntime) func() {
		change(&runtime.Spec.Fuse)
		return func() { c.Edit(runtime, func() { runtime.Spec.Fuse = v1alpha1.ThinFuse{} }) }
	}
}

func TestAReaderIsToldTheCauseAndStartsAfterTheRemedy(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		reason, words string
		setUp         faultSetUp
	}{
		"image": {"ImagePullFailed", `cannot pull image "localhost/missing:1"`, badFuse(func(f *v1alpha1.ThinFuse) {
			f.Image, f.ImagePullPolicy = "localhost/missing:1", "Never"
		})},
		"client": {
			"ClientExited", "exited with status 7",
			badFuse(func(f *v1alpha1.ThinFuse) { f.Command = []string{"sh", "-c", "exit 7"} }),
		},
		"Secret": {"SecretMissing", "/later: create it",
			func(c *rig.Case, dataset *v1alpha1.Dataset, _ *v1alpha1.ThinRuntime) func() {
				dataset.Spec.SharedEncryptOptions = rig.KeysFrom("later")
				return func() { c.Create(c.Secret("later", c.Store.Key)) }
			}},
		"Pod Security": {"FusePodRefused", "violates PodSecurity",
			func(c *rig.Case, _ *v1alpha1.Dataset, _ *v1alpha1.ThinRuntime) func() {
				namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: c.Namespace}}
				enforce := func(level string) {
					c.Edit(namespace, func() { namespace.Labels["pod-security.kubernetes.io/enforce"] = level })
				}
				enforce("baseline")
				return func() { enforce("privileged") }
			}},
		"quota": {"FusePodRefused", "exceeded quota",
			func(c *rig.Case, _ *v1alpha1.Dataset, _ *v1alpha1.ThinRuntime) func() {
				quota := &corev1.ResourceQuota{
					ObjectMeta: c.Meta("one-pod"),
					Spec:       corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{"pods": resource.MustParse("1")}},
				}
				c.Create(quota)
				rig.Eventually(c.T, func(t *assert.CollectT) {
					c.Refresh(t, quota)
					assert.NotEmpty(t, quota.Status.Used)
				})
				return func() { c.Delete(quota) }
			}},
	} {
		t.Run(name, func(t *testing.T) {
			c := parallel(t)
			dataset, profile, reader := c.Dataset("d", "a"), c.SelfMounting("foreground"), c.Pod("reader", "d")
			runtime := c.Runtime("d", profile.Name)
			remedy := tc.setUp(c, dataset, runtime)
			c.Create(profile, dataset, runtime, reader)
			c.Event(reader, tc.words)
			c.Condition(dataset, "Ready", false, tc.reason, tc.words)
			c.Event(dataset, tc.words)

			remedy()
			assert.Equal(t, "a", c.Await(reader, "app").Run("cat /data/hello"))
			c.Condition(dataset, "Ready", true)
		})
	}
}
