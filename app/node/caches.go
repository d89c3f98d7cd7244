package node

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/node/nodemount"
)

// workerRetry paces the look for a worker's directory, which kubelet makes with no event that we could watch for.
const workerRetry = 250 * time.Millisecond

// addCaches adds to the report what the node's agents say of their caches. Fuse is the FUSE pod's agent, or nil.
func (t *datasetLoop) addCaches(ctx context.Context, a nodemount.Spec, fuse *client.Report, report *nodemount.Status) error {
	t.mu.Lock()
	dirs := t.cacheDirs
	t.mu.Unlock()
	if fuse != nil && report.Alive {
		report.Cache, dirs = fuse.Stats(), nodemount.WithCacheDirs(dirs, *fuse)
	}
	agents, err := t.Agents.Workers(ctx, t.dir, a.Workers, t.wake)
	if fuse != nil {
		err = errors.Join(err, t.exchangeOrders(ctx, a, "", *fuse, report))
	}
	for _, uid := range a.Workers {
		if agent, found := agents[uid]; !found {
			t.runAgain(workerRetry)
		} else if agent != nil {
			report.Workers, dirs = append(report.Workers, nodemount.WorkerStatusOf(uid, *agent)), nodemount.WithCacheDirs(dirs, *agent)
			err = errors.Join(err, t.exchangeOrders(ctx, a, uid, *agent, report))
		}
	}
	if slices.ContainsFunc(dirs, a.Purges) && !report.Unstored.Any() {
		dirs = t.purge(ctx, a, dirs)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cacheDirs, report.CacheDirs = dirs, dirs
	report.Cache = report.CacheOrLast(t.lastStats)
	t.lastStats = report.Cache
	return err
}

// exchangeOrders gives an agent its orders, and notes its progress. An empty UID stands for the FUSE pod.
func (t *datasetLoop) exchangeOrders(ctx context.Context, a nodemount.Spec, workerUID string, agent client.Report, report *nodemount.Status) error {
	var orders []warm.Order
	for _, order := range a.Orders {
		if order.Pod == cmp.Or(workerUID, a.Pod.UID) {
			orders = append(orders, order)
		}
	}
	report.Loads = append(report.Loads, agent.Loads...)
	return t.Agents.Order(ctx, t.dir, workerUID, orders)
}

// purge returns the caches that are left. A cache that cannot be removed costs only space, so it does not hold up a deletion.
func (t *datasetLoop) purge(ctx context.Context, a nodemount.Spec, dirs []cache.Dir) (left []cache.Dir) {
	shared, known := t.usedByOthers()
	if !known {
		return dirs
	}
	for _, dir := range dirs {
		if !a.Purges(dir) {
			left = append(left, dir)
		}
		if !a.Purges(dir) || slices.Contains(shared, dir) {
			continue
		}
		if err := t.Caches.Purge(ctx, dir, a.Discard); ctx.Err() != nil {
			return dirs
		} else if err != nil {
			t.log.Warn("cannot remove a cache: delete it by hand", "dataset", t.dir.Dataset.String(), "root", dir.Root, "name", dir.Name, "error", err.Error())
		}
	}
	return left
}

// usedByOthers returns the caches that some dataset keeps, once all records are known.
func (t *datasetLoop) usedByOthers() (dirs []cache.Dir, known bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, other := range t.loops {
		if other.spec != nil {
			dirs = append(dirs, slices.DeleteFunc(slices.Clone(other.cacheDirs), other.spec.Purges)...)
		}
	}
	return dirs, t.swept
}
