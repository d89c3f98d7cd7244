package webhook

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/domain/mountmode/placement"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

func (p *patch) mutateForCSI(volumes []sidecar.Volume, sources map[string]sidecar.Source) error {
	selector, conflict := sidecar.NodeSelector(p.pod.Spec.NodeSelector, sources)
	if conflict != nil {
		return conflict
	}
	caches := map[string]placement.Cache{}
	for claim, source := range sources {
		caches[claim] = source.Cache
	}
	placement, unmet := placement.Near(p.pod.Labels, caches)
	if unmet != nil {
		return unmet
	}
	p.place(placement)
	p.addEntries("/spec/nodeSelector", p.pod.Spec.NodeSelector, selector)
	for _, volume := range volumes {
		if _, ours := sources[volume.Claim]; !ours {
			continue
		}
		for _, m := range mountsOf(p.pod, volume.Name) {
			// Kubernetes refuses a recursive read-only mount that propagates.
			if m.MountPropagation == nil && !recursivelyReadOnly(m.VolumeMount) {
				add(p, m.path+"/mountPropagation", corev1.MountPropagationHostToContainer)
			}
		}
	}
	return nil
}

func recursivelyReadOnly(m corev1.VolumeMount) bool {
	return m.RecursiveReadOnly != nil && *m.RecursiveReadOnly != corev1.RecursiveReadOnlyDisabled
}
