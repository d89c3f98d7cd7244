package rig

import (
	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/minio"
)

// MinIO starts a server for the case, and puts its key in the Secret "minio".
func (c *Case) MinIO() *minio.Store {
	store := minio.Start(c.T, Address(), "")
	c.secrets = append(c.secrets, store.Secret)
	c.Create(c.Secret("minio", Key{store.Access, store.Secret}))
	return store
}

// DatasetOn returns a writable Dataset whose root is the server's bucket.
func (c *Case) DatasetOn(name string, store *minio.Store) *v1alpha1.Dataset {
	return Writable(&v1alpha1.Dataset{ObjectMeta: c.Meta(name), Spec: v1alpha1.DatasetSpec{Mounts: []v1alpha1.Mount{{
		Name: minio.Bucket, Path: "/", MountPoint: "s3://" + minio.Bucket,
		Options: map[string]string{"endpoint": store.Endpoint}, EncryptOptions: KeysFrom("minio"),
	}}}})
}
