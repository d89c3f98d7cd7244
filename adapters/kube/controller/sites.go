package controller

import (
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/adapters/kube/records"
	"github.com/sluice/sluice/domain/fuse"
)

// sites keeps the objects that it observed, by node, for the writes of the same pass.
type sites struct {
	*scope
	routes  []route
	pods    map[string]*corev1.Pod
	records map[string]*record.NodeMount
	design  *corev1.Pod
}

func (s *sites) Observe(ctx context.Context, prestart map[string]string, named []string) ([]fuse.Site, error) {
	readers, err := s.findReaders(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.findOwn(ctx); err != nil {
		return nil, err
	}
	nodes := slices.Concat(named, slices.Collect(maps.Keys(readers)), slices.Collect(maps.Keys(s.pods)), slices.Collect(maps.Keys(s.records)))
	if len(prestart) > 0 {
		var all corev1.NodeList
		if err := s.cached.List(ctx, &all, client.UnsafeDisableDeepCopy); err != nil {
			return nil, err
		}
		for i := range all.Items {
			if (fuse.Node{Labels: all.Items[i].Labels}).Matches(prestart) {
				nodes = append(nodes, all.Items[i].Name)
			}
		}
	}
	slices.Sort(nodes)
	var seen []fuse.Site
	for _, node := range slices.Compact(nodes) {
		site, err := s.site(ctx, node, readers[node])
		if err != nil {
			return nil, err
		}
		seen = append(seen, site)
	}
	return seen, nil
}

func (s *sites) findOwn(ctx context.Context) error {
	var pods corev1.PodList
	var recs record.NodeMountList
	for _, list := range []client.ObjectList{&pods, &recs} {
		if err := s.cached.List(ctx, list, client.MatchingFields{byDataset: s.key.String()}); err != nil {
			return err
		}
	}
	s.pods, s.records = map[string]*corev1.Pod{}, map[string]*record.NodeMount{}
	for i := range pods.Items {
		if _, isFuse := fusepod.Owner(&pods.Items[i]); isFuse {
			s.pods[pods.Items[i].Spec.NodeName] = &pods.Items[i]
		}
	}
	for i := range recs.Items {
		s.records[recs.Items[i].Spec.NodeName] = &recs.Items[i]
	}
	return nil
}

func (s *sites) site(ctx context.Context, name string, readers []fuse.Reader) (fuse.Site, error) {
	node, err := find[corev1.Node](ctx, s.cached, client.ObjectKey{Name: name})
	if err != nil {
		return fuse.Site{}, err
	}
	site := fuse.Site{Node: fuse.Node{Name: name, Gone: node == nil}, Readers: readers}
	if node != nil {
		site.Node.Cordoned, site.Node.Labels = node.Spec.Unschedulable, node.Labels
	}
	if r := s.records[name]; r != nil {
		site.Record = &fuse.Record{
			Assignment: records.Assignment(r), Report: records.Report(r),
			Answered: r.Status.ObservedGeneration > 0, Current: r.Status.ObservedGeneration == r.Generation,
		}
	}
	if pod := s.pods[name]; pod != nil {
		site.Pod = new(fusepod.Observe(pod))
		if site.Pod.Terminating() && len(readers) > 0 { // too rare to watch namespaces for
			namespace, err := find[corev1.Namespace](ctx, s.live, client.ObjectKey{Name: s.key.Namespace})
			if err != nil {
				return fuse.Site{}, err
			}
			site.Pod.Evacuating = namespace == nil || namespace.DeletionTimestamp != nil
		}
	}
	return site, nil
}
