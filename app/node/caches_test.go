package node_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/node/nodemount"
)

func cacheDirs(names ...string) (dirs []cache.Dir) {
	for _, name := range names {
		dirs = append(dirs, cache.Dir{Kind: cache.JuiceFS, Root: "/cache", Name: name})
	}
	return dirs
}

func TestAWorkerIsReportedOnceItsAgentSpeaksAndItsCacheIsRemembered(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.nodeMount.Released, r.nodeMount.Workers = true, []string{"w1"}
		r.setNodeMount()
		assert.Empty(t, r.report().Workers)
		usage := client.Usage{Cache: &cache.Stats{Cached: 1}, CacheDirs: cacheDirs("id")}
		r.with(func() {
			r.workers = map[string]*client.Report{
				"w1": {
					Revision: "c1", Ready: true, Mounts: []client.MountReport{{State: client.Serving, Usage: usage}},
				},
			}
		})
		wait(time.Second)
		assert.Equal(t, []nodemount.WorkerStatus{
			{UID: "w1", Applied: "c1", Alive: true, Current: true, Cache: usage.Cache},
		}, r.report().Workers)

		r.nodeMount.Workers = nil
		r.setNodeMount()
		assert.Equal(t, nodemount.Status{State: nodemount.Released, CacheDirs: usage.CacheDirs}, r.report())
		assert.Zero(t, r.count("purge id"))
	})
}

func TestAPurgeAwaitsAllNodeMountsAndSparesWhatOthersUse(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.nodeMount.Released = true
		other := r.nodeMount
		r.nodeMount.Purge, other.Dataset.Name = true, "other"
		r.failing("purge stuck", errBroken)
		r.service.SetNodeMount(r.nodeMount, nodemount.Status{CacheDirs: cacheDirs("stuck", "own", "shared")})
		wait(time.Second)
		assert.Len(t, r.report().CacheDirs, 3)

		r.service.SetNodeMount(other, nodemount.Status{CacheDirs: cacheDirs("shared")})
		require.NoError(t, r.service.RemoveOrphans())
		wait(time.Second)
		assert.Equal(t, []int{1, 0}, []int{r.count("purge own"), r.count("purge shared")})
		assert.Equal(t, nodemount.Status{State: nodemount.Released}, r.report(), "a failure holds up no deletion")
	})
}

func TestAReleaseKeepsWhatIsNotStoredUntilItIsDiscarded(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		left := client.Unstored{Files: 1, Bytes: 8}
		r.with(func() { r.files.Agent = &client.Report{Unstored: left} })
		r.nodeMount.Released, r.nodeMount.Purge = true, true
		r.failing("read dir", errBroken)
		r.service.SetNodeMount(r.nodeMount, nodemount.Status{CacheDirs: cacheDirs("own")})
		require.NoError(t, r.service.RemoveOrphans())
		wait(time.Minute)
		r.failing("read dir", nil)
		wait(time.Minute)
		assert.Equal(t, nodemount.Status{State: nodemount.Released, Unstored: left, CacheDirs: cacheDirs("own")},
			r.report())
		assert.Zero(t, r.count("remove dir")+r.count("purge own"))

		r.nodeMount.Discard = true
		r.setNodeMount()
		assert.Equal(t, nodemount.Status{State: nodemount.Released}, r.report())
		assert.Equal(t, []int{1, 1}, []int{r.count("remove dir"), r.count("discard own")})
	})
}

func TestThePurgeOfARemovedTierHoldsUpNoReader(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		slow, kept := make(chan struct{}), cache.Dir{Kind: cache.JuiceFS, Root: "/new", Name: "kept"}
		r.hold, r.nodeMount.PurgeRoots = map[string]chan struct{}{"old": slow}, []string{"/cache"}
		r.service.SetNodeMount(r.nodeMount, nodemount.Status{CacheDirs: append(cacheDirs("old"), kept)})
		require.NoError(t, r.service.RemoveOrphans())
		r.reading("/a")
		assert.Len(t, r.report().CacheDirs, 2)

		close(slow)
		wait(time.Minute)
		assert.Equal(t, []cache.Dir{kept}, r.report().CacheDirs)
		assert.Equal(t, []int{1, 0}, []int{r.count("purge old"), r.count("purge kept")})
	})
}
