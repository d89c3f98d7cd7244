package controller

import (
	"strings"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/runtimes"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuse"
)

const (
	sizeAnnotation = "pvc.fluid.io/resources.requests.storage"
	defaultSize    = "100Pi"
)

// declaration picks from the objects what rules read.
func (s *scope) declaration() fuse.Declaration {
	var d fuse.Declaration
	if s.runtime != nil {
		d = s.runtime.declared
	}
	d.Key, d.Dataset, d.Runtime, d.Size = s.key, presence(s.dataset), presence(s.runtime), defaultSize
	if d.Discard = fuse.Discards(d.Annotations); s.dataset != nil {
		d.Discard = d.Discard || fuse.Discards(s.dataset.Annotations)
		d.Spec, d.UID, d.SecretVersions = SpecOf(s.dataset), string(s.dataset.UID), s.dataset.Status.SecretVersions
		if s.dataset.Status.Phase == "" {
			d.Appeared = s.dataset.CreationTimestamp.Time
		}
		if size, ok := runtimes.Quantity(s.dataset.Annotations[sizeAnnotation]); ok && size.Sign() > 0 {
			size.RoundUp(0) // as the API server does, or the claim would never match
			d.Size = size.String()
		}
	}
	if s.runtime != nil && len(s.runtime.Status.Conditions) == 0 {
		d.Appeared = s.runtime.GetCreationTimestamp().Time
	}
	return d
}

// SpecOf returns the part of a Dataset that rules read.
func SpecOf(d *v1alpha1.Dataset) dataset.Spec {
	spec := d.Spec
	facts := dataset.Spec{SharedOptions: spec.SharedOptions, SharedSecretOptions: secretOptions(spec.SharedEncryptOptions)}
	for _, mode := range spec.AccessModes {
		facts.AccessModes = append(facts.AccessModes, string(mode))
	}
	for _, m := range spec.Mounts {
		facts.Mounts = append(facts.Mounts, dataset.Mount{
			Name: m.Name, Path: m.Path, Source: m.MountPoint, Options: m.Options, SecretOptions: secretOptions(m.EncryptOptions),
			ReadOnly: m.ReadOnly, Shared: m.Shared,
		})
	}
	return facts
}

func secretOptions(options []v1alpha1.EncryptOption) []dataset.SecretOption {
	var facts []dataset.SecretOption
	for _, option := range options {
		ref := option.ValueFrom.SecretKeyRef
		facts = append(facts, dataset.SecretOption{Name: option.Name, Secret: strings.TrimSpace(ref.Name), Key: strings.TrimSpace(ref.Key)})
	}
	return facts
}
