package fuse

import (
	"slices"

	"github.com/sluice/sluice/domain/cache"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mount"
	"github.com/sluice/sluice/domain/warm"
)

// Engine is a kind of runtime. Engines differ only in the container and the config that they produce.
type Engine interface {
	// Type names the engine in paths and labels.
	Type() string
	// Check says why the engine cannot serve. The other methods may assume that it found nothing.
	Check() *fault.Fault
	// Needs returns the Secrets to read for Config, besides those that the Dataset names.
	Needs(Inputs) []SecretRef
	Container(Inputs) (Container, *fault.Fault)
	Config(Inputs) (Config, *fault.Fault)
	Cache(dataset.Spec) Caching
	// WorkerContainer is called only for a runtime that asks for workers, and WorkerConfig only if the agent runs them.
	WorkerContainer(Inputs) (Container, *fault.Fault)
	WorkerConfig(Inputs) (Config, *fault.Fault)
}

// Preparer is an engine whose storage must be set up before clients start.
type Preparer interface {
	Setup(Inputs) (Setup, *fault.Fault)
}

// Caching describes an engine's cache.
type Caching struct {
	Style cache.Style
	// InFusePods is true if the cache is of use only to a FUSE pod, so that one is started ahead beside each worker.
	InFusePods bool
	Warm       warm.Ability
	Warning    *fault.Fault
}

// Inputs is all that an engine works from, besides its runtime.
type Inputs struct {
	Home mount.Home
	Spec dataset.Spec
	// UID is the Dataset's.
	UID string
	// Prepared is the revision of the last set-up that succeeded.
	Prepared string
	// Annotations and NodeSelector are the runtime's.
	Annotations, NodeSelector map[string]string
	// Source is the volume behind a pvc:// mount, or nil.
	Source *SourceVolume
	// Secrets holds those of the needed Secrets that exist.
	Secrets Secrets
	// Mounted names the Secrets that every running pod has in SecretsDir.
	Mounted []string
}

// SecretRef names a Secret.
type SecretRef struct {
	Name      string `json:"name,omitempty"`
	Namespace string `json:"namespace,omitempty"`
}

// NamedSecrets returns the Secrets that the Dataset names.
func (in Inputs) NamedSecrets() []SecretRef {
	var refs []SecretRef
	for _, name := range dataset.SecretNames(in.Spec.UsedSecretOptions()) {
		refs = append(refs, SecretRef{name, in.Home.Dataset.Namespace})
	}
	return refs
}

// SecretUses takes the mounts in the order of the spec.
func (in Inputs) SecretUses(mounts []mount.Declared) map[string]SecretUse {
	uses := map[string]SecretUse{}
	for _, ref := range in.NamedSecrets() {
		secret, exists := in.Secrets[ref]
		if !exists {
			continue
		}
		use := SecretUse{UID: secret.UID, Version: secret.Version}
		for i, m := range in.Spec.Mounts {
			if slices.Contains(dataset.SecretNames(in.Spec.SecretOptions(m)), ref.Name) {
				use.Paths = append(use.Paths, mounts[i].Path)
			}
		}
		uses[ref.Name] = use
	}
	return uses
}
