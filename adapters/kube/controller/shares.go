package controller

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mount"
	"github.com/sluice/sluice/domain/share"
)

type shares struct{ *scope }

func (s shares) Observe(ctx context.Context) (share.Facts, error) {
	facts := share.Facts{Consent: s.consent()}
	var volumes corev1.PersistentVolumeList
	if err := s.cached.List(ctx, &volumes, client.MatchingFields{byDataset: s.key.String()}); err != nil {
		return facts, err
	}
	for i := range volumes.Items {
		if guest, ok := guestOf(&volumes.Items[i]); ok {
			facts.Guests = append(facts.Guests, guest)
		}
	}
	slices.SortFunc(facts.Guests, func(a, b dataset.Key) int { return cmp.Compare(a.String(), b.String()) })
	visiting, err := s.visiting(ctx)
	if visiting {
		facts.Visitors, err = s.readersOf(ctx, route{claim: client.ObjectKey(s.key)})
	}
	if err == nil && s.dataset != nil {
		facts.Owner, err = s.findOwner(ctx, SpecOf(s.dataset))
	}
	return facts, err
}

// guestOf returns the guest that the controller made the volume for.
func guestOf(volume *corev1.PersistentVolume) (dataset.Key, bool) {
	key, named := dataset.KeyOfVolume(volume.Name)
	return key, named && volume.Spec.CSI != nil && volume.Spec.CSI.VolumeAttributes[mount.AttributeGuest] == volume.Name
}

// visiting reports whether the dataset's own volume leads to another.
func (s *scope) visiting(ctx context.Context) (bool, error) {
	volume, err := find[corev1.PersistentVolume](ctx, s.cached, client.ObjectKey{Name: s.key.VolumeName()})
	if volume == nil {
		return false, err
	}
	_, visiting := guestOf(volume)
	return visiting, nil
}

func (s *scope) consent() share.Consent {
	consent := share.Consent{OpenByDefault: s.ShareOpenly}
	if s.dataset != nil {
		if list, set := s.dataset.Annotations[share.Annotation]; set {
			consent.List = &list
		}
	}
	return consent
}

// findOwner returns nil unless the spec has a valid reference. It sets the scope's owner.
func (s *scope) findOwner(ctx context.Context, spec dataset.Spec) (*share.Owner, error) {
	ref, invalid := spec.Reference()
	if !spec.IsGuest() || invalid != nil {
		return nil, nil //nolint:nilerr // the declaration reports an invalid reference
	}
	s.owner = &scope{reconciler: s.reconciler, key: ref.Owner}
	declared, err := declarations{s.owner}.Observe(ctx)
	if err != nil {
		return nil, err
	}
	owner := &share.Owner{Declaration: declared, Consent: s.owner.consent()}
	if s.owner.dataset != nil {
		for _, c := range s.owner.dataset.Status.Conditions {
			owner.Conditions = append(owner.Conditions, share.Condition{Type: c.Type, True: c.Status == metav1.ConditionTrue, Reason: fault.Reason(c.Reason), Message: c.Message})
		}
	}
	volume, err := find[corev1.PersistentVolume](ctx, s.cached, client.ObjectKey{Name: ref.Owner.VolumeName()})
	if volume != nil && volume.Spec.CSI != nil {
		owner.FileSystemType = cmp.Or(volume.Spec.CSI.VolumeAttributes[mount.AttributeFileSystemType], "fuse")
	}
	return owner, err
}
