package health_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/client"
	"github.com/sluice/sluice/domain/health"
	"github.com/sluice/sluice/domain/mount"
)

var epoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func live(id int, path string) health.Mount {
	return health.Mount{Entry: mount.Entry{ID: id, Type: "fuse.s3fs", Source: "s3fs"}, Path: path, Answer: health.Answer{Asked: epoch}}
}

func dead(id int, path string) health.Mount {
	m := live(id, path)
	m.Disconnected = true
	return m
}

func silent(path string, silence time.Duration) health.Mount {
	m := live(1, path)
	m.Silence = silence
	return m
}

// node is a tracker of a self-mounting image that has a reader and one mount, "a".
type node struct {
	*health.Tracker
	mount.Assignment
	seen health.Observation
	now  time.Time
}

func newNode(last mount.Report) *node {
	return &node{
		Tracker: health.NewTracker(30*time.Second, last), now: epoch,
		Assignment: mount.Assignment{
			ConfigRevision: "c1", Mounts: []mount.Declared{{Name: "a", Path: "/a"}}, Pod: mount.FusePod{UID: "p1", FileSystemType: "s3fs"},
		},
		seen: health.Observation{RootExists: true, Viewed: true, Delivered: "c1"},
	}
}

func serving(mounts ...health.Mount) *node {
	n := newNode(mount.Report{})
	n.see(0, mounts...)
	return n
}

func (n *node) see(after time.Duration, mounts ...health.Mount) health.Verdict {
	n.now, n.seen.Mounts = n.now.Add(after), mounts
	return n.Judge(n.Assignment, n.seen, n.now)
}

// acts reports whether the container is restarted or its pod replaced within 45 s of unchanged mounts.
func (n *node) acts(mounts ...health.Mount) (acted bool, last health.Verdict) {
	for range 45 {
		last = n.see(time.Second, mounts...)
		acted = acted || last.Restart || last.Report.ReplacePod
	}
	return acted, last
}

func TestClientThatNeverServedIsLeftToKubelet(t *testing.T) {
	acted, v := newNode(mount.Report{}).acts()
	assert.False(t, acted)
	assert.Equal(t, mount.Starting, v.Report.State)
}

func TestFirstCrashRestartsTheContainerAndIsRecorded(t *testing.T) {
	n := serving(live(1, "/"))
	v := n.see(time.Second, dead(1, "/"))
	assert.Equal(t, mount.Dead, v.Report.State)
	assert.True(t, v.Outage)
	assert.False(t, v.Restart, "the container may end by itself")
	require.Equal(t, 300*time.Millisecond, v.Again)
	assert.True(t, n.see(v.Again).Restart)
	assert.False(t, n.see(100*time.Millisecond).Restart, "a second kill could hit the new container")

	v = n.see(600*time.Millisecond, live(2, "/"))
	assert.Equal(t, mount.Serving, v.Report.State)
	assert.Equal(t, []mount.Repair{{Cause: "the client exited", Ended: epoch.Add(2 * time.Second), Outage: time.Second}}, v.Report.Repairs)
	assert.True(t, n.see(time.Second, dead(2, "/")).Report.ReplacePod, "a second restart would wait for kubelet's backoff")
}

func TestTimersAloneEndInANewPodIfNoRestartComes(t *testing.T) {
	n := serving(live(1, "/"))
	v := n.see(0)
	for !v.Report.ReplacePod {
		require.Positive(t, v.Again, "nothing would wake the tracker")
		v = n.see(v.Again)
	}
	assert.Equal(t, 5*time.Second, n.now.Sub(epoch))
}

func TestRestartedContainerGetsTimeToMount(t *testing.T) {
	n := serving(live(1, "/"))
	n.see(0, dead(1, "/"))
	n.Pod.Restarts = 1
	acted, v := n.acts()
	assert.False(t, acted)
	assert.Equal(t, mount.Dead, v.Report.State)
}

func TestImageThatRemountsByItselfIsLeftAlone(t *testing.T) {
	n := serving(live(1, "/a"), live(2, "/b"))
	assert.False(t, n.see(0, dead(1, "/a"), live(2, "/b")).Restart)
	assert.False(t, n.see(time.Second, live(2, "/b")).Restart)
	acted, v := n.acts(live(3, "/a"), live(2, "/b"))
	assert.False(t, acted)
	assert.Len(t, v.Report.Repairs, 1)
}

func TestUnansweredMountDoesNotEndAnOutage(t *testing.T) {
	n := serving(live(1, "/"))
	n.see(0, dead(1, "/"))
	fresh := live(2, "/")
	fresh.Asked = time.Time{}
	assert.True(t, n.see(0, fresh).Outage)
}

func TestDeletedPodIsHeldOnlyWhileItServes(t *testing.T) {
	n := serving(live(1, "/"))
	n.Pod.Stopping, n.Exit = true, mount.ExitHeld
	assert.Equal(t, mount.ExitHeld, n.see(0, live(1, "/")).Exit)
	acted, v := n.acts()
	assert.False(t, acted)
	assert.Equal(t, mount.ExitFree, v.Exit)

	n.Pod.UID, n.Pod.Stopping = "p2", false
	repairs := n.see(0, live(2, "/")).Report.Repairs
	require.Len(t, repairs, 1)
	assert.Equal(t, "the FUSE pod was deleted or evicted", repairs[0].Cause)
}

func TestOutageWhoseReadersLeftIsNoRepair(t *testing.T) {
	n := serving(live(1, "/"))
	n.see(0, dead(1, "/"))
	n.seen.Viewed = false
	v := n.see(0)
	assert.False(t, v.Outage)
	assert.Empty(t, v.Report.Repairs)
}

func TestOnlyTheLatestRepairsAreKept(t *testing.T) {
	n := serving(live(1, "/"))
	var repairs []mount.Repair
	for id := 1; id <= 20; id++ {
		n.see(time.Second, dead(id, "/"))
		repairs = n.see(time.Second, live(id+1, "/")).Report.Repairs
	}
	require.Len(t, repairs, 8)
	assert.Equal(t, n.now, repairs[7].Ended)
}

func TestFrozenClientIsReportedThenKilled(t *testing.T) {
	n := serving(live(1, "/"))
	v := n.see(29*time.Second, silent("/", 29*time.Second))
	assert.Equal(t, mount.Slow, v.Report.State)
	assert.False(t, v.Thaw)
	v = n.see(time.Second, silent("/", 30*time.Second))
	assert.True(t, v.Thaw)
	assert.False(t, v.Restart, "a slow backend looks the same")

	n.Thawed(n.now)
	assert.Empty(t, n.see(0, silent("/", 30*time.Second)).Report.Repairs)
	n.see(0, dead(1, "/"))
	want := mount.Repair{Cause: "the client was frozen, and was killed", Ended: epoch.Add(31 * time.Second), Outage: 31 * time.Second}
	assert.Equal(t, []mount.Repair{want}, n.see(time.Second, live(2, "/")).Report.Repairs)
}

func TestWaitingRequestsAreSlowOnlyIfTheClientIsIdle(t *testing.T) {
	for calls, want := range map[uint64]mount.State{2: mount.Slow, 500: mount.Serving} {
		n := serving(live(1, "/"))
		var v health.Verdict
		for i := range uint64(12) {
			n.seen.Traffic = &health.Traffic{Waiting: true, Calls: i * calls}
			v = n.see(time.Second, live(1, "/"))
		}
		assert.Equal(t, want, v.Report.State, "%d calls a second", calls)
		assert.False(t, v.Restart || v.Report.ReplacePod)
	}
}

func TestAgentRestartsItsOwnClients(t *testing.T) {
	root, n := agentRoot, newNode(mount.Report{})
	n.Pod.Agent = true
	n.seen.Agent = &client.Report{Revision: "c1", Ready: true, Mounts: []client.MountReport{{Name: "a", Path: "/a", State: client.Serving}}}
	assert.Equal(t, mount.Report{PodUID: "p1", State: mount.Serving, Delivered: "c1", Applied: "c1", Alive: true}, n.see(0, root, live(1, "/a")).Report)

	acted, v := n.acts(root, dead(1, "/a"))
	assert.False(t, acted)
	assert.Equal(t, mount.Dead, v.Report.State)
	assert.Equal(t, []mount.Problem{{Name: "a", Path: "/a"}}, v.Report.Problems, "a killed agent's report still says Serving")

	n.Pod.Exited = true
	assert.False(t, n.see(0, root).Report.ReplacePod, "kubelet's first restart is prompt")
	n.Pod.Restarts = 1
	assert.True(t, n.see(0, root).Report.ReplacePod)
}

func TestSelfMountingImageIsJudgedByTheMountTable(t *testing.T) {
	type seen = []health.Mount
	for name, tc := range map[string]struct {
		delivered, applied string
		mounts             seen
		want               []mount.Problem
	}{
		"nothing is applied before delivery": {"c0", "", seen{live(1, "/a")}, nil},
		"a declared mount that is there":     {"c1", "c1", seen{live(1, "/a"), live(2, "/a/nested")}, nil},
		"the root stands for all":            {"c1", "c1", seen{live(1, "/")}, nil},
		"a dead mount is missing":            {"c1", "c1", seen{dead(1, "/a")}, []mount.Problem{{Name: "a", Path: "/a"}}},
		"a removed mount lingers":            {"c1", "c1", seen{live(1, "/a"), live(2, "/b")}, []mount.Problem{{Path: "/b", Outdated: true}}},
	} {
		t.Run(name, func(t *testing.T) {
			n := newNode(mount.Report{})
			n.seen.Delivered = tc.delivered
			report := n.see(0, tc.mounts...).Report
			assert.Equal(t, tc.applied, report.Applied)
			assert.Equal(t, tc.want, report.Problems)
		})
	}
}
