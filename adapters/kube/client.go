// Package kube holds the client and cache plumbing that the Kubernetes adapters share.
package kube

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/sluice/sluice/domain/dataset"
)

// Pointer is a pointer to an API type.
type Pointer[T any] interface {
	*T
	client.Object
}

// Find returns nil if the object does not exist.
func Find[T any, P Pointer[T]](ctx context.Context, reader client.Reader, key client.ObjectKey) (P, error) {
	object := P(new(T))
	if err := reader.Get(ctx, key, object); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return object, nil
}

// Presence takes nil for an object that does not exist.
func Presence[T any, P Pointer[T]](object P) dataset.Presence {
	switch {
	case object == nil:
		return dataset.Absent
	case object.GetDeletionTimestamp() != nil:
		return dataset.Terminating
	}
	return dataset.Present
}

// Metadata returns an empty object of a core kind, for a cache that holds no more of it.
func Metadata(kind string) *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: kind}}
}

// Readers returns a client that reads from the manager's cache as it is, and one with no cache.
func Readers(mgr manager.Manager) (cached, live client.Client, err error) {
	options := client.Options{Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(), HTTPClient: mgr.GetHTTPClient()}
	if live, err = client.New(mgr.GetConfig(), options); err != nil {
		return nil, nil, err
	}
	options.Cache = &client.CacheOptions{Reader: mgr.GetCache()}
	cached, err = client.New(mgr.GetConfig(), options)
	return cached, live, err
}
