package webhook

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube"
	"github.com/sluice/sluice/adapters/kube/datasets"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

// claims implements ports.Claims for one pod. It reads a dataset as the controller does, so both mount modes get
// the same container.
type claims struct {
	*Handler
	namespace string
	// throughCSI is true for a pod that gets no sidecar. It may read another namespace's dataset.
	throughCSI bool
	// found holds, by dataset name, what rendering needs besides the sidecar.Source.
	found map[string]sidecarTemplate
}

type sidecarTemplate struct {
	fusepod.Template
	container engine.Container
	// configRevision is that of the stored config, or empty if that is not known.
	configRevision string
}

func (c claims) Resolve(ctx context.Context, name string, fresh bool) (*sidecar.Source, error) {
	reader, key := c.Cached, dataset.Key{Namespace: c.namespace, Name: name}
	if fresh {
		reader = c.Live
	}
	claim, err := observeClaim(ctx, reader, key)
	if err != nil {
		return nil, err
	}
	part, problem := claim.Locate(c.MountRoot)
	if problem != nil {
		return nil, problem
	} else if part == nil {
		return nil, nil
	}
	o, err := c.servable(ctx, reader, key, part.Dataset)
	if err != nil {
		return nil, err
	}
	if guest := o.Declared; guest.Spec.IsGuest() {
		_, owner, err := datasets.ReadOwner(ctx, reader, c.Settings, guest.Spec)
		if err != nil {
			return nil, err
		}
		if refusal := owner.Admit(guest.Key); refusal != nil {
			return nil, refusal
		}
		*part = part.InOwner(guest.Spec, *owner)
		o, err = c.servable(ctx, reader, key, owner.Key)
		if err != nil {
			return nil, err
		}
	}
	return c.source(ctx, reader, o, *part)
}

// servable returns the target's objects, if the pod can read it through that claim.
func (c claims) servable(
	ctx context.Context, reader client.Reader, claim, target dataset.Key,
) (datasets.Objects, error) {
	if refusal := sidecar.CheckReach(claim, target); refusal != nil && !c.throughCSI {
		return datasets.Objects{}, refusal
	}
	o, err := datasets.Read(ctx, reader, c.Settings, target)
	if refusal := engine.CheckServable(claim, o.Declared); err == nil && refusal != nil {
		return o, refusal
	}
	return o, err
}

func (c claims) source(
	ctx context.Context, reader client.Reader, o datasets.Objects, part sidecar.Part,
) (*sidecar.Source, error) {
	var err error
	if !c.throughCSI {
		if o, err = c.Namespaces.Complete(ctx, o); err != nil {
			return nil, err
		}
	}
	d := o.Declared
	in := d.Inputs(c.MountRoot)
	for _, claim := range d.Spec.Claims() {
		source, err := datasets.ReadSource(ctx, reader, dataset.Key{Namespace: d.Key.Namespace, Name: claim})
		if err != nil {
			return nil, err
		}
		in = d.WithClaim(in, source)
	}
	fuse := d.Engine.Components(in)[dataset.Client]
	if problem := fault.First(in.Source.Check(d.Key), fuse.Invalid); problem != nil {
		return nil, problem
	} else if fuse.Absent {
		return nil, engine.NoClient(d.Key)
	}
	found := d.Source(part, fuse.Container)
	if c.throughCSI {
		found.Cache.Nodes, err = cacheNodes(ctx, c.Cached, d.Key, d.Prestart)
		return &found, err
	}
	found.Unprivileged, found.Restricted = o.Template.Unprivileged(fuse.Container), d.Namespace.Restricted
	config := kube.Metadata("Secret")
	err = reader.Get(ctx, client.ObjectKey{Namespace: d.Key.Namespace, Name: d.Key.ConfigName()}, config)
	c.found[d.Key.Name] = sidecarTemplate{o.Template, fuse.Container, config.Labels[fusepod.RevisionLabel]}
	return &found, client.IgnoreNotFound(err)
}

func observeClaim(ctx context.Context, reader client.Reader, key dataset.Key) (sidecar.Claim, error) {
	claim, err := kube.Find[corev1.PersistentVolumeClaim](ctx, reader, client.ObjectKey(key))
	seen := sidecar.Claim{Key: key, Presence: datasets.ClaimPresence(key, claim)}
	if seen.Presence != dataset.Foreign {
		return seen, err
	}
	seen.OurClass = ptr.Deref(claim.Spec.StorageClassName, "") == datasets.StorageClass
	seen.VolumeName = claim.Spec.VolumeName
	if seen.VolumeName == "" {
		return seen, nil
	}
	volume, err := kube.Find[corev1.PersistentVolume](ctx, reader, client.ObjectKey{Name: seen.VolumeName})
	if volume == nil {
		return seen, err
	}
	// kubelet goes by the first mode.
	seen.Volume = &sidecar.ClaimVolume{ReadOnly: slices.Index(volume.Spec.AccessModes, corev1.ReadOnlyMany) == 0}
	if csi := volume.Spec.CSI; csi != nil {
		seen.Volume.Driver = csi.Driver
		seen.Volume.Handle = csi.VolumeHandle
		seen.Volume.Attributes = csi.VolumeAttributes
	}
	return seen, nil
}
