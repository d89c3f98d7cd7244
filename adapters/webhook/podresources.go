package webhook

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// growBudget adds what the sidecars need to the pod-level resources that the pod states. Kubernetes refuses a pod whose
// containers ask for more than those, and its author has counted only its own.
func (p *patch) growBudget(sidecars []corev1.Container) {
	budget := p.pod.Spec.Resources
	if budget == nil {
		return
	}
	requests, limits := corev1.ResourceList{}, corev1.ResourceList{}
	for _, sidecar := range sidecars {
		// A request defaults to its limit, and a pod's limit must cover its requests.
		addSizes(requests, sidecar.Resources.Requests, sidecar.Resources.Limits)
		addSizes(limits, sidecar.Resources.Limits, sidecar.Resources.Requests)
	}
	p.grow("/spec/resources/requests/", budget.Requests, requests)
	p.grow("/spec/resources/limits/", budget.Limits, limits)
}

func addSizes(sums, sizes, fallbacks corev1.ResourceList) {
	all := corev1.ResourceList{}
	maps.Copy(all, fallbacks)
	maps.Copy(all, sizes)
	for name, size := range all {
		sum := sums[name]
		sum.Add(size)
		sums[name] = sum
	}
}

func (p *patch) grow(path string, stated, extra corev1.ResourceList) {
	for _, name := range slices.Sorted(maps.Keys(stated)) {
		if sum, needed := extra[name]; needed {
			sum.Add(stated[name])
			p.replace(path+pointerEscapes.Replace(string(name)), sum.String())
		}
	}
}
