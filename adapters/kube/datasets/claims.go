package datasets

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuseconfig"
)

// StorageClass is only a name. It keeps a default class from provisioning a dataset's claim.
const StorageClass = "fluid"

// ClaimPresence tells the dataset's own claim from another's of its name.
func ClaimPresence(key dataset.Key, claim *corev1.PersistentVolumeClaim) dataset.Presence {
	if claim != nil && (claim.Labels[fusepod.DatasetLabel] != key.Name || claim.Spec.VolumeName != key.VolumeName()) {
		return dataset.Foreign
	}
	return kube.Presence(claim)
}

// ReadSource returns the claim that a pvc:// mount names.
func ReadSource(ctx context.Context, reader client.Reader, key dataset.Key) (fuseconfig.SourceClaim, error) {
	var volume *corev1.PersistentVolume
	claim, err := kube.Find[corev1.PersistentVolumeClaim](ctx, reader, client.ObjectKey(key))
	if claim != nil && claim.Status.Phase == corev1.ClaimBound {
		volume, err = kube.Find[corev1.PersistentVolume](ctx, reader, client.ObjectKey{Name: claim.Spec.VolumeName})
	}
	source := sourceVolume(key.Name, volume)
	block := claim != nil && ptr.Deref(claim.Spec.VolumeMode, "") == corev1.PersistentVolumeBlock
	return fuseconfig.SourceClaim{SourceVolume: source, Exists: claim != nil, Bound: volume != nil, Block: block}, err
}

func sourceVolume(claim string, volume *corev1.PersistentVolume) fuseconfig.SourceVolume {
	source := fuseconfig.SourceVolume{Claim: claim}
	if volume == nil || volume.Spec.CSI == nil {
		return source
	}
	csi := volume.Spec.CSI
	source.CSI = fuseconfig.CSISource{
		Driver: csi.Driver, VolumeHandle: csi.VolumeHandle, ReadOnly: csi.ReadOnly, FSType: csi.FSType,
		VolumeAttributes:           csi.VolumeAttributes,
		ControllerPublishSecretRef: (*fuseconfig.SecretRef)(csi.ControllerPublishSecretRef),
		ControllerExpandSecretRef:  (*fuseconfig.SecretRef)(csi.ControllerExpandSecretRef),
		NodeStageSecretRef:         (*fuseconfig.SecretRef)(csi.NodeStageSecretRef),
		NodePublishSecretRef:       (*fuseconfig.SecretRef)(csi.NodePublishSecretRef),
		NodeExpandSecretRef:        (*fuseconfig.SecretRef)(csi.NodeExpandSecretRef),
	}
	source.MountOptions = volume.Spec.MountOptions
	if legacy := volume.Annotations[corev1.MountOptionAnnotation]; len(source.MountOptions) == 0 && legacy != "" {
		source.MountOptions = strings.Split(legacy, ",")
	}
	return source
}
