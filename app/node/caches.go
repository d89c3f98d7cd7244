package node

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sluice/sluice/domain/cache"
	"github.com/sluice/sluice/domain/client"
	"github.com/sluice/sluice/domain/mount"
	"github.com/sluice/sluice/domain/warm"
)

// workerRetry paces the look for a worker's directory, which kubelet makes with no event that we could watch for.
const workerRetry = 250 * time.Millisecond

// addCaches adds to the report what the node's agents say of their caches. Fuse is the FUSE pod's agent, or nil.
func (t *tender) addCaches(ctx context.Context, a mount.Assignment, fuse *client.Report, report *mount.Report) error {
	t.mu.Lock()
	dirs := t.cacheDirs
	t.mu.Unlock()
	if fuse != nil && report.Alive {
		report.Cache, dirs = fuse.Figures(), mount.WithCacheDirs(dirs, *fuse)
	}
	agents, err := t.Agents.Workers(ctx, t.home, a.Workers, t.wake)
	if fuse != nil {
		err = errors.Join(err, t.exchangeOrders(ctx, a, "", *fuse, report))
	}
	for _, uid := range a.Workers {
		if agent, found := agents[uid]; !found {
			t.runAgain(workerRetry)
		} else if agent != nil {
			report.Workers, dirs = append(report.Workers, mount.ReportOfWorker(uid, *agent)), mount.WithCacheDirs(dirs, *agent)
			err = errors.Join(err, t.exchangeOrders(ctx, a, uid, *agent, report))
		}
	}
	if a.Purge && !report.Unstored.Any() {
		dirs = t.purge(ctx, dirs, a.Discard)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cacheDirs, report.CacheDirs = dirs, dirs
	report.Cache = report.AtRest(t.lastFigures)
	t.lastFigures = report.Cache
	return err
}

// exchangeOrders gives an agent its orders, and notes its progress. An empty UID stands for the FUSE pod.
func (t *tender) exchangeOrders(ctx context.Context, a mount.Assignment, workerUID string, agent client.Report, report *mount.Report) error {
	var orders []warm.Order
	for _, order := range a.Orders {
		if order.Pod == cmp.Or(workerUID, a.Pod.UID) {
			orders = append(orders, order)
		}
	}
	report.Loads = append(report.Loads, agent.Loads...)
	return t.Agents.Order(ctx, t.home, workerUID, orders)
}

// purge returns what is left to do. A cache that cannot be removed costs only space, so it does not hold up a deletion.
func (t *tender) purge(ctx context.Context, dirs []cache.Dir, discard bool) []cache.Dir {
	shared, known := t.usedByOthers()
	if !known {
		return dirs
	}
	for _, dir := range dirs {
		if slices.Contains(shared, dir) {
			continue
		}
		if err := t.Caches.Purge(ctx, dir, discard); ctx.Err() != nil {
			return dirs
		} else if err != nil {
			t.log.Warn("cannot remove a cache: delete it by hand", "dataset", t.home.Dataset.String(), "root", dir.Root, "name", dir.Name, "error", err.Error())
		}
	}
	return nil
}

// usedByOthers returns the caches of the datasets that stay, once all records are known.
func (t *tender) usedByOthers() (dirs []cache.Dir, known bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, other := range t.tenders {
		if other.assignment != nil && !other.assignment.Purge {
			dirs = append(dirs, other.cacheDirs...)
		}
	}
	return dirs, t.swept
}
