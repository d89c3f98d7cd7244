package controller

import (
	"cmp"
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
)

// nudgeAnnotation holds the UID of the volume that the claim was last touched for.
const nudgeAnnotation = fusepod.Prefix + "volume-uid"

const claimProtection = "kubernetes.io/pvc-protection"

type volumes struct {
	*scope
	claim   *corev1.PersistentVolumeClaim
	volume  *corev1.PersistentVolume
	binding dataset.Binding
}

func (v *volumes) Observe(ctx context.Context, want *dataset.Volume) (dataset.Binding, error) {
	var err error
	if v.claim, err = find[corev1.PersistentVolumeClaim](ctx, v.cached, v.objectKey(v.key.Name)); err != nil {
		return dataset.Binding{}, err
	}
	if v.volume, err = find[corev1.PersistentVolume](ctx, v.cached, client.ObjectKey{Name: v.key.VolumeName()}); err != nil {
		return dataset.Binding{}, err
	}
	b := dataset.Binding{Claim: claimPresence(v.key, v.claim), Volume: presence(v.volume)}
	if v.volume != nil && (v.volume.Labels[fusepod.DatasetLabel] != v.key.Name || v.volume.Spec.CSI == nil) {
		b.Volume = dataset.Foreign
	}
	if b.Claim == dataset.Terminating && controllerutil.ContainsFinalizer(v.claim, claimProtection) {
		var pods corev1.PodList
		if err := v.cached.List(ctx, &pods, client.MatchingFields{byClaim: v.key.String()}); err != nil {
			return dataset.Binding{}, err
		}
		b.Pinned = len(pods.Items) > 0
	}
	if b.Claim.Ours() && b.Volume.Ours() {
		b.ClaimBound, b.VolumeBound = v.claim.Status.Phase == corev1.ClaimBound, v.volume.Status.Phase == corev1.VolumeBound
		b.Orphaned = v.volume.Spec.ClaimRef == nil || v.volume.Spec.ClaimRef.UID != v.claim.UID
		b.Nudged = v.claim.Annotations[nudgeAnnotation] == string(v.volume.UID)
	}
	if want != nil && b.Claim.Ours() {
		b.Misshapen = !sameClaimShape(v.claim, v.newClaim(*want))
		if b.Volume.Ours() {
			b.Misshapen = b.Misshapen || !sameVolumeShape(v.volume, v.newVolume(*want))
			claim, volume := editableOf(v.claim), editableOf(v.volume)
			v.labelClaim(&claim, *want)
			v.labelVolume(&volume, *want)
			b.Mislabelled = !sameEditable(&claim, v.claim) || !sameEditable(&volume, v.volume)
		}
	}
	v.binding = b
	v.metrics.Binding(v.key, b)
	return b, nil
}

func claimPresence(key dataset.Key, claim *corev1.PersistentVolumeClaim) dataset.Presence {
	if claim != nil && (claim.Labels[fusepod.DatasetLabel] != key.Name || claim.Spec.VolumeName != key.VolumeName()) {
		return dataset.Foreign
	}
	return presence(claim)
}

func (v *volumes) Take(ctx context.Context, step dataset.BindStep, want *dataset.Volume) error {
	switch step {
	case dataset.CreateClaim:
		v.metrics.Claimed(v.key)
		return admitted(ReasonVolumeRefused, "create claim "+v.key.String(), v.cached.Create(ctx, v.newClaim(*want)))
	case dataset.CreateVolume:
		return admitted(ReasonVolumeRefused, "create volume "+v.key.VolumeName(), v.cached.Create(ctx, v.newVolume(*want)))
	case dataset.NudgeClaim:
		return v.annotate(ctx, v.claim, nudgeAnnotation, string(v.volume.UID))
	case dataset.Relabel:
		return admitted(ReasonVolumeRefused, "apply "+dataset.MetadataListAnnotation, errors.Join(
			v.editMetadata(ctx, v.claim, func() { v.labelClaim(&v.claim.ObjectMeta, *want) }),
			v.editMetadata(ctx, v.volume, func() { v.labelVolume(&v.volume.ObjectMeta, *want) })))
	case dataset.RemoveBoth, dataset.RemoveVolume:
		if want != nil && v.binding.Misshapen && v.binding.Bound() { // a working claim is not given up for one that cannot be made
			if err := cmp.Or(v.tryCreate(ctx, v.newClaim(*want)), v.tryCreate(ctx, v.newVolume(*want))); err != nil {
				return admitted(ReasonVolumeRefused, "remake claim "+v.key.String(), err)
			}
		}
		if step == dataset.RemoveBoth && v.binding.Claim == dataset.Present {
			if err := remove(ctx, v.cached, v.claim); err != nil {
				return err
			}
		}
		if v.binding.Volume == dataset.Present {
			return remove(ctx, v.cached, v.volume)
		}
	case dataset.FreeClaim:
		return v.editMetadata(ctx, v.claim, func() { controllerutil.RemoveFinalizer(v.claim, claimProtection) })
	case dataset.Rest:
	}
	return nil
}
