package kube

import (
	"context"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	k8swatch "k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
)

func TestTheFirstListComesInPagesAndEachIsStrippedBeforeTheNext(t *testing.T) {
	var pages []*corev1.PodList
	source := &cache.ListWatch{
		ListWithContextFunc: func(_ context.Context, options metav1.ListOptions) (runtime.Object, error) {
			assert.Positive(t, options.Limit)
			assert.Empty(t, options.ResourceVersion)
			for _, earlier := range pages {
				assert.Empty(t, earlier.Items[0].Spec.Containers)
			}
			page := &corev1.PodList{ListMeta: metav1.ListMeta{ResourceVersion: "7"}, Items: []corev1.Pod{{
				ObjectMeta: metav1.ObjectMeta{Name: strconv.Itoa(len(pages))},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "app"}}},
			}}}
			pages = append(pages, page)
			if len(pages) < 3 {
				page.Continue = "more"
			}
			return page, nil
		},
		WatchFuncWithContext: func(_ context.Context, options metav1.ListOptions) (k8swatch.Interface, error) {
			if options.SendInitialEvents != nil {
				return nil, apierrors.NewBadRequest("this server cannot stream a list")
			}
			return k8swatch.NewFake(), nil
		},
	}
	informer := NewInformer(source, &corev1.Pod{}, 0, cache.Indexers{})
	go informer.RunWithContext(t.Context())
	require.True(t, cache.WaitForCacheSync(t.Context().Done(), informer.HasSynced))
	assert.ElementsMatch(t, []string{"0", "1", "2"}, informer.GetStore().ListKeys())
}
