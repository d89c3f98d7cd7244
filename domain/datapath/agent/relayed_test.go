package agent_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/agent"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/gateway"
)

func withKeys(access string) client.Plan {
	return client.Plan{Mounts: []client.Mount{{Path: "/a", Gateway: &gateway.Spec{Keys: gateway.Keys{Access: access}}}}}
}

// relayedMount returns a supervision whose one mount serves with the keys "old", and a way to read its state.
func relayedMount() (*agent.Supervision, agent.AttemptID, func() string) {
	s := &agent.Supervision{}
	id := s.Apply(withKeys("old")).Start[0].ID
	s.Attached(id)
	return s, id, func() string { m := s.Report().Mounts[0]; return strings.TrimSpace(string(m.State) + " " + m.Error) }
}

func TestAPausedMountKeepsItsAttemptAndSaysWhyItWaits(t *testing.T) {
	s, id, state := relayedMount()
	assert.Zero(t, s.Paused(id, ""))
	assert.Equal(t, "Starting", state())
	s.Overdue(id, "slow")
	assert.Equal(t, "Failed slow", state())
	s.StoreFailed(id, "denied")
	assert.Equal(t, "Failed denied", state(), "the store's word is the cause")
	assert.Equal(t, []string{"/a"}, s.Paths())
	assert.Zero(t, s.Resumed(id))
	assert.Equal(t, "Serving denied", state())
	s.StoreFailed(id, "")
	assert.Equal(t, "Serving", state())
}

func TestAMountIsOutdatedUntilItsGatewayHasTheLatestKeys(t *testing.T) {
	s, id, state := relayedMount()
	assert.Zero(t, s.Apply(withKeys("bad")))
	s.Rotated(id, gateway.Keys{Access: "bad"}, "denied")
	assert.Equal(t, "Outdated denied", state())
	s.Apply(withKeys("new"))
	s.Rotated(id, gateway.Keys{Access: "bad"}, "denied")
	assert.Equal(t, "Outdated", state(), "that failure is not of these keys")
	s.Rotated(id, gateway.Keys{Access: "new"}, "")
	assert.Equal(t, "Serving", state())
}

func TestAMountThatHasNotServedStartsAfreshWithNewKeys(t *testing.T) {
	var s agent.Supervision
	first := s.Apply(withKeys("old")).Start[0].ID
	steps := s.Apply(withKeys("new"))
	assert.Equal(t, []agent.AttemptID{first}, steps.Release)
	require.Len(t, steps.Start, 1)
	assert.Equal(t, "new", steps.Start[0].Mount.Keys().Access)
}

func TestReadersWaitAtMostFourSecondsForTheNextTry(t *testing.T) {
	assert.Equal(t, []time.Duration{0, agent.Backoff(1), 4 * time.Second}, []time.Duration{
		agent.BackoffUnderReaders(0), agent.BackoffUnderReaders(1), agent.BackoffUnderReaders(99),
	})
}
