package thin

import (
	"cmp"

	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fuseconfig"
)

// The policies for the nodePublishSecretRef of a pvc:// source. The default mounts the Secret of that name
// in the Dataset's own namespace.
const (
	policyNoSecret   = "NotMountNodePublishSecret"
	policyCopySecret = "CopyNodePublishSecretAndMountIfNotExists"
)

// Secrets returns the Secret of a pvc:// source, if the profile wants it.
func (e Engine) Secrets(in engine.Inputs) []fuseconfig.SecretRef {
	if in.Source == nil || in.Source.CSI.NodePublishSecretRef == nil || e.Profile.Client != nil ||
		e.Profile.PublishSecretPolicy == policyNoSecret {
		return nil
	}
	ref, own := *in.Source.CSI.NodePublishSecretRef, in.Dir.Dataset.Namespace
	if e.Profile.PublishSecretPolicy == policyCopySecret {
		return []fuseconfig.SecretRef{{Name: ref.Name, Namespace: cmp.Or(ref.Namespace, own)}}
	}
	return []fuseconfig.SecretRef{{Name: ref.Name, Namespace: own}}
}

func (e Engine) publishSecretVolume(in engine.Inputs) *engine.SecretVolume {
	needs := e.Secrets(in)
	switch {
	case len(needs) == 0:
		return nil
	case e.Profile.PublishSecretPolicy == policyCopySecret:
		return &engine.SecretVolume{Secret: in.Dir.Dataset.PublishSecretName(), Dir: needs[0].Name}
	}
	return &engine.SecretVolume{Secret: needs[0].Name, Dir: needs[0].Name}
}
