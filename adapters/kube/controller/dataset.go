package controller

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/datasets"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
)

type declarations struct{ *scope }

func (d declarations) Observe() engine.Declaration {
	declared := d.Declared
	declared.NeedsFinalizers = len(d.metadataEdits()) > 0
	return declared
}

// metadataEdits returns the metadata that the objects should have, where it differs.
func (d declarations) metadataEdits() map[client.Object]metav1.ObjectMeta {
	edits := map[client.Object]metav1.ObjectMeta{}
	edit := func(object client.Object, change func(*metav1.ObjectMeta)) {
		meta := editableOf(object)
		change(&meta)
		if !sameEditable(&meta, object) {
			edits[object] = meta
		}
	}
	for _, r := range d.Conflicting { // it serves nothing, but may have been exported with a finalizer
		edit(r.Object, func(meta *metav1.ObjectMeta) { meta.Finalizers = without(meta.Finalizers, r.Finalizer()) })
	}
	if d.Declared.Dataset != dataset.Present {
		return edits
	}
	mark := func(meta *metav1.ObjectMeta, finalizer string) {
		if !slices.Contains(meta.Finalizers, finalizer) {
			meta.Finalizers = append(meta.Finalizers, finalizer)
		}
		metav1.SetMetaDataLabel(meta, fusepod.DatasetIDLabel, d.Key.ID("", d.Declared.UID))
	}
	edit(d.Dataset, func(meta *metav1.ObjectMeta) { mark(meta, datasets.Finalizer) })
	if d.Declared.Runtime != dataset.Present {
		return edits
	}
	edit(d.Runtime.Object, func(meta *metav1.ObjectMeta) {
		mark(meta, d.Runtime.Finalizer())
		if !d.ownsRuntime() {
			meta.OwnerReferences = slices.DeleteFunc(meta.OwnerReferences, func(ref metav1.OwnerReference) bool {
				return ref.Kind == "Dataset" && ref.Name == d.Key.Name
			})
			meta.OwnerReferences = append(meta.OwnerReferences, metav1.OwnerReference{
				APIVersion: v1alpha1.GroupVersion.String(), Kind: "Dataset", Name: d.Key.Name, UID: d.Dataset.UID,
			})
		}
	})
	return edits
}

func without(list []string, item string) []string {
	return slices.DeleteFunc(list, func(s string) bool { return s == item })
}

func (d declarations) AddFinalizers(ctx context.Context) error {
	for object, meta := range d.metadataEdits() {
		err := d.editMetadata(ctx, object, func() { setEditable(object, meta) })
		if err != nil {
			return err
		}
	}
	return nil
}

func (d declarations) RemoveFinalizers(ctx context.Context) error {
	datasetGoes := d.Declared.Dataset == dataset.Terminating
	if d.Runtime != nil {
		// The garbage collector would delete the runtime too, but later, when a new Dataset may have found it.
		takenAlong := datasetGoes && d.ownsRuntime() && d.Declared.Runtime == dataset.Present &&
			!controllerutil.ContainsFinalizer(d.Dataset, metav1.FinalizerOrphanDependents)
		err := d.removeFinalizer(ctx, d.Runtime.Object, d.Runtime.Finalizer())
		if err == nil && takenAlong {
			err = remove(ctx, d.cached, d.Runtime.Object)
		}
		if err != nil {
			return err
		}
	}
	if !datasetGoes {
		return nil
	}
	return d.removeFinalizer(ctx, d.Dataset, datasets.Finalizer)
}

func (d declarations) ownsRuntime() bool {
	return slices.ContainsFunc(d.Runtime.GetOwnerReferences(),
		func(ref metav1.OwnerReference) bool { return ref.UID == d.Dataset.UID })
}
