package podstate_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate"
)

func refreshed(revision, delivered string) trait {
	return func(s *podstate.NodeState) {
		s.Pod.Refresh = fuseconfig.Refresh{Revision: revision, Attempt: 1, At: now.Add(-time.Minute)}
		s.NodeMount.Status.Delivered = delivered
	}
}

func TestRefreshesBackOffAndEnd(t *testing.T) {
	s := nodeState(refreshed("c1", "c1"))
	var times []int64
	for at := now; len(times) < 20; {
		refresh, wait := podstate.NextRefresh("c2", s, at)
		if refresh != nil {
			s.Pod.Refresh, times = fuseconfig.ParseRefresh(refresh.String()), append(times, at.Sub(now).Milliseconds())
			early, _ := podstate.NextRefresh("c2", s, at)
			require.Nil(t, early, "the pass that the refresh itself causes must not refresh again")
		}
		if wait == 0 {
			break
		}
		at = at.Add(wait)
	}
	assert.Equal(t, []int64{0, 250, 750, 1750, 3750, 7750, 15750}, times)
}

func TestNoRefresh(t *testing.T) {
	for name, s := range map[string]podstate.NodeState{
		"once the node confirms":   nodeState(refreshed("c2", "c2")),
		"before the volume exists": nodeState(refreshed("c2", "")),
		"for a pod that is going":  nodeState(refreshed("c1", "c1"), deleted(0)),
		"without a pod":            nodeState(noPod),
	} {
		t.Run(name, func(t *testing.T) {
			refresh, wait := podstate.NextRefresh("c2", s, now)
			assert.Nil(t, refresh)
			assert.Zero(t, wait)
		})
	}
}

func TestGarbledRefreshMatchesNoRevision(t *testing.T) {
	for _, text := range []string{"", "c1", "c1 x 0", "c1 -1 0"} {
		assert.Zero(t, fuseconfig.ParseRefresh(text), text)
	}
}
