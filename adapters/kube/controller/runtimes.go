package controller

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/adapters/kube/runtimes"
	"github.com/sluice/sluice/domain/fuse"
)

// runtimeObject is a runtime, with its part of the declaration and of its pods.
type runtimeObject struct {
	*runtimes.Runtime
	declared fuse.Declaration
	template fusepod.Template
}

// findRuntimes sets the runtime that serves. The others are its rivals.
func (s *scope) findRuntimes(ctx context.Context) error {
	var found []*runtimes.Runtime
	for _, kind := range runtimes.Kinds {
		object := kind.New()
		if err := s.cached.Get(ctx, s.objectKey(s.key.Name), object); err == nil {
			found = append(found, kind.Of(object))
		} else if !apierrors.IsNotFound(err) {
			return err
		}
	}
	if len(found) == 0 {
		return nil
	}
	slices.SortStableFunc(found, runtimes.Compare)
	s.runtime, s.rivals = &runtimeObject{Runtime: found[0]}, found[1:]
	var profile *v1alpha1.ThinRuntimeProfile
	var err error
	if s.runtime.Profile != "" {
		profile, err = find[v1alpha1.ThinRuntimeProfile](ctx, s.cached, client.ObjectKey{Name: s.runtime.Profile})
	}
	s.runtime.declared, s.runtime.template = s.runtime.Translate(s.Engines, profile)
	return err
}

// podTemplate picks from the objects what no rule reads.
func (s *scope) podTemplate() fusepod.Template {
	template := s.runtime.template
	template.Install, template.DatasetUID, template.Workers.Dataset = s.Pods, string(s.dataset.UID), s.dataset.Spec
	return template
}
