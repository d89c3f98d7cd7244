package health_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/health"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/domain/node/nodemount"
)

var agentRoot = health.Mount{
	Entry: mount.Entry{ID: 9, Type: "tmpfs"}, Path: "/", ProbeResult: health.ProbeResult{Sent: epoch},
}

// relayed is a node whose agent serves the mount "a".
func relayed() (*node, *client.Report) {
	n := newNode(nodemount.Status{})
	n.Pod.Mounter = mountmode.Agent
	n.seen.Agent = &client.Report{
		Revision: "c1", Ready: true, Mounts: []client.MountReport{{Name: "a", Path: "/a", State: client.Serving}},
	}
	n.see(0, agentRoot, live(1, "/a"))
	return n, n.seen.Agent
}

func TestAPauseIsOneRepairEvenAcrossARestartOfThePlugin(t *testing.T) {
	n, agent := relayed()
	exited := client.Pause{Ended: epoch.Add(time.Second), Lasted: time.Second}
	frozen := client.Pause{Frozen: true, Ended: epoch.Add(time.Minute), Lasted: 31 * time.Second}
	agent.Pauses = []client.Pause{exited}
	n.see(time.Second, agentRoot, live(1, "/a"))
	agent.Pauses = []client.Pause{exited, frozen}
	report := n.see(time.Minute, agentRoot, live(1, "/a")).Status
	want := []nodemount.Repair{
		{Cause: health.CauseExited, Ended: exited.Ended, Outage: exited.Lasted, Paused: true},
		{Cause: health.CauseFrozen, Ended: frozen.Ended, Outage: frozen.Lasted, Paused: true},
	}
	assert.Equal(t, want, report.Repairs)
	assert.Contains(t, report.Repairs[0].Impact(), "open files carry on")
	n.Tracker = health.NewTracker(30*time.Second, report)
	assert.Equal(t, want, n.see(time.Second, agentRoot, live(1, "/a")).Status.Repairs)
}

func TestAPauseWithNoReaderIsNoRepair(t *testing.T) {
	n, agent := relayed()
	n.seen.Viewed, agent.Pauses = false, []client.Pause{{Ended: epoch}}
	n.see(time.Second, agentRoot, live(1, "/a"))
	n.seen.Viewed = true
	assert.Empty(t, n.see(time.Second, agentRoot, live(1, "/a")).Status.Repairs)
}

func TestATransferThatMakesProgressIsNotSlow(t *testing.T) {
	for busy, want := range map[bool]nodemount.State{true: nodemount.Serving, false: nodemount.Slow} {
		n, agent := relayed()
		agent.Busy = busy
		assert.Equal(t, want, n.see(20*time.Second, agentRoot, silent("/a", 20*time.Second)).Status.State)
	}
}

func TestAStoresRefusalIsAProblemOfAMountThatServes(t *testing.T) {
	n, agent := relayed()
	agent.Mounts[0].Error = "denied"
	assert.Equal(t, []nodemount.MountProblem{{Name: "a", Path: "/a", Error: "denied"}},
		n.see(time.Second, agentRoot, live(1, "/a")).Status.Problems)
}

func TestUnstoredDataOutlivesItsAgentButWarningsDoNot(t *testing.T) {
	n, agent := relayed()
	agent.Unstored, agent.Warnings = client.Unstored{Files: 1}, []client.Warning{client.DiskFull("/cache")}
	assert.Equal(t, agent.Warnings, n.see(time.Second, agentRoot, live(1, "/a")).Status.Warnings)
	report := n.see(time.Second, agentRoot, dead(1, "/a")).Status
	assert.Equal(t, agent.Unstored, report.Unstored)
	assert.Empty(t, report.Warnings)
}

func TestAnOutageIsAPauseOnlyIfTheSameMountServesAgain(t *testing.T) {
	paused := dead(1, "/a")
	paused.Paused = true
	for name, tc := range map[string]struct {
		then []health.Mount
		want bool
	}{
		"resumed":            {[]health.Mount{live(1, "/a")}, true},
		"replaced":           {[]health.Mount{live(2, "/a")}, false},
		"resumed after long": {[]health.Mount{dead(1, "/a"), live(1, "/a")}, false},
	} {
		n, _ := relayed()
		status := n.see(time.Second, agentRoot, paused).Status
		assert.Equal(t, nodemount.Dead, status.State, name)
		for _, m := range tc.then {
			status = n.see(time.Second, agentRoot, m).Status
		}
		if assert.Len(t, status.Repairs, 1, name) {
			assert.Equal(t, tc.want, status.Repairs[0].Paused, name)
		}
	}
}

func TestWritersAreToldOfOnlyOnRequest(t *testing.T) {
	n, agent := relayed()
	agent.Writing = true
	for _, n.Replacing = range []bool{false, true} {
		assert.Equal(t, n.Replacing, n.see(time.Second, agentRoot, live(1, "/a")).Status.Writing)
	}
}
