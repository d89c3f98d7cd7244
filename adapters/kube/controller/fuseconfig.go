package controller

import (
	"context"
	"fmt"

	"gomodules.xyz/jsonpatch/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube"
	"github.com/sluice/sluice/adapters/kube/datasets"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuseconfig"
)

type fuseConfigs struct{ *scope }

// ownSecretsOf remembers, by name, what a dataset's Secrets held at a version. The cache has only their metadata, so
// one is read again only when someone else has written it.
type ownSecretsOf map[string]ownSecret

type ownSecret struct {
	meta   metav1.ObjectMeta
	stored fuseconfig.Stored
}

func (c fuseConfigs) known() ownSecretsOf {
	stored, _ := c.ownSecrets.LoadOrStore(c.Key, ownSecretsOf{})
	known, _ := stored.(ownSecretsOf)
	return known
}

func (c fuseConfigs) Source(ctx context.Context, claim string) (fuseconfig.SourceClaim, error) {
	return datasets.ReadSource(ctx, c.cached, dataset.Key(c.objectKey(claim)))
}

func (c fuseConfigs) Secrets(ctx context.Context, refs []fuseconfig.SecretRef) (fuseconfig.Secrets, error) {
	return c.secrets.read(ctx, c.Key, refs)
}

func (c fuseConfigs) Observe(ctx context.Context) (map[string]fuseconfig.Stored, error) {
	list := &metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "SecretList"}}
	if err := c.metadata.List(ctx, list, client.MatchingFields{byDataset: c.Key.String()}); err != nil {
		return nil, err
	}
	known, cached := c.known(), map[string]string{}
	for name := range known { // the cache may not have our own write yet
		cached[name] = ""
	}
	for _, item := range list.Items {
		cached[item.Name] = item.ResourceVersion
	}
	seen := map[string]fuseconfig.Stored{}
	for name, version := range cached {
		if known[name].meta.ResourceVersion != version {
			secret, err := kube.Find[corev1.Secret](ctx, c.live, c.objectKey(name))
			if err != nil {
				return nil, fmt.Errorf("read Secret %s: %w", name, err)
			}
			if secret == nil || secret.Labels[fusepod.DatasetLabel] != c.Key.Name {
				delete(known, name)
				continue
			}
			labels := secret.Labels
			c.remember(secret, fuseconfig.StoredAs(labels[fusepod.RevisionLabel], labels[fusepod.OptionsLabel],
				secret.Data))
		}
		seen[name] = known[name].stored
	}
	c.forgetIfEmpty()
	return seen, nil
}

func (c fuseConfigs) remember(secret *corev1.Secret, stored fuseconfig.Stored) {
	meta := metav1.ObjectMeta{
		Namespace: secret.Namespace, Name: secret.Name, UID: secret.UID, ResourceVersion: secret.ResourceVersion,
		Labels: secret.Labels,
	}
	c.known()[secret.Name] = ownSecret{meta, stored}
}

func (c fuseConfigs) forgetIfEmpty() {
	if len(c.known()) == 0 {
		c.ownSecrets.Delete(c.Key)
	}
}

func (c fuseConfigs) Write(ctx context.Context, own fuseconfig.OwnSecret) (err error) {
	seen, exists := c.known()[own.Name]
	labels := dataset.Overlay(seen.meta.Labels, map[string]string{
		fusepod.DatasetLabel: c.Key.Name, fusepod.RevisionLabel: own.Revision, fusepod.OptionsLabel: own.Options,
	})
	if own.Options == "" {
		delete(labels, fusepod.OptionsLabel)
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: c.Key.Namespace, Name: own.Name}}
	what := "Secret " + c.objectKey(own.Name).String()
	if exists {
		// A patch keeps others' annotations. The version makes it a lock.
		patch := fuseconfig.JSON([]jsonpatch.Operation{
			jsonpatch.NewOperation("replace", "/metadata/resourceVersion", seen.meta.ResourceVersion),
			jsonpatch.NewOperation("replace", "/metadata/labels", labels),
			jsonpatch.NewOperation("add", "/data", own.Files),
		})
		err = c.live.Patch(ctx, secret, client.RawPatch(types.JSONPatchType, patch))
		err = c.admitted(dataset.ReasonConfigRefused, "write "+what, err)
	} else {
		secret.Labels, secret.Data = labels, own.Files
		if own.WithRuntime {
			secret.OwnerReferences = []metav1.OwnerReference{c.Runtime.AsOwner()}
		}
		err = c.create(ctx, c.live, secret, dataset.ReasonConfigRefused, what)
	}
	if err == nil {
		c.remember(secret, own.Stored)
	}
	return err
}

func (c fuseConfigs) Delete(ctx context.Context, name string) error {
	err := remove(ctx, c.live, &corev1.Secret{ObjectMeta: c.known()[name].meta})
	if err == nil {
		delete(c.known(), name)
		c.forgetIfEmpty()
	}
	return err
}
