package kube

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/cache"
)

// NewInformer fills its cache page by page, and slims each page as it comes. Where the API server cannot stream a
// list, client-go would hold every pod of the cluster whole before it slims the first.
func NewInformer(
	source cache.ListerWatcher, kind runtime.Object, resync time.Duration, indexers cache.Indexers,
) cache.SharedIndexInformer {
	whole := cache.ToListerWatcherWithContext(source)
	page := func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		if options.ResourceVersion == "0" { // for which the API server ignores the limit
			options.ResourceVersion = ""
		}
		list, err := whole.ListWithContext(ctx, options)
		if err != nil {
			return nil, err
		}
		return list, meta.EachListItem(list, func(item runtime.Object) error {
			_, err := Strip(item)
			return err
		})
	}
	return cache.NewSharedIndexInformer(&cache.ListWatch{
		ListWithContextFunc: page, WatchFuncWithContext: whole.WatchWithContext,
	}, kind, resync, indexers)
}
