package agent_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/app/agent"
	rules "github.com/sluice/sluice/domain/datapath/agent"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/gateway"
	"github.com/sluice/sluice/domain/datapath/relay"
)

type awaited struct{}

func (awaited) Awaited() bool { return true }

func TestAnAgentServesOnUntilItsMountsCanBeLeft(t *testing.T) {
	configured(
		t,
		func(s *agent.Supervisor) { s.Successor = awaited{} },
		func(t *testing.T, n *node, stop func() error) {
			r, stopped := n.relay("works", ""), make(chan error, 1)
			assert.True(t, n.report.Resumable)
			r.status.Store(&client.Status{Writing: true})
			go func() { stopped <- stop() }()
			n.pass(time.Minute)
			assert.Equal(t, "Serving", n.state())
			assert.False(t, r.holding)

			r.status.Store(&client.Status{})
			require.NoError(t, <-stopped)
			assert.True(t, r.holding && r.left)
			assert.Equal(t, "relay 0", n.mounts["/0"])
		},
	)
}

func TestAMountWithNoRelayIsNotResumable(t *testing.T) {
	configured(t, func(s *agent.Supervisor) { s.Successor = awaited{} }, func(t *testing.T, n *node, _ func() error) {
		n.plan("works")
		assert.False(t, n.report.Resumable)
	})
}

func TestAnInheritedMountGetsTodaysKeysAndIsSwappedOnlyIfItDiffers(t *testing.T) {
	for program, relays := range map[string]int{"works": 1, "worked": 2} {
		inherit := func(s *agent.Supervisor) {
			s.Connections = []rules.Connection{{ID: "c1", Attached: true, Mount: client.Mount{
				Path: "/0", Process: client.Process{Args: []string{program}}, Relay: &relay.Spec{},
				Gateway: &gateway.Spec{Keys: gateway.Keys{Access: "revoked"}},
			}}}
		}
		configured(t, inherit, func(t *testing.T, n *node, _ func() error) {
			n.relay("works", "new")
			assert.Equal(t, "Serving", n.state())
			require.Len(t, n.relays, relays)
			for _, r := range n.relays {
				assert.Equal(t, "new", r.keys)
				assert.Equal(t, r.connection == "c1" && relays == 2, r.detached)
			}
		})
	}
}

func TestACanaryEndsWithItsClientsOutcome(t *testing.T) {
	for program, want := range map[string]error{"works": nil, "fails": agent.ErrCanaryFailed} {
		configured(t, func(s *agent.Supervisor) { s.Canary = true }, func(t *testing.T, n *node, stop func() error) {
			n.plan("works", program)
			assert.Error(t, n.processes[0].end(), "it has ended by itself")
			assert.ErrorIs(t, stop(), want)
		})
	}
}
