package reconcile_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/reconcile"
)

func TestPaceGrowsWithTheNodesUpToASecond(t *testing.T) {
	for nodes, want := range map[int]time.Duration{
		0: 0, 19: 0, 20: 20 * time.Millisecond, 1000: time.Second, 5000: time.Second,
	} {
		assert.Equal(t, want, reconcile.Pace(nodes), "%d nodes", nodes)
	}
}
