package node_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/app/node"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/mount"
)

func TestPublishReturnsOnTheMountEvent(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.files.RootExists = true
		done := make(chan error, 1)
		go func() { done <- r.service.Publish(t.Context(), r.request) }()
		wait(time.Second)
		r.setNodeMount()
		wait(5 * time.Second)
		require.Empty(t, done, "a bare directory is never published")
		r.serve("/", first)
		require.Len(t, done, 1, "no time has to pass")
		assert.NoError(t, <-done)
		assert.Equal(t, []int{first}, r.devices("", target))
	})
}

func TestPublishGivesTheRealCause(t *testing.T) {
	for name, tc := range map[string]struct {
		arrange func(*rig)
		says    string
		after   time.Duration
	}{
		"no NodeMount": {func(*rig) {}, "the controller has not started it here", 20 * time.Second},
		"nothing is mounted": {
			(*rig).setNodeMount, `not mounted anything of type "s3fs" (see kubectl describe pod -n lab photos-fuse-`,
			20 * time.Second,
		},
		"a release": {
			func(r *rig) { r.nodeMount.Released = true; r.setNodeMount() }, "being cleaned up", 20 * time.Second,
		},
		"an obstacle": {
			func(r *rig) { r.nodeMount.Obstacle = "cannot pull"; r.setNodeMount() }, "on node n1: cannot pull",
			500 * time.Millisecond,
		},
		"the wrong type": {
			func(r *rig) { r.nodeMount.Pod.FileSystemType = "nfs"; r.setNodeMount(); r.serve("/", first) },
			"correct the profile", 500 * time.Millisecond,
		},
		"no agent can run": {func(r *rig) {
			r.settings.AgentProblem, r.nodeMount.Pod.Mounter = "the mount root is noexec", mountmode.Agent
			r.restart()
			r.setNodeMount()
		}, "noexec", 500 * time.Millisecond},
		"a client that has just died": {func(r *rig) {
			r.setNodeMount()
			r.serve("/", first)
			r.with(func() { r.dead[mount.Device{Minor: first}] = true })
			wait(time.Millisecond)
		}, "does not serve", 20 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(t *testing.T, r *rig) {
				tc.arrange(r)
				start := time.Now()
				err := r.publish()
				require.ErrorContains(t, err, tc.says)
				assert.Equal(t, fault.KindWaiting, fault.From(err).Kind)
				assert.Equal(t, tc.after, time.Since(start))
				assert.Empty(t, r.at("", target))
			})
		})
	}
}

func TestPublishNamesAnErrorThatKeepsThePluginFromLooking(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.failing("read dir", errBroken)
		r.setNodeMount()
		assert.ErrorContains(t, r.publish(), "input/output error")
	})
}

func TestCauseThatWasToldIsWaitedOut(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.nodeMount.Obstacle = "cannot pull"
		r.setNodeMount()
		require.Error(t, r.publish())
		done := make(chan error, 1)
		go func() { done <- r.service.Publish(t.Context(), r.request) }()
		wait(10 * time.Second)
		r.serve("/", first)
		assert.NoError(t, <-done)
	})
}

func TestPublishEndsWithItsCaller(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		start := time.Now()
		assert.Error(t, r.service.Publish(ctx, r.request))
		assert.Equal(t, time.Second, time.Since(start))
	})
}

func TestReadOnlyIsEnforcedByTheMount(t *testing.T) {
	for name, tc := range map[string]struct {
		arrange               func(*rig)
		view, wholeFileSystem bool
	}{
		"a writable dataset":         {func(*rig) {}, false, false},
		"the request's flag":         {func(r *rig) { r.request.ReadOnly = true }, true, false},
		"every use is read-only":     {func(r *rig) { r.uses = []mount.Use{{ReadOnly: true}} }, true, false},
		"the dataset's access modes": {func(r *rig) { r.nodeMount.ReadOnly = true }, true, true},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(t *testing.T, r *rig) {
				tc.arrange(r)
				r.reading("/")
				r.serve("/later", second)
				assert.Equal(t, tc.view, r.at("", target)[0].ReadOnly)
				assert.Equal(t, tc.view, r.at("", target+"/later")[0].ReadOnly)
				assert.Equal(t, tc.view, r.at("u1", "/data/later")[0].ReadOnly)
				assert.Equal(t, tc.wholeFileSystem, r.at("", root+"/later")[0].FileSystemReadOnly)
			})
		})
	}
}

func TestSymlinkPointsAtAReadOnlyView(t *testing.T) {
	for name, choose := range map[string]func(*rig){
		"chosen by the chart":      func(r *rig) { r.settings.Method = "symlink"; r.restart() },
		"chosen by the runtime":    func(r *rig) { r.nodeMount.Method = "symlink" },
		"chosen by the attributes": func(r *rig) { r.request.Volume.Method, r.request.Volume.Own = "symlink", false },
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(t *testing.T, r *rig) {
				choose(r)
				r.request.ReadOnly = true
				r.reading("/")
				assert.Empty(t, r.at("", target))
				view := r.at("", r.links[target])
				require.Len(t, view, 1)
				assert.True(t, view[0].ReadOnly)
			})
		})
	}
}

func TestSkippingWithNoMountsPublishesAReadOnlyRootAtOnce(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.nodeMount.SkipCheck = true
		r.setNodeMount()
		require.ErrorContains(t, r.publish(), "has not created the dataset's root")
		r.nodeMount.Mounts = nil
		r.setNodeMount()
		require.NoError(t, r.publish())
		assert.Equal(t, []int{bare}, r.devices("", target))
		assert.True(t, r.at("", target)[0].ReadOnly, "a write must not land on the node's disk")
	})
}

func TestRepeatedPublishChangesNothingAndOtherSettingsConflict(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.reading("/")
		r.restart()
		require.NoError(t, r.publish())
		r.request.ReadOnly = true
		assert.Equal(t, node.ReasonConflict, fault.From(r.publish()).Reason)
		assert.Equal(t, 1, r.count("mount "+target))
	})
}

func TestPublishAfterARebootMountsAgain(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.reading("/")
		r.stop()
		r.tables = map[string]mount.Table{"": {disk}}
		r.restart()
		r.setNodeMount()
		r.serve("/", second)
		require.NoError(t, r.publish())
		assert.Equal(t, []int{second}, r.devices("", target))
	})
}

func TestFailedPublishLeavesNothing(t *testing.T) {
	for _, call := range []string{"ask for pod", "read table", "save", "prepare", "mount " + target} {
		t.Run(call, func(t *testing.T) {
			run(t, func(t *testing.T, r *rig) {
				r.setNodeMount()
				r.serve("/", first)
				r.failing(call, errBroken)
				assert.ErrorContains(t, r.publish(), "input/output error")
				assert.Empty(t, r.at("", target))
				assert.Empty(t, r.saved)
			})
		})
	}
}

func TestUnpublishCanBeRepeatedAndForgetsOnlyWhatIsGone(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.reading("/")
		r.crash(first)
		r.failing("clear", errBroken)
		require.ErrorIs(t, r.service.Unpublish(t.Context(), target), errBroken)
		assert.Len(t, r.saved, 1)
		r.failing("clear", nil)
		for range 2 {
			require.NoError(t, r.service.Unpublish(t.Context(), target))
		}
		r.serve("/", second)
		assert.Empty(t, r.at("", target))
		assert.Empty(t, r.saved)
	})
}

func TestUnpublishWaitsForARepairOfItsOwnTargetOnly(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.reading("/")
		r.crash(first)
		gate := make(chan struct{})
		r.with(func() { r.hold = map[string]chan struct{}{target: gate} })
		r.serve("/", second)

		assert.NoError(t, r.service.Unpublish(t.Context(), "/another"))
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		assert.ErrorIs(t, r.service.Unpublish(ctx, target), context.DeadlineExceeded)

		time.AfterFunc(time.Second, func() { close(gate) })
		assert.NoError(t, r.service.Unpublish(t.Context(), target))
		synctest.Wait()
		assert.Empty(t, r.at("", target))
	})
}
