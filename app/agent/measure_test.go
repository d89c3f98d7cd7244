package agent_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
)

func TestStatsFollowTheClientThatServes(t *testing.T) {
	supervised(t, func(t *testing.T, n *node, _ func() error) {
		n.plans <- client.Plan{Mounts: []client.Mount{
			{Path: "/0", Process: client.Process{Args: []string{"works"}, Cache: &cache.Spec{}}},
		}}
		synctest.Wait()
		shown := func(sample int64) int64 {
			n.processes[0].cached.Store(sample)
			n.pass(5 * time.Second)
			return n.report.Stats().Cached
		}
		assert.Equal(t, []int64{9, 9, 2, 7}, []int64{shown(9), shown(1), shown(2), shown(7)})

		n.processes[0].Kill()
		synctest.Wait()
		assert.Equal(t, &cache.Stats{}, n.report.Stats())
		n.plan("uncached")
		assert.Nil(t, n.report.Stats())
	})
}
