package node

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/ports"
)

// ledgerCache is the ledger in memory, with a lock for each target so that repair never races with unpublish.
type ledgerCache struct {
	ledger ports.Ledger

	mu           sync.Mutex
	publications map[string]mount.Publication
	origins      mount.Origins
	unsaved      bool
	locks        map[string]chan struct{} // closed on unlock
	causes       map[string]string        // what each target's last failed publish said
}

func openLedgerCache(ledger ports.Ledger) (*ledgerCache, error) {
	publications, origins, err := ledger.Load()
	b := &ledgerCache{ledger: ledger, publications: map[string]mount.Publication{}, origins: origins, locks: map[string]chan struct{}{}, causes: map[string]string{}}
	for _, p := range publications {
		b.publications[p.Target] = p
	}
	return b, err
}

// locked runs use while nobody else works on the target.
func (b *ledgerCache) locked(ctx context.Context, target string, use func() error) error {
	for {
		b.mu.Lock()
		held, busy := b.locks[target]
		if !busy {
			break
		}
		b.mu.Unlock()
		select {
		case <-held:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	done := make(chan struct{})
	b.locks[target] = done
	b.mu.Unlock()
	defer func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		delete(b.locks, target)
		close(done)
	}()
	return use()
}

func (b *ledgerCache) get(target string) (mount.Publication, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	p, ok := b.publications[target]
	return p, ok
}

func (b *ledgerCache) ofDataset(dir dataset.Dir) []mount.Publication {
	b.mu.Lock()
	defer b.mu.Unlock()
	var found []mount.Publication
	for _, p := range b.publications {
		if p.Dir == dir {
			found = append(found, p)
		}
	}
	slices.SortFunc(found, func(a, b mount.Publication) int { return cmp.Compare(a.Target, b.Target) })
	return found
}

func (b *ledgerCache) add(p mount.Publication) error {
	if err := b.ledger.Save(p); err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.publications[p.Target] = p
	return nil
}

func (b *ledgerCache) erase(target string) error {
	b.mu.Lock()
	delete(b.publications, target)
	b.mu.Unlock()
	return b.ledger.Erase(target)
}

func (b *ledgerCache) setCause(target, cause string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if delete(b.causes, target); cause != "" {
		b.causes[target] = cause
	}
}

func (b *ledgerCache) cause(target string) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.causes[target]
}

// addOrigins returns the origins even if it cannot store them: repair should go on when the disk is full.
func (b *ledgerCache) addOrigins(key dataset.Key, root mount.Subtree, m mountmode.Mounter) (mount.Origins, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	var changed bool
	if b.origins, changed = b.origins.Add(key, root, m); !changed && !b.unsaved {
		return b.origins, nil
	}
	err := b.ledger.SaveOrigins(b.origins)
	b.unsaved = err != nil
	return b.origins, err
}

func (b *ledgerCache) removeOrigins(key dataset.Key) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	kept := b.origins.Remove(key)
	if len(kept) == len(b.origins) {
		return nil
	}
	b.origins = kept
	return b.ledger.SaveOrigins(kept)
}
