package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

func TestObjectsExportedFromFluidApplyAndDelete(t *testing.T) {
	c := parallel(t)
	exported, err := os.ReadFile("testdata/exported.yaml")
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "exported.yaml")
	require.NoError(t, os.WriteFile(file, []byte(strings.ReplaceAll(string(exported), "ENDPOINT", c.Store.Endpoint())),
		0o600))
	rig.Kubectl(t, "apply", "--namespace", c.Namespace, "--filename", file)

	dataset := &v1alpha1.Dataset{ObjectMeta: c.Meta("d")}
	runtime := c.Runtime("d", "")
	load := &v1alpha1.DataLoad{ObjectMeta: c.Meta("d")}
	c.Condition(dataset, "Ready", true)
	reader := c.Start(c.Pod("reader", "d"))
	reader.Reads("/data/a/hello", "a")
	c.Refresh(t, runtime)
	c.Refresh(t, load)
	assert.Empty(t, dataset.OwnerReferences)
	assert.Empty(t, load.OwnerReferences)
	require.Len(t, runtime.OwnerReferences, 1)
	assert.Equal(t, dataset.UID, runtime.OwnerReferences[0].UID)

	c.Remove(reader.Pod)
	rig.Kubectl(t, "delete", "--namespace", c.Namespace, "--filename", file, "--ignore-not-found", "--wait=false")
	c.Gone(dataset, runtime, load)
}

func TestTheInstallStopsBesideFluid(t *testing.T) {
	c := rig.New(t)
	labels := map[string]string{"app": "fluid"}
	fluid := &appsv1.Deployment{ObjectMeta: c.Meta("dataset-controller"), Spec: appsv1.DeploymentSpec{
		Replicas: new(int32(0)), Selector: &metav1.LabelSelector{MatchLabels: labels},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: c.Pod("", "none").Spec},
	}}
	c.Create(fluid)
	require.NoError(t, rig.Helm4.TryInstall(), "its name alone does not make it Fluid's")
	c.Edit(fluid, func() { fluid.Labels = map[string]string{"control-plane": "dataset-controller"} })
	assert.ErrorContains(t, rig.Helm4.TryInstall(),
		"Fluid is installed (Deployment "+c.Namespace+"/dataset-controller)")
	c.Remove(fluid)
}
