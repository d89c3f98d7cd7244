package agent_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/agent"
	"github.com/sluice/sluice/domain/datapath/client"
)

func TestRenewSwapsOnlyClientsThatServeAndOnlyOnce(t *testing.T) {
	w := &world{t: t, live: map[agent.AttemptID]agent.Attempt{}}
	w.plan("/a=1", "/b=1")
	old := w.attempt("/a=1").ID
	w.do(w.Attached(old))

	steps := w.Renew()
	require.Len(t, steps.Start, 1)
	assert.Equal(t, "/a=1", label(steps.Start[0].Mount))
	assert.Empty(t, steps.Release, "the old client serves meanwhile")
	assert.Equal(t, client.Outdated, w.Report().Mounts[0].State)
	assert.Zero(t, w.Renew())

	w.plan("/a=1", "/b=1") // as any new order does
	assert.Equal(t, []agent.AttemptID{old}, w.Attached(steps.Start[0].ID).Release)
	assert.Equal(t, client.Serving, w.Report().Mounts[0].State)
}
