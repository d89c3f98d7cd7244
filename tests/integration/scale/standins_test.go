package scale_test

import (
	"context"
	"errors"
	"sync"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	toolswatch "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/record"
)

type watchFunc func(context.Context, metav1.ListOptions) (watch.Interface, error)

func (f watchFunc) WatchWithContext(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	return f(ctx, options)
}

// follow hands each new or changed object of the list's kind to act, until the benchmark ends.
func follow[O client.Object](r *rig, list client.ObjectList, act func(context.Context, O) error) {
	ctx := r.Context()
	require.NoError(r, r.api.List(ctx, list, client.Limit(1)))
	watcher, err := toolswatch.NewRetryWatcherWithContext(ctx, list.GetResourceVersion(),
		watchFunc(func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return r.api.Watch(ctx, list, &client.ListOptions{Raw: &options})
		}))
	require.NoError(r, err)
	var acting sync.WaitGroup
	r.Cleanup(acting.Wait)
	for range 4 {
		acting.Go(func() {
			for event := range watcher.ResultChan() {
				if object, ok := event.Object.(O); ok && event.Type != watch.Deleted {
					if err := act(ctx, object); ctx.Err() == nil {
						assert.NoError(r, err)
					}
				}
			}
		})
	}
}

func (r *rig) playBinder() {
	bound := client.RawPatch(types.MergePatchType, []byte(`{"status":{"phase":"Bound"}}`))
	follow(r, &corev1.PersistentVolumeList{}, func(ctx context.Context, volume *corev1.PersistentVolume) error {
		if volume.Status.Phase == corev1.VolumeBound {
			return nil
		}
		claim := &corev1.PersistentVolumeClaim{ObjectMeta: r.meta(volume.Spec.ClaimRef.Name)}
		return errors.Join(r.api.Status().Patch(ctx, volume, bound), r.api.Status().Patch(ctx, claim, bound))
	})
}

// playNodes reports that each FUSE pod serves the config that its NodeMount names.
func (r *rig) playNodes() {
	follow(r, &record.NodeMountList{}, func(ctx context.Context, seen *record.NodeMount) error {
		if seen.Spec.Pod.UID == "" || seen.Status.ObservedGeneration == seen.Generation {
			return nil
		}
		before, revision := seen.DeepCopy(), seen.Spec.ConfigRevision
		seen.Status = record.Status{
			ObservedGeneration: seen.Generation, PodUID: seen.Spec.Pod.UID, State: "Serving", Alive: true,
			Delivered: revision, Applied: revision,
		}
		return r.api.Status().Patch(ctx, seen, client.MergeFrom(before))
	})
}
