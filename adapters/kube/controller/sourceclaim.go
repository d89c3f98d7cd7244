package controller

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/domain/fuse"
)

func (v *volumes) Source(ctx context.Context, name string) (fuse.SourceVolume, error) {
	var volume *corev1.PersistentVolume
	claim, err := find[corev1.PersistentVolumeClaim](ctx, v.cached, v.objectKey(name))
	if claim != nil && claim.Status.Phase == corev1.ClaimBound {
		volume, err = find[corev1.PersistentVolume](ctx, v.cached, client.ObjectKey{Name: claim.Spec.VolumeName})
	}
	seen := fuse.SourceClaim{SourceVolume: sourceVolume(name, volume), Exists: claim != nil, Bound: volume != nil}
	if problem := seen.Check(v.key); err == nil && problem != nil {
		err = problem
	}
	return seen.SourceVolume, err
}

func sourceVolume(claim string, volume *corev1.PersistentVolume) fuse.SourceVolume {
	source := fuse.SourceVolume{Claim: claim}
	if volume == nil || volume.Spec.CSI == nil {
		return source
	}
	csi := volume.Spec.CSI
	source.CSI = fuse.CSISource{
		Driver: csi.Driver, VolumeHandle: csi.VolumeHandle, ReadOnly: csi.ReadOnly, FSType: csi.FSType, VolumeAttributes: csi.VolumeAttributes,
		ControllerPublishSecretRef: (*fuse.SecretRef)(csi.ControllerPublishSecretRef), ControllerExpandSecretRef: (*fuse.SecretRef)(csi.ControllerExpandSecretRef),
		NodeStageSecretRef: (*fuse.SecretRef)(csi.NodeStageSecretRef), NodePublishSecretRef: (*fuse.SecretRef)(csi.NodePublishSecretRef),
		NodeExpandSecretRef: (*fuse.SecretRef)(csi.NodeExpandSecretRef),
	}
	source.MountOptions = volume.Spec.MountOptions
	if legacy := volume.Annotations[corev1.MountOptionAnnotation]; len(source.MountOptions) == 0 && legacy != "" {
		source.MountOptions = strings.Split(legacy, ",")
	}
	return source
}
