package rig

import (
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/minio"
)

// SharedCache returns a read-only Dataset of the server's bucket, and a runtime of the class s3 whose workers each have
// an emptyDir with that quota. They may share a node.
func (c *Case) SharedCache(
	name string, store *minio.Store, workers int32, quota string,
) (*v1alpha1.Dataset, *v1alpha1.CacheRuntime) {
	dataset := c.DatasetOn(name, store)
	dataset.Spec.AccessModes, dataset.Spec.Placement = nil, "Shared"
	return dataset, &v1alpha1.CacheRuntime{ObjectMeta: c.Meta(name), Spec: v1alpha1.CacheRuntimeSpec{
		RuntimeClassName: "s3", Worker: v1alpha1.CacheWorker{Replicas: &workers, TieredStore: InEmptyDir(quota)},
	}}
}

// InEmptyDir returns a CacheRuntime's tiered store.
func InEmptyDir(quota string) v1alpha1.CacheTieredStore {
	return v1alpha1.CacheTieredStore{
		Levels: []v1alpha1.CacheLevel{{EmptyDir: &v1alpha1.EmptyDirMedium{Quota: resource.MustParse(quota)}}},
	}
}
