package agent_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/gateway"
	"github.com/sluice/sluice/domain/datapath/relay"
)

// relay plans one mount behind a relay and a gateway, and returns the latest relay.
func (n *node) relay(program, access string) *relayed {
	n.plans <- client.Plan{Mounts: []client.Mount{{
		Path: "/0", Process: client.Process{Args: []string{program}}, Relay: &relay.Spec{},
		Gateway: &gateway.Spec{Keys: gateway.Keys{Access: access}},
	}}}
	synctest.Wait()
	if len(n.relays) == 0 {
		return nil
	}
	return n.relays[len(n.relays)-1]
}

func (n *node) state() string {
	return strings.TrimSpace(string(n.report.Mounts[0].State) + " " + n.report.Mounts[0].Error)
}

func (n *node) killLast() {
	n.processes[len(n.processes)-1].Kill()
	synctest.Wait()
}

func (r *relayed) runs(program string) { _ = r.node.locked(func() { r.program = program }) }

func TestARelayedMountOutlivesItsClients(t *testing.T) {
	supervised(t, func(t *testing.T, n *node, stop func() error) {
		r := n.relay("works", "")
		for range 20 {
			n.killLast()
		}
		assert.Len(t, n.processes, 21)
		assert.Equal(t, map[string]string{"/0": "relay 0"}, n.mounts)
		assert.Equal(t, "Serving", n.state())
		assert.Len(t, n.report.Pauses, 8)
		assert.False(t, r.closed)

		require.NoError(t, stop())
		assert.Equal(t, errStopped, n.processes[20].end())
		assert.True(t, r.drained && r.closed)
	})
}

func TestAPauseLastsUntilAClientServesAgain(t *testing.T) {
	supervised(t, func(t *testing.T, n *node, _ func() error) {
		r := n.relay("works", "")
		r.runs("fails")
		n.killLast()
		n.pass(time.Minute)
		assert.Equal(t, "Failed wrong key", n.state())
		assert.Equal(t, "relay 0", n.mounts["/0"])
		r.runs("works")
		n.pass(4 * time.Second)
		assert.Equal(t, "Serving", n.state())
		require.Len(t, n.report.Pauses, 1)
		assert.InDelta(t, 62, n.report.Pauses[0].Lasted.Seconds(), 2)
	})
}

func TestOnlyThePauseOfAFrozenClientIncludesItsFreeze(t *testing.T) {
	supervised(t, func(t *testing.T, n *node, _ func() error) {
		r := n.relay("works", "")
		n.processes[0].paused <- true
		n.pass(frozenAfter)
		assert.Equal(t, []client.Pause{{Frozen: true, Ended: time.Now().UTC(), Lasted: frozenAfter}}, n.report.Pauses)

		r.runs("hangs")
		n.killLast()
		r.runs("works")
		n.processes[2].paused <- true // before it has served
		n.pass(startTimeout + time.Minute)
		n.killLast()
		require.Len(t, n.report.Pauses, 3)
		assert.Equal(t, client.Pause{Ended: time.Now().UTC()}, n.report.Pauses[2])
	})
}

func TestARelayThatNeverServesIsClosedAndMadeAgain(t *testing.T) {
	supervised(t, func(t *testing.T, n *node, _ func() error) {
		n.relay("no device", "")
		assert.Equal(t, "Failed no /dev/fuse", n.state())
		r := n.relay("fails", "")
		assert.Equal(t, "Failed wrong key", n.state())
		assert.True(t, r.closed)
		n.pass(time.Second)
		assert.Len(t, n.relays, 2)
		assert.Empty(t, n.mounts)
	})
}

func TestAReplacedRelayGetsClientsAndKeysUntilItsLastUserHasGone(t *testing.T) {
	supervised(t, func(t *testing.T, n *node, _ func() error) {
		old := n.relay("old", "k1")
		n.relay("new", "k2")
		assert.True(t, old.detached)
		assert.Equal(t, "k2", old.keys)
		n.processes[0].Kill()
		n.pass(time.Hour)
		require.Equal(t, "old", n.processes[2].program)
		assert.NoError(t, n.processes[2].end())

		close(old.unmounted)
		synctest.Wait()
		assert.Equal(t, errStopped, n.processes[2].end())
		assert.True(t, old.closed)
		assert.Equal(t, map[string]string{"/0": "relay 1"}, n.mounts)
	})
}

func TestNewKeysAreOfferedUntilTheStoreTakesThem(t *testing.T) {
	supervised(t, func(t *testing.T, n *node, _ func() error) {
		r := n.relay("works", "k1")
		n.relay("works", "k1")
		assert.Zero(t, r.rotations)
		_ = n.locked(func() { r.refused = "k2" })
		n.relay("works", "k2")
		n.pass(time.Minute)
		assert.Equal(t, "Outdated the store denies access", n.state())
		assert.Equal(t, "k1", r.keys)

		_ = n.locked(func() { r.refused = "" })
		n.pass(time.Hour)
		assert.Equal(t, "Serving", n.state())
		assert.Equal(t, "k2", r.keys)
		assert.Len(t, n.processes, 1)
	})
}

func TestAnAbortedRelayIsReplacedAndEndsOnceAllIsStored(t *testing.T) {
	for _, left := range []client.Unstored{{}, unsent} {
		supervised(t, func(t *testing.T, n *node, _ func() error) {
			r := n.relay("works", "")
			r.says(client.Status{Unstored: left})
			close(r.unmounted)
			n.pass(time.Minute)
			assert.Equal(t, "relay 1", n.mounts["/0"])
			assert.Equal(t, left, n.report.Unstored)
			assert.Equal(t, !left.Any(), r.closed)
			r.says(client.Status{})
			n.pass(time.Second)
			assert.True(t, r.closed)
		})
	}
}
