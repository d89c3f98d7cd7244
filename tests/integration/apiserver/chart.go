package apiserver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// Paths are relative to a test package's folder.
const (
	chartDir = "../../../deploy/helm/sluice"
	CRDs     = chartDir + "/files/crds"
)

// Namespace is the chart's.
const Namespace = "sluice-system"

// render leaves out the CRDs, which envtest installs, and the webhook, whose Service would lead nowhere.
func render(values ...string) ([]*unstructured.Unstructured, error) {
	helm := exec.Command("helm", "template", "sluice", chartDir, "--namespace="+Namespace, "--kube-version=1.30.0",
		"--set=webhook.enabled=false")
	for _, value := range values {
		helm.Args = append(helm.Args, "--set="+value)
	}
	helm.Stderr = os.Stderr
	text, err := helm.Output()
	if err != nil {
		return nil, fmt.Errorf("helm template: %w", err)
	}
	var objects []*unstructured.Unstructured
	for decoder := yaml.NewYAMLOrJSONDecoder(bytes.NewReader(text), 4096); ; {
		object := &unstructured.Unstructured{}
		switch err := decoder.Decode(&object.Object); {
		case errors.Is(err, io.EOF):
			return objects, nil
		case err != nil:
			return nil, err
		case len(object.Object) > 0 && object.GetKind() != "CustomResourceDefinition":
			objects = append(objects, object)
		}
	}
}

func (s *Server) install(ctx context.Context) (err error) {
	if s.chart, err = render(); err != nil {
		return err
	}
	err = s.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: Namespace}})
	for _, object := range s.chart {
		err = errors.Join(err, s.Create(ctx, object.DeepCopy()))
	}
	return err
}

// Args returns the arguments that the chart gives a workload, with values in the form of helm's --set.
func (s *Server) Args(t testing.TB, kind, name string, values ...string) []string {
	t.Helper()
	chart := s.chart
	if len(values) > 0 {
		var err error
		chart, err = render(values...)
		require.NoError(t, err)
	}
	i := slices.IndexFunc(chart, func(o *unstructured.Unstructured) bool {
		return o.GetKind() == kind && o.GetName() == name
	})
	require.GreaterOrEqual(t, i, 0, "the chart has no %s %s", kind, name)
	var workload appsv1.Deployment // a DaemonSet has its template in the same place
	require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(chart[i].Object, &workload))
	return workload.Spec.Template.Spec.Containers[0].Args
}
