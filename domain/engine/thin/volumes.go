package thin

import (
	"slices"

	"github.com/sluice/sluice/domain/fuseconfig"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
)

// sourceVolume refuses a volume with which the pod could not start, since that would cost the other mounts their pod.
func sourceVolume(in engine.Inputs, m dataset.Mount) (engine.Volume, *fault.Fault) {
	volume, problem := in.SourceVolume(m)
	switch claim := in.Claims[volume.Claim]; {
	case problem != nil:
	case volume.HostPath != "" && in.Namespace.Restricted:
		problem = fault.Invalid(dataset.ReasonInvalidMount, "%s is a host path, which namespace %s may not use",
			m.Describe(), in.Dir.Dataset.Namespace).
			Advise("have an administrator offer it as a claim, and use pvc://")
	case volume.HostPath != "":
	case !claim.Bound: // a FUSE pod passes no scheduler, and so is nobody's first consumer
		problem = fault.Waiting(fuseconfig.ReasonSourceClaim, "%s waits for PersistentVolumeClaim %s/%s to be bound",
			m.Describe(), in.Dir.Dataset.Namespace, volume.Claim).
			Advise("if its class waits for a first consumer, use it in a pod once")
	case claim.Block:
		problem = fault.Invalid(fuseconfig.ReasonSourceClaim, "%s names a claim that is a block device", m.Describe()).
			Advise("use one whose volumeMode is Filesystem")
	}
	return volume, problem
}

// sourceVolumes returns what a client needs for its pvc:// and local:// mounts.
func (e Engine) sourceVolumes(in engine.Inputs) (volumes []engine.Volume) {
	for _, m := range in.Spec.Mounts {
		if !e.Profile.Client.AnySource || !m.IsVolume() {
			continue
		}
		v, problem := sourceVolume(in, m)
		if problem != nil {
			continue
		}
		v.ReadOnly = m.ReadOnly || in.Spec.ReadOnly()
		if i := slices.IndexFunc(volumes, func(old engine.Volume) bool { return old.Path == v.Path }); i >= 0 {
			volumes[i].ReadOnly = volumes[i].ReadOnly && v.ReadOnly
		} else {
			volumes = append(volumes, v)
		}
	}
	return volumes
}
