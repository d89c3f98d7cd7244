package controller

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuse"
	"github.com/sluice/sluice/domain/sidecar"
)

// Claims implements ports.Claims for one pod. It reads a dataset as the controller does, so both mount modes get
// the same container.
type Claims struct {
	Settings
	Cached, Live client.Client
	Namespace    string
	// ThroughCSI is true for a pod that gets no sidecar. It may read another namespace's dataset.
	ThroughCSI bool
	// Found holds, by dataset name, what rendering needs besides the sidecar.Source.
	Found map[string]Design
}

// Design is the part of a dataset that no rule reads.
type Design struct {
	Template fusepod.Template
	// ConfigRevision is that of the stored config, or empty if that is not known.
	ConfigRevision string
}

// Resolve implements ports.Claims.
func (c *Claims) Resolve(ctx context.Context, name string, fresh bool) (*sidecar.Source, error) {
	s := &scope{reconciler: &reconciler{Settings: c.Settings, cached: c.Cached}}
	if fresh {
		s.cached = c.Live
	}
	claim, err := s.observeClaim(ctx, dataset.Key{Namespace: c.Namespace, Name: name})
	if err != nil {
		return nil, err
	}
	part, problem := claim.Locate(c.Layout)
	if problem != nil {
		return nil, problem
	} else if part == nil {
		return nil, nil
	}
	s.key = part.Dataset
	d, err := c.declaration(ctx, s, name)
	if err != nil {
		return nil, err
	}
	if d.Spec.IsGuest() {
		owner, err := s.findOwner(ctx, d.Spec)
		if err != nil {
			return nil, err
		}
		if refusal, _ := owner.Admit(d.Key); refusal != nil {
			return nil, refusal
		}
		s, *part = s.owner, part.InOwner(d.Spec, *owner)
		if d, err = c.declaration(ctx, s, name); err != nil {
			return nil, err
		}
	}
	in := d.Inputs(c.Layout)
	if claim, _ := d.Spec.SourceClaim(); claim != "" {
		source, err := (&volumes{scope: s}).Source(ctx, claim)
		if err != nil {
			return nil, err
		}
		in.Source = &source
	}
	container, invalid := d.Engine.Container(in)
	if invalid != nil {
		return nil, invalid
	}
	found := new(part.Source(d, container))
	if c.ThroughCSI {
		found.Cache.Holders, err = Holders(ctx, c.Cached, s.key, d.Prestart)
		return found, err
	}
	config := secretMetadata()
	if err := s.cached.Get(ctx, s.objectKey(s.key.ConfigName()), config); client.IgnoreNotFound(err) != nil {
		return nil, err
	}
	c.Found[s.key.Name] = Design{Template: s.podTemplate(), ConfigRevision: config.Labels[revisionLabel]}
	return found, nil
}

// declaration returns the scope's, if the pod can read it through that claim.
func (c *Claims) declaration(ctx context.Context, s *scope, claim string) (fuse.Declaration, error) {
	key := dataset.Key{Namespace: c.Namespace, Name: claim}
	if refusal := sidecar.CheckReach(key, s.key); refusal != nil && !c.ThroughCSI {
		return fuse.Declaration{}, refusal
	}
	d, err := declarations{s}.Observe(ctx)
	if err != nil {
		return d, err
	}
	if refusal := sidecar.CheckServable(key, d); refusal != nil {
		return d, refusal
	}
	return d, nil
}

func (s *scope) observeClaim(ctx context.Context, key dataset.Key) (sidecar.Claim, error) {
	claim, err := find[corev1.PersistentVolumeClaim](ctx, s.cached, client.ObjectKey(key))
	seen := sidecar.Claim{Key: key, Presence: claimPresence(key, claim)}
	if seen.Presence != dataset.Foreign {
		return seen, err
	}
	if seen.OurClass, seen.VolumeName = ptr.Deref(claim.Spec.StorageClassName, "") == storageClass, claim.Spec.VolumeName; seen.VolumeName == "" {
		return seen, nil
	}
	volume, err := find[corev1.PersistentVolume](ctx, s.cached, client.ObjectKey{Name: seen.VolumeName})
	if volume == nil {
		return seen, err
	}
	// kubelet goes by the first mode.
	seen.Volume = &sidecar.ClaimVolume{ReadOnly: slices.Index(volume.Spec.AccessModes, corev1.ReadOnlyMany) == 0}
	if csi := volume.Spec.CSI; csi != nil {
		seen.Volume.Driver, seen.Volume.Handle, seen.Volume.Attributes = csi.Driver, csi.VolumeHandle, csi.VolumeAttributes
	}
	return seen, nil
}
