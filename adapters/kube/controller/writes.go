package controller

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/sluice/sluice/adapters/kube/datasets"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

func (s *scope) objectKey(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: s.Key.Namespace, Name: name}
}

// written translates the outcome of a write.
func written(what string, err error) error {
	switch {
	case err == nil:
		return nil
	case apierrors.IsConflict(err) || apierrors.IsNotFound(err) || apierrors.IsAlreadyExists(err):
		return fmt.Errorf("%s: %w", what, fault.ErrStale)
	}
	return fmt.Errorf("%s: %w", what, err)
}

// admitted is written for objects that admission, a quota or validation may refuse.
func (s *scope) admitted(reason fault.Reason, what string, err error) error {
	if datasets.Refuses(err) {
		s.namespaces.Forget(s.Key.Namespace)
		return dataset.Refused(reason, what, s.Key.Namespace, err.Error())
	}
	return written(what, err)
}

// create makes an object that was not observed as ours. So if it exists, it is another's, unless a cache is behind.
func (s *scope) create(
	ctx context.Context, c client.Client, object client.Object, reason fault.Reason, what string,
) error {
	err := c.Create(ctx, object)
	if !apierrors.IsAlreadyExists(err) {
		return s.admitted(reason, "create "+what, err)
	}
	kind, kindErr := c.GroupVersionKindFor(object)
	seen := &metav1.PartialObjectMetadata{}
	seen.SetGroupVersionKind(kind)
	name := client.ObjectKeyFromObject(object)
	err = cmp.Or(kindErr, s.live.Get(ctx, name, seen))
	if err == nil && !sameOwnLabels(seen, object) {
		return dataset.NameTaken(kind.Kind, strings.TrimPrefix(name.String(), "/"))
	}
	return written("create "+what, cmp.Or(err, fault.ErrStale))
}

func sameOwnLabels(a, b metav1.Object) bool {
	same := func(label string) bool { return a.GetLabels()[label] == b.GetLabels()[label] }
	return same(fusepod.DatasetLabel) && same(fusepod.RoleLabel)
}

// tryCreate is a dry run, for an object that is to replace another. So it passes over a taken name and a full quota.
func (s *scope) tryCreate(ctx context.Context, object client.Object) error {
	if err := s.live.Create(ctx, object, client.DryRunAll); !apierrors.IsAlreadyExists(err) && !overQuota(err) {
		return err
	}
	return nil
}

func overQuota(err error) bool {
	return apierrors.IsForbidden(err) && strings.Contains(err.Error(), "exceeded quota")
}

// remove deletes the very object that was seen.
func remove(ctx context.Context, c client.Client, object client.Object, options ...client.DeleteOption) error {
	options = append(options, client.Preconditions{UID: new(object.GetUID())})
	return written("delete "+object.GetName(), client.IgnoreNotFound(c.Delete(ctx, object, options...)))
}

// annotate takes no lock, because the value does not depend on the rest of the object.
func (s *scope) annotate(ctx context.Context, object client.Object, key, value string) error {
	before, _ := object.DeepCopyObject().(client.Object)
	object.SetAnnotations(dataset.Overlay(object.GetAnnotations(), map[string]string{key: value}))
	return written("annotate "+object.GetName(), s.cached.Patch(ctx, object, client.MergeFrom(before)))
}

// editMetadata sends only what edit changes, so the user's spec is never written.
func (s *scope) editMetadata(ctx context.Context, object client.Object, edit func()) error {
	was := editableOf(object)
	edit()
	if sameEditable(&was, object) {
		return nil
	}
	before, _ := object.DeepCopyObject().(client.Object)
	setEditable(before, was)
	return written("update "+object.GetName(),
		s.cached.Patch(ctx, object, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})))
}

// editableOf copies the metadata that Sluice edits. Most passes change none, and copying and comparing whole objects
// would be much of their cost.
func editableOf(object metav1.Object) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Labels: maps.Clone(object.GetLabels()), Annotations: maps.Clone(object.GetAnnotations()),
		Finalizers: slices.Clone(object.GetFinalizers()), OwnerReferences: slices.Clone(object.GetOwnerReferences()),
	}
}

func sameEditable(a, b metav1.Object) bool {
	return maps.Equal(a.GetLabels(), b.GetLabels()) && maps.Equal(a.GetAnnotations(), b.GetAnnotations()) &&
		slices.Equal(a.GetFinalizers(), b.GetFinalizers()) &&
		slices.Equal(a.GetOwnerReferences(), b.GetOwnerReferences())
}

func setEditable(object metav1.Object, meta metav1.ObjectMeta) {
	object.SetLabels(meta.Labels)
	object.SetAnnotations(meta.Annotations)
	object.SetFinalizers(meta.Finalizers)
	object.SetOwnerReferences(meta.OwnerReferences)
}

func (s *scope) removeFinalizer(ctx context.Context, object client.Object, finalizer string) error {
	return s.editMetadata(ctx, object, func() { controllerutil.RemoveFinalizer(object, finalizer) })
}
