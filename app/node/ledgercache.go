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
	c := &ledgerCache{
		ledger: ledger, publications: map[string]mount.Publication{}, origins: origins,
		locks: map[string]chan struct{}{}, causes: map[string]string{},
	}
	for _, p := range publications {
		c.publications[p.Target] = p
	}
	return c, err
}

// locked runs use while nobody else works on the target.
func (c *ledgerCache) locked(ctx context.Context, target string, use func() error) error {
	for {
		c.mu.Lock()
		held, busy := c.locks[target]
		if !busy {
			break
		}
		c.mu.Unlock()
		select {
		case <-held:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	done := make(chan struct{})
	c.locks[target] = done
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.locks, target)
		close(done)
	}()
	return use()
}

func (c *ledgerCache) get(target string) (mount.Publication, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	p, ok := c.publications[target]
	return p, ok
}

func (c *ledgerCache) ofDataset(dir dataset.Dir) []mount.Publication {
	c.mu.Lock()
	defer c.mu.Unlock()
	var found []mount.Publication
	for _, p := range c.publications {
		if p.Dir == dir {
			found = append(found, p)
		}
	}
	slices.SortFunc(found, func(x, y mount.Publication) int { return cmp.Compare(x.Target, y.Target) })
	return found
}

func (c *ledgerCache) add(p mount.Publication) error {
	if err := c.ledger.Save(p); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.publications[p.Target] = p
	return nil
}

func (c *ledgerCache) erase(target string) error {
	c.mu.Lock()
	delete(c.publications, target)
	c.mu.Unlock()
	return c.ledger.Erase(target)
}

func (c *ledgerCache) setCause(target, cause string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.causes, target)
	if cause != "" {
		c.causes[target] = cause
	}
}

func (c *ledgerCache) cause(target string) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.causes[target]
}

// addOrigins returns the origins even if it cannot store them: repair should go on when the disk is full.
func (c *ledgerCache) addOrigins(key dataset.Key, root mount.Subtree, m mountmode.Mounter) (mount.Origins, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var changed bool
	c.origins, changed = c.origins.Add(key, root, m)
	if !changed && !c.unsaved {
		return c.origins, nil
	}
	err := c.ledger.SaveOrigins(c.origins)
	c.unsaved = err != nil
	return c.origins, err
}

func (c *ledgerCache) removeOrigins(key dataset.Key) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	kept := c.origins.Remove(key)
	if len(kept) == len(c.origins) {
		return nil
	}
	c.origins = kept
	return c.ledger.SaveOrigins(kept)
}
