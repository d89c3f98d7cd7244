package webhook

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

// shareClaims has sidecars use the volume that the pod has for a claim, since kubelet hangs on a second one.
func (a *additions) shareClaims(pod *corev1.Pod, sidecars []sidecar.Sidecar) {
	volumeOf, renamed := map[string]string{}, map[string]string{}
	for _, own := range pod.Spec.Volumes {
		replaced := slices.ContainsFunc(sidecars, func(s sidecar.Sidecar) bool {
			return slices.ContainsFunc(s.Volumes, func(r sidecar.Rewrite) bool { return r.Volume == own.Name })
		})
		if claim := own.PersistentVolumeClaim; claim != nil && !replaced {
			volumeOf[claim.ClaimName] = own.Name
		}
	}
	for _, v := range a.volumes {
		if claim := v.PersistentVolumeClaim; claim != nil && volumeOf[claim.ClaimName] != "" {
			renamed[v.Name] = volumeOf[claim.ClaimName]
		} else if claim != nil {
			volumeOf[claim.ClaimName] = v.Name
		}
	}
	a.volumes = slices.DeleteFunc(a.volumes, func(v corev1.Volume) bool { return renamed[v.Name] != "" })
	for _, c := range a.containers {
		for i, m := range c.VolumeMounts {
			if name := renamed[m.Name]; name != "" {
				c.VolumeMounts[i].Name = name
			}
		}
	}
}
