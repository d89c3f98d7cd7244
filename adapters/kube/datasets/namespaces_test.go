package datasets

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"github.com/sluice/sluice/adapters/kube/runtimes"
	"github.com/sluice/sluice/domain/dataset"
)

func TestADryRunThatFailsIsNoAnswer(t *testing.T) {
	down := apierrors.NewInternalError(errors.New("a webhook is down"))
	refused := apierrors.NewForbidden(corev1.Resource("pods"), "trial", errors.New(`violates PodSecurity "baseline"`))
	answer := down
	cluster := fake.NewClientBuilder().WithInterceptorFuncs(interceptor.Funcs{
		Create: func(context.Context, client.WithWatch, client.Object, ...client.CreateOption) error { return answer },
	}).Build()
	namespaces := &Namespaces{Cached: cluster, Live: cluster}
	served := Objects{Key: dataset.Key{Namespace: "lab", Name: "photos"}, Runtime: &runtimes.Runtime{}}
	restricted := func() bool {
		o, err := namespaces.Complete(t.Context(), served)
		require.NoError(t, err)
		return o.Declared.Namespace.Restricted
	}
	assert.False(t, restricted(), "it has no label")
	answer = refused
	assert.True(t, restricted(), "a guess is not kept")
	namespaces.Forget("lab")
	answer = down
	assert.True(t, restricted(), "the last answer stands")
}
