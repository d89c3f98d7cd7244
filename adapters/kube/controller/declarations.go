package controller

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuse"
)

// datasetFinalizer is Fluid's, so that objects exported from it can be deleted.
const datasetFinalizer = "fluid-dataset-controller-finalizer"

type declarations struct{ *scope }

func (d declarations) Observe(ctx context.Context) (fuse.Declaration, error) {
	var err error
	if d.dataset, err = find[v1alpha1.Dataset](ctx, d.cached, d.objectKey(d.key.Name)); err != nil {
		return fuse.Declaration{}, err
	}
	if err := d.findRuntimes(ctx); err != nil {
		return fuse.Declaration{}, err
	}
	declared := d.declaration()
	held := (declared.Dataset == dataset.Terminating && controllerutil.ContainsFinalizer(d.dataset, datasetFinalizer)) ||
		(declared.Runtime == dataset.Terminating && controllerutil.ContainsFinalizer(d.runtime, d.runtime.Finalizer()))
	declared.LetGo = declared.Deleting() && !held
	return declared, nil
}

func (d declarations) Hold(ctx context.Context) error {
	for _, rival := range d.rivals { // it serves nothing, but may have been exported with a finalizer
		if err := d.editMetadata(ctx, rival.Object, func() { controllerutil.RemoveFinalizer(rival, rival.Finalizer()) }); err != nil {
			return err
		}
	}
	if presence(d.dataset) != dataset.Present {
		return nil
	}
	hold := func(object client.Object, finalizer string) {
		controllerutil.AddFinalizer(object, finalizer)
		object.SetLabels(dataset.Overlay(object.GetLabels(), map[string]string{fusepod.DatasetIDLabel: d.key.ID("", string(d.dataset.UID))}))
	}
	if err := d.editMetadata(ctx, d.dataset, func() { hold(d.dataset, datasetFinalizer) }); err != nil || presence(d.runtime) != dataset.Present {
		return err
	}
	return d.editMetadata(ctx, d.runtime.Object, func() {
		hold(d.runtime, d.runtime.Finalizer())
		if !d.ownsRuntime() {
			others := slices.DeleteFunc(d.runtime.GetOwnerReferences(), func(ref metav1.OwnerReference) bool {
				return ref.Kind == "Dataset" && ref.Name == d.key.Name
			})
			d.runtime.SetOwnerReferences(append(others, metav1.OwnerReference{
				APIVersion: v1alpha1.GroupVersion.String(), Kind: "Dataset", Name: d.key.Name, UID: d.dataset.UID,
			}))
		}
	})
}

func (d declarations) LetGo(ctx context.Context) error {
	datasetGoes := presence(d.dataset) == dataset.Terminating
	if d.runtime != nil {
		// The garbage collector would delete the runtime too, but later, when a new Dataset may have found it.
		takenAlong := datasetGoes && d.ownsRuntime() && !controllerutil.ContainsFinalizer(d.dataset, metav1.FinalizerOrphanDependents)
		if err := d.editMetadata(ctx, d.runtime.Object, func() { controllerutil.RemoveFinalizer(d.runtime, d.runtime.Finalizer()) }); err != nil {
			return err
		}
		if takenAlong && d.runtime.GetDeletionTimestamp() == nil {
			if err := remove(ctx, d.cached, d.runtime.Object); err != nil {
				return err
			}
		}
	}
	if !datasetGoes {
		return nil
	}
	return d.editMetadata(ctx, d.dataset, func() { controllerutil.RemoveFinalizer(d.dataset, datasetFinalizer) })
}

func (d declarations) ownsRuntime() bool {
	return slices.ContainsFunc(d.runtime.GetOwnerReferences(), func(ref metav1.OwnerReference) bool { return ref.UID == d.dataset.UID })
}
