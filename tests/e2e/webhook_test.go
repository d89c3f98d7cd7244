package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/tests/e2e/rig"
)

// injects waits until a labelled pod of dataset d gets its sidecar.
func injects(c *rig.Case) {
	c.T.Helper()
	rig.Eventually(c.T, func(t *assert.CollectT) {
		pod := c.Pod("dry", "d", rig.WithSidecar)
		require.NoError(t, rig.API.Create(c.T.Context(), pod, client.DryRunAll))
		assert.NotEmpty(t, pod.Spec.InitContainers)
	})
}

func TestTheWebhookCannotHurtTheCluster(t *testing.T) {
	c := rig.New(t)
	c.Serve(c.Dataset("d", "a"), nil)

	start := rig.StopController(t)
	assert.ErrorContains(t, rig.API.Create(t.Context(), c.Pod("labelled", "d", rig.WithSidecar)),
		"sidecar.fuse.fluid.io")
	c.Start(c.Pod("other", "", func(pod *corev1.Pod) { pod.Spec.Volumes[0].VolumeSource = corev1.VolumeSource{} }))
	start()

	rig.Upgrade(t, "controller.replicas=2")
	config := &admissionv1.MutatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: "sluice-webhook"}}
	c.Refresh(t, config)
	first := config.Webhooks[0].ClientConfig.CABundle
	c.Edit(config, func() { config.Webhooks[0].ClientConfig.CABundle = nil })
	rig.Eventually(t, func(t *assert.CollectT) {
		c.Refresh(t, config)
		assert.Equal(t, first, config.Webhooks[0].ClientConfig.CABundle)
	})

	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: rig.System, Name: "sluice-webhook"}}
	c.Edit(secret, func() { secret.Data = nil })
	rig.Eventually(t, func(t *assert.CollectT) {
		c.Refresh(t, config)
		assert.NotEqual(t, first, config.Webhooks[0].ClientConfig.CABundle)
	})
	injects(c)

	// Each replica serves alone, whether or not it leads.
	for _, pod := range rig.SystemPods(t, "controller") {
		c.Remove(&pod)
		injects(c)
	}
}

func TestHelmInstallsUpgradesRollsBackAndUninstalls(t *testing.T) {
	c := rig.New(t)
	dataset := c.Dataset("d", "a")
	c.Serve(dataset, nil)
	reader := c.Start(c.Pod("reader", "d"))
	for _, helm := range []rig.Helm{rig.Helm3, rig.Helm4} {
		helm.Run(t, "uninstall", "sluice", "--wait")
		assert.Equal(t, "a", reader.Run("cat /data/a/hello"))
		helm.Install(t)
		injects(c)
		helm.Install(t)
		helm.Install(t, "webhook.enabled=false")
		helm.Run(t, "rollback", "sluice")
		rig.AwaitSystem(t)
		injects(c)
	}
	c.Condition(dataset, "Ready", true)
	c.Fuse("d").Undisturbed()
}
