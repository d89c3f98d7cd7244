package runtimes

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/engine/juicefs"
)

// Runtime is a runtime of any kind.
type Runtime struct {
	client.Object
	Kind   Kind
	Status *v1alpha1.RuntimeStatus
	// Profile names its ThinRuntimeProfile, if it has one.
	Profile string
	// NodeSelector and Prestart are those of its FUSE pods.
	NodeSelector, Prestart map[string]string
	translate              func(Settings, *v1alpha1.ThinRuntimeProfile) (engine.Declaration, fusepod.Template)
}

// Settings are the install's choices that engines read.
type Settings struct {
	// InlineSecrets puts secret values into config.json.
	InlineSecrets bool
	JuiceFS       juicefs.Defaults
}

// Translate returns the runtime's part of the declaration, and of its pods. The profile is nil if there is none.
func (r *Runtime) Translate(
	settings Settings, profile *v1alpha1.ThinRuntimeProfile,
) (engine.Declaration, fusepod.Template) {
	declared, template := r.translate(settings, profile)
	declared.NodeSelector = r.NodeSelector
	declared.Prestart = r.Prestart
	declared.Annotations = r.GetAnnotations()
	declared.SetupRevision = r.Status.SetupRevision
	return declared, template
}

// Finalizer is Fluid's, so that an object exported from it can be deleted.
func (r *Runtime) Finalizer() string { return r.Kind.Engine + "-runtime-controller-finalizer" }

// AsOwner returns the reference for an object that goes with the runtime.
func (r *Runtime) AsOwner() metav1.OwnerReference {
	return metav1.OwnerReference{
		APIVersion: v1alpha1.GroupVersion.String(), Kind: r.Kind.Name, Name: r.GetName(), UID: r.GetUID(),
		Controller: new(true),
	}
}

// Candidate returns what decides which of a Dataset's runtimes serves it.
func (r *Runtime) Candidate() engine.Candidate {
	return engine.Candidate{
		Serving: controllerutil.ContainsFinalizer(r, r.Finalizer()), Created: r.GetCreationTimestamp().Time,
	}
}

// Compare puts the runtime that serves first.
func Compare(a, b *Runtime) int { return a.Candidate().Compare(b.Candidate()) }
