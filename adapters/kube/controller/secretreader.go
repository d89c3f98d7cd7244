package controller

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuseconfig"
)

// secretReader reads the Secrets that datasets name, once for each version. Of all others it sees only metadata.
type secretReader struct {
	cache, live client.Reader

	mu     sync.Mutex
	needs  map[dataset.Key][]fuseconfig.SecretRef
	users  map[fuseconfig.SecretRef]map[dataset.Key]bool
	values fuseconfig.Secrets
}

func newSecretReader(cache, live client.Reader) *secretReader {
	return &secretReader{
		cache: cache, live: live,
		needs: map[dataset.Key][]fuseconfig.SecretRef{}, users: map[fuseconfig.SecretRef]map[dataset.Key]bool{},
		values: fuseconfig.Secrets{},
	}
}

// read also notes that the dataset needs exactly these Secrets, so that a change to one starts a pass.
func (r *secretReader) read(
	ctx context.Context, key dataset.Key, refs []fuseconfig.SecretRef,
) (fuseconfig.Secrets, error) {
	r.setNeeds(key, refs)
	found := fuseconfig.Secrets{}
	for _, ref := range refs {
		secret, err := r.get(ctx, ref)
		switch {
		case err == nil:
			found[ref] = secret
		case client.IgnoreNotFound(err) != nil:
			return nil, fmt.Errorf("read Secret %s/%s: %w", ref.Namespace, ref.Name, err)
		}
	}
	return found, nil
}

func (r *secretReader) get(ctx context.Context, ref fuseconfig.SecretRef) (fuseconfig.Secret, error) {
	name, metadata := client.ObjectKey{Namespace: ref.Namespace, Name: ref.Name}, kube.Metadata("Secret")
	if err := r.cache.Get(ctx, name, metadata); err != nil {
		return fuseconfig.Secret{}, err
	}
	if metadata.Labels[fusepod.DatasetLabel] != "" {
		return fuseconfig.Secret{Own: true}, nil
	}
	r.mu.Lock()
	known := r.values[ref]
	r.mu.Unlock()
	if known.Version == metadata.ResourceVersion {
		return known, nil
	}
	var secret corev1.Secret
	if err := r.live.Get(ctx, name, &secret); err != nil {
		return fuseconfig.Secret{}, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.values[ref] = fuseconfig.Secret{UID: string(secret.UID), Version: secret.ResourceVersion, Data: secret.Data}
	return r.values[ref], nil
}

func (r *secretReader) setNeeds(key dataset.Key, refs []fuseconfig.SecretRef) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, ref := range r.needs[key] {
		delete(r.users[ref], key)
		if len(r.users[ref]) == 0 && !slices.Contains(refs, ref) {
			delete(r.users, ref)
			delete(r.values, ref)
		}
	}
	delete(r.needs, key)
	if len(refs) > 0 {
		r.needs[key] = refs
	}
	for _, ref := range refs {
		if r.users[ref] == nil {
			r.users[ref] = map[dataset.Key]bool{}
		}
		r.users[ref][key] = true
	}
}

func (r *secretReader) usersOf(ref fuseconfig.SecretRef) []dataset.Key {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Keys(r.users[ref]))
}
