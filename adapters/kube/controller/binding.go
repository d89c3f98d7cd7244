package controller

import (
	"cmp"
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/sluice/sluice/adapters/kube"
	"github.com/sluice/sluice/adapters/kube/datasets"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
)

// touchAnnotation holds the UID of the volume that the claim was last touched for.
const touchAnnotation = fusepod.Prefix + "volume-uid"

const claimProtection = "kubernetes.io/pvc-protection"

type bindings struct {
	*scope
	claim   *corev1.PersistentVolumeClaim
	volume  *corev1.PersistentVolume
	binding dataset.Binding
}

func (v *bindings) Observe(ctx context.Context, want *dataset.Volume) (dataset.Binding, error) {
	var err error
	if v.claim, err = kube.Find[corev1.PersistentVolumeClaim](ctx, v.cached, v.objectKey(v.Key.Name)); err != nil {
		return dataset.Binding{}, err
	}
	v.volume, err = kube.Find[corev1.PersistentVolume](ctx, v.cached, client.ObjectKey{Name: v.Key.VolumeName()})
	if err != nil {
		return dataset.Binding{}, err
	}
	b := dataset.Binding{Claim: datasets.ClaimPresence(v.Key, v.claim), Volume: kube.Presence(v.volume)}
	if v.volume != nil && (v.volume.Labels[fusepod.DatasetLabel] != v.Key.Name || v.volume.Spec.CSI == nil) {
		b.Volume = dataset.Foreign
	}
	if b.Claim == dataset.Terminating && controllerutil.ContainsFinalizer(v.claim, claimProtection) {
		var pods corev1.PodList
		if err := v.cached.List(ctx, &pods, client.MatchingFields{byClaim: v.Key.String()}); err != nil {
			return dataset.Binding{}, err
		}
		b.Protected = len(pods.Items) > 0
	}
	if b.Claim.Ours() && b.Volume.Ours() {
		b.ClaimBound = v.claim.Status.Phase == corev1.ClaimBound
		b.VolumeBound = v.volume.Status.Phase == corev1.VolumeBound
		b.Orphaned = v.volume.Spec.ClaimRef == nil || v.volume.Spec.ClaimRef.UID != v.claim.UID
		b.Touched = v.claim.Annotations[touchAnnotation] == string(v.volume.UID)
	}
	if want != nil && b.Claim.Ours() {
		b.SpecDiffers = !sameClaimSpec(v.claim, v.newClaim(*want))
		if b.Volume.Ours() {
			b.SpecDiffers = b.SpecDiffers || !sameVolumeSpec(v.volume, v.newVolume(*want))
			claim, volume := editableOf(v.claim), editableOf(v.volume)
			v.labelClaim(&claim, *want)
			v.labelVolume(&volume, *want)
			b.MetadataDiffers = !sameEditable(&claim, v.claim) || !sameEditable(&volume, v.volume)
		}
	}
	v.binding = b
	v.metrics.Binding(v.Key, b)
	return b, nil
}

func (v *bindings) Update(ctx context.Context, step dataset.BindStep, want *dataset.Volume) error {
	switch step {
	case dataset.CreateClaim:
		v.metrics.Claimed(v.Key)
		v.claim = v.newClaim(*want) // the volume names its UID
		return v.create(ctx, v.cached, v.claim, dataset.ReasonVolumeRefused, "claim "+v.Key.String())
	case dataset.CreateVolume:
		return v.create(ctx, v.cached, v.newVolume(*want), dataset.ReasonVolumeRefused, "volume "+v.Key.VolumeName())
	case dataset.TouchClaim:
		return v.annotate(ctx, v.claim, touchAnnotation, string(v.volume.UID))
	case dataset.Relabel:
		return v.admitted(dataset.ReasonVolumeRefused, "apply "+dataset.MetadataListAnnotation, errors.Join(
			v.editMetadata(ctx, v.claim, func() { v.labelClaim(&v.claim.ObjectMeta, *want) }),
			v.editMetadata(ctx, v.volume, func() { v.labelVolume(&v.volume.ObjectMeta, *want) })))
	case dataset.DeleteBoth, dataset.DeleteVolume:
		// A working claim is not given up for one that cannot be made.
		if want != nil && v.binding.SpecDiffers && v.binding.Bound() {
			if err := cmp.Or(v.tryCreate(ctx, v.newClaim(*want)), v.tryCreate(ctx, v.newVolume(*want))); err != nil {
				return v.admitted(dataset.ReasonVolumeRefused, "remake claim "+v.Key.String(), err)
			}
		}
		if step == dataset.DeleteBoth && v.binding.Claim == dataset.Present {
			if err := remove(ctx, v.cached, v.claim); err != nil {
				return err
			}
		}
		if v.binding.Volume == dataset.Present {
			return remove(ctx, v.cached, v.volume)
		}
	case dataset.UnprotectClaim:
		return v.removeFinalizer(ctx, v.claim, claimProtection)
	case dataset.NoStep:
	}
	return nil
}
