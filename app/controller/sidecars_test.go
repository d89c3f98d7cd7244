package controller_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate"
)

func withSidecar(t *testing.T) *cluster {
	c := declared()
	c.settle(t)
	c.sidecars = []podstate.Sidecar{
		{
			Name: "job", Revision: "v1", Secrets: []string{"creds"},
			Refresh: fuseconfig.Refresh{Revision: c.config().Revision}, Scheduled: true,
		},
	}
	require.Empty(t, c.settle(t))
	return c
}

func TestSidecarIsRefreshedAFewTimesBeforeAKeyCountsAsSent(t *testing.T) {
	c := withSidecar(t)
	c.rotate("2")
	for range 4 {
		assert.Equal(t, "1", c.status.SecretVersions["creds"])
		again, err := c.sync()
		require.NoError(t, err)
		require.Contains(t, c.writes, "refresh job")
		c.now = c.now.Add(again)
	}
	assert.Empty(t, c.settle(t))
	assert.EqualValues(t, "SentToSidecars", c.condition("MountsSynced").Reason)
}

func TestDeletionWaitsForSidecarsEvenIfTheCacheMissesThem(t *testing.T) {
	c := withSidecar(t)
	c.declared.Dataset = dataset.Terminating
	assert.Empty(t, c.settle(t))
	assert.Contains(t, c.condition("Ready").Message, "lab/job")

	c.sidecars, c.fail = nil, map[string]error{"confirm no sidecar": fault.ErrStale}
	again, err := c.sync()
	require.NoError(t, err)
	assert.Equal(t, time.Second, again)
	assert.Subset(t, []string{"report"}, c.writes)
}
