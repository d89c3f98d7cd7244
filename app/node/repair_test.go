package node_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/domain/node/nodemount"
)

func TestCrashIsRepairedHoweverLateTheNewMountComes(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.reading("/")
		r.crash(first)
		assert.Equal(t, nodemount.Dead, r.report().State)
		assert.Empty(t, r.at("", root), "many images cannot start over a stale mount")
		wait(time.Minute)
		assert.Equal(t, 1, r.count("kill"))
		assert.True(t, r.report().ReplacePod)
		assert.Equal(t, []int{first}, r.devices("u1", "/data"), "an error is safer than an empty directory")

		r.serve("/", second)
		assert.Equal(t, []int{second}, r.devices("", target))
		assert.Equal(t, []int{second}, r.devices("u1", "/data"))
		assert.Equal(t, nodemount.Serving, r.report().State)
		require.Len(t, r.report().Repairs, 1)
		assert.Equal(t, time.Minute, r.report().Repairs[0].Outage)
	})
}

func TestNewPluginFinishesTheRepair(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.reading("/")
		r.crash(first)
		last := r.report()
		r.restart()
		r.service.SetNodeMount(r.nodeMount, last)
		wait(3 * time.Second)
		assert.Equal(t, 1, r.count("kill"))
		r.serve("/", second)
		assert.Equal(t, []int{second}, r.devices("u1", "/data"))
	})
}

func TestContainerThatWasStartingDuringARepairIsCaught(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.reading("/")
		var stale mount.Table
		r.with(func() { stale, r.tables["u1"] = r.tables["u1"], nil })
		r.crash(first)
		r.serve("/", second)
		wait(2 * time.Second)
		r.with(func() { r.tables["u1"] = stale })
		wait(time.Second)
		assert.Equal(t, []int{second}, r.devices("u1", "/data"))
	})
}

func TestFailedRepairIsRetried(t *testing.T) {
	for _, call := range []string{"mount /data", "mount " + target, "read table"} {
		t.Run(call, func(t *testing.T) {
			run(t, func(t *testing.T, r *rig) {
				r.reading("/")
				r.crash(first)
				r.failing(call, errBroken)
				r.serve("/", second)
				wait(time.Minute)
				r.failing(call, nil)
				wait(11 * time.Second)
				assert.Equal(t, []int{second}, r.devices("", target))
				assert.Equal(t, []int{second}, r.devices("u1", "/data"))
			})
		})
	}
}

func TestFullDiskHoldsUpNoRepair(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.reading("/")
		r.failing("save origins", errBroken)
		r.crash(first)
		r.serve("/", second)
		assert.Equal(t, []int{second}, r.devices("u1", "/data"))

		r.failing("save origins", nil)
		wait(time.Minute)
		r.restart()
		r.crash(second)
		r.with(func() { r.detach("", func(e mount.Entry) bool { return e.Point == root }) })
		r.setNodeMount()
		r.serve("/", third)
		assert.Equal(t, []int{third}, r.devices("u1", "/data"), "a later plugin must still know the container's mount")
	})
}

func TestKubeletsSubPathBindIsRepaired(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		const bind = "/kubelet/pods/u1/volume-subpaths/lab.photos/app/0"
		r.reading("/")
		e := r.at("", target)[0]
		e.Point, e.Root = bind, "/dir"
		r.with(func() { r.attach("", e) })
		r.crash(first)
		r.serve("/", second)
		assert.Equal(t, []int{second}, r.devices("", bind))
		assert.Equal(t, "/dir", r.at("", bind)[0].Root)
	})
}

func TestWithoutEnteringContainersSwapsStackButDoNotPileUp(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.blind = true
		r.restart()
		r.reading("/")
		for device := first; device < 5; device++ {
			r.crash(device)
			wait(250 * time.Millisecond)
			r.serve("/", device+1)
		}
		assert.Equal(t, []int{first, 5}, r.devices("", target))
		assert.Equal(t, []int{first}, r.devices("u1", "/data"))
	})
}

func TestFrozenClientIsKilledAfterTheStatedTime(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.reading("/")
		r.with(func() { r.frozen[mount.Device{Minor: first}] = time.Now() })
		wait(29 * time.Second)
		assert.Equal(t, nodemount.Slow, r.report().State)
		wait(2 * time.Second)
		assert.Equal(t, nodemount.Dead, r.report().State)
		r.serve("/", second)
		require.Len(t, r.report().Repairs, 1)
		assert.Contains(t, r.report().Repairs[0].Cause, "frozen")
	})
}

func TestAgentsDeadMountIsLeftToTheAgent(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.nodeMount.Pod.Mounter = mountmode.Agent
		r.files.Agent = &client.Report{
			Ready: true, Mounts: []client.MountReport{{Name: "a", Path: "/a", State: client.Serving}},
		}
		r.attach("", mount.Entry{Device: mount.Device{Minor: 99}, Root: "/", Point: root, Type: "tmpfs"})
		r.reading("/a")
		r.crash(first)
		wait(time.Minute)
		assert.Equal(t, []int{first}, r.devices("", root+"/a"))
		assert.Zero(t, r.count("kill"))
		r.serve("/a", second)
		assert.Equal(t, []int{second}, r.devices("u1", "/data/a"))
	})
}

func TestRemovedMountLeavesARunningPodAndRestartsNothing(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.reading("/a")
		r.serve("/b", second)
		r.nodeMount.ConfigRevision, r.nodeMount.Mounts = "c2", []dataset.MountPath{{Name: "b", Path: "/b"}}
		r.setNodeMount()
		r.with(func() { r.detach("", func(e mount.Entry) bool { return e.Point == root+"/a" }) })
		wait(time.Minute)
		assert.Empty(t, r.at("u1", "/data/a"))
		assert.Equal(t, []int{second}, r.devices("u1", "/data/b"))
		assert.Zero(t, r.count("kill"))
	})
}
