package controller

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/ports"
)

func (s *scope) objectKey(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: s.key.Namespace, Name: name}
}

type objectPointer[T any] interface {
	*T
	client.Object
}

// find returns nil if the object does not exist.
func find[T any, P objectPointer[T]](ctx context.Context, reader client.Reader, key client.ObjectKey) (P, error) {
	object := P(new(T))
	if err := reader.Get(ctx, key, object); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return object, nil
}

func presence[T any, P objectPointer[T]](object P) dataset.Presence {
	switch {
	case object == nil:
		return dataset.Absent
	case object.GetDeletionTimestamp() != nil:
		return dataset.Terminating
	}
	return dataset.Present
}

// written translates the outcome of a write.
func written(what string, err error) error {
	switch {
	case err == nil:
		return nil
	case apierrors.IsConflict(err) || apierrors.IsNotFound(err) || apierrors.IsAlreadyExists(err):
		return fmt.Errorf("%s: %w", what, ports.ErrStale)
	}
	return fmt.Errorf("%s: %w", what, err)
}

// admitted is written for objects that admission, a quota or validation may refuse.
func admitted(reason fault.Reason, what string, err error) error {
	if apierrors.IsForbidden(err) || apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) {
		return fault.Waiting(reason, "cannot %s: %.700s", what, err.Error())
	}
	return written(what, err)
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
	if edit(); sameEditable(&was, object) {
		return nil
	}
	before, _ := object.DeepCopyObject().(client.Object)
	before.SetLabels(was.Labels)
	before.SetAnnotations(was.Annotations)
	before.SetFinalizers(was.Finalizers)
	before.SetOwnerReferences(was.OwnerReferences)
	return written("update "+object.GetName(), s.cached.Patch(ctx, object, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})))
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
		slices.Equal(a.GetFinalizers(), b.GetFinalizers()) && slices.Equal(a.GetOwnerReferences(), b.GetOwnerReferences())
}
