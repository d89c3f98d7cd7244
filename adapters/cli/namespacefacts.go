package cli

import (
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/datasets"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/explain/diagnosis"
	"github.com/sluice/sluice/domain/explain/doctor"
)

// namespaces returns the node plugin's and those with Datasets: only one, if it is named or is all that may be read.
func (c *cluster) namespaces(ctx context.Context, only string, plugin doctor.Workload) (namespaces []doctor.Namespace) {
	var list v1alpha1.DatasetList
	if c.list(ctx, in("Datasets", only), &list, client.InNamespace(only)) == diagnosis.Unread && only == "" {
		c.list(ctx, in("Datasets", c.namespace), &list, client.InNamespace(c.namespace))
	}
	found := map[string]doctor.Namespace{}
	if plugin.Presence == diagnosis.Present {
		found[plugin.Namespace] = doctor.Namespace{HasPlugin: true}
	}
	for _, d := range list.Items {
		n := found[d.Namespace]
		if !datasets.SpecOf(&d).IsGuest() {
			n.Owners++
			n.Refused = n.Refused ||
				slices.ContainsFunc(d.Status.Problems, func(p v1alpha1.Problem) bool {
					return p.Remedy == dataset.PodSecurityRemedy(d.Namespace)
				})
		}
		found[d.Namespace] = n
	}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		var object corev1.Namespace
		n := found[name]
		n.Name, n.Presence = name, c.get(ctx, "Namespaces", dataset.Key{Name: name}, &object)
		n.Enforce = object.Labels["pod-security.kubernetes.io/enforce"]
		namespaces = append(namespaces, n)
	}
	return namespaces
}
