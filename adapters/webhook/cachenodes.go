package webhook

import (
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube"
	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/adapters/kube/nodemounts"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode/placement"
	"github.com/sluice/sluice/domain/podstate"
)

// cacheNodes returns the nodes that hold a dataset's cache, or with the zero key that of any. Prestart is the
// runtime's.
func cacheNodes(
	ctx context.Context, cached client.Reader, key dataset.Key, prestart map[string]string,
) ([]placement.CacheNode, error) {
	var own client.MatchingLabels
	if key != (dataset.Key{}) {
		own = client.MatchingLabels{fusepod.DatasetLabel: key.Name}
	}
	var states v1alpha1.PersistentPodStateList
	if err := cached.List(ctx, &states, client.InNamespace(key.Namespace), own,
		client.UnsafeDisableDeepCopy); err != nil {
		return nil, err
	}
	var recs record.NodeMountList
	if err := cached.List(ctx, &recs, own, client.UnsafeDisableDeepCopy); err != nil {
		return nil, err
	}
	uses := map[string]placement.Use{}
	for i := range recs.Items {
		if r := &recs.Items[i]; own == nil || nodemounts.Key(r) == key {
			use, stats := uses[r.Spec.NodeName], nodemounts.StatusOf(r).Stats()
			use.Caching, use.Cached = use.Caching || stats.Fuse != nil, use.Cached+stats.Held()
			uses[r.Spec.NodeName] = use
		}
	}
	for i := range states.Items {
		owner := (dataset.Key{Name: states.Items[i].Labels[fusepod.DatasetLabel]})
		if states.Items[i].Name == owner.PodStateName(dataset.Master) {
			continue
		}
		for _, state := range states.Items[i].Status.PodStates {
			uses[state.NodeName] = placement.Use{Worker: true}
		}
	}
	var holders []placement.CacheNode
	for _, name := range slices.Sorted(maps.Keys(uses)) {
		node, err := kube.Find[corev1.Node](ctx, cached, client.ObjectKey{Name: name})
		if err != nil {
			return nil, err
		} else if node == nil {
			continue
		}
		use := uses[name]
		use.Prestarted = len(prestart) > 0 && podstate.Node{Labels: node.Labels}.Matches(prestart)
		if holder, holds := use.CacheNode(name, node.Labels); holds {
			holders = append(holders, holder)
		}
	}
	return holders, nil
}
