package node_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
	"github.com/sluice/sluice/domain/node/inline"
	"github.com/sluice/sluice/domain/node/nodemount"
)

// publishInline has the target /<pod>/<kind>.
func (r *rig) publishInline(pod string, kind inline.Kind) error {
	defer synctest.Wait()
	return r.service.PublishInline(r.t.Context(), inline.Published{
		Volume: inline.Volume{Kind: kind, Role: inline.FusePod, Dir: mountRoot.Dir("thin", photos), Path: "/ssd"},
		Target: "/" + pod + "/" + string(kind), PodName: "fuse", PodUID: pod,
	})
}

func (r *rig) namePod(uid string) {
	r.nodeMount.Pod = nodemount.FusePod{UID: uid, Mounter: mountmode.Agent}
	r.setNodeMount()
}

func (r *rig) nodeStatus() nodemount.Status {
	status, _ := r.service.Status(r.nodeMount)
	return status
}

func TestAnInlineVolumeWaitsUntilTheControllerNamesItsPod(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.namePod("p1")
		require.ErrorContains(t, r.publishInline("p2", inline.Dataset), "has not named pod fuse")
		assert.Empty(t, r.agents.effects())
		assert.Empty(t, r.agents.saved)

		time.AfterFunc(time.Second, func() {
			r.service.SetNodeMount(nodemount.Spec{Dataset: photos, Engine: "thin", Pod: nodemount.FusePod{UID: "p2"}},
				nodemount.Status{})
		})
		began := time.Now()
		require.NoError(t, r.publishInline("p2", inline.Dataset))
		assert.Equal(t, time.Second, time.Since(began))
		assert.Equal(t, []string{"make /p2/dataset of /runtime-mnt/thin/lab/photos"}, r.agents.effects())
	})
}

func TestOnlyThePresentFusePodChangesTheDataset(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.namePod("p1")
		require.NoError(t, r.publishInline("p1", inline.Agent))
		r.agents.effects()
		calls := r.agents.socket("/p1/agent")
		require.NoError(t, calls.Begin())
		_, _, err := calls.Mount("m", relay.MountOptions{Flags: []string{"suid", "ro"}, Data: []string{"fd=7"}})
		require.NoError(t, err)
		require.NoError(t, calls.Attach("/a", "m"))
		require.NoError(t, calls.Report([]byte("{}"), true))
		assert.Equal(t, []string{
			"unmount /p1/agent/.staging/old", "mount /p1/agent/.staging/m with [ro]",
			"attach /p1/agent/.staging/m at /a", "report {} of lab/photos",
		}, r.agents.effects())

		assert.ErrorContains(t, calls.Attach("/../other", "m"), "not clean")
		assert.ErrorContains(t, calls.Attach("/a", "../../../p2/agent/.staging/m"), "not the name of a mount")
		r.namePod("p2")
		for _, err := range []error{
			calls.Attach("/a", "m"), calls.Retain(nil), calls.CloseRoot(), calls.Report(nil, false),
		} {
			assert.ErrorContains(t, err, "has not named")
		}
		require.NoError(t, calls.Unmount("m"))
		assert.Equal(t, []string{"unmount /p1/agent/.staging/m"}, r.agents.effects())
	})
}

func TestANewPluginServesTheAgentsOfTheLastAndKeepsTheirBinaries(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.namePod("p1")
		require.NoError(t, r.publishInline("p1", inline.Agent))
		require.NoError(t, r.publishInline("p1", inline.Binary))
		r.settings.Version = "v3"
		r.restart()
		require.Nil(t, r.agents.socket("/p1/agent"))
		r.setNodeMount()
		versions, err := r.service.ServeInline()
		require.NoError(t, err)
		assert.Contains(t, versions, "v2")
		require.NoError(t, r.agents.socket("/p1/agent").Attach("/a", "m"))

		r.agents.effects()
		require.NoError(t, r.publishInline("p1", inline.Binary))
		assert.Equal(t, []string{"make /p1/binary of /runtime-mnt/bin/v2"}, r.agents.effects())
		require.NoError(t, r.service.UnpublishInline(t.Context(), "/p1/agent"))
		assert.Nil(t, r.agents.socket("/p1/agent"))
		assert.Len(t, r.agents.saved, 1)
	})
}

func TestATierAboveItsSizeIsTrimmedBetweenItsPods(t *testing.T) {
	for unsent, refusal := range map[int64]string{0: "", 1500: "", 2001: "over twice"} {
		run(t, func(t *testing.T, r *rig) {
			r.namePod("p1")
			require.NoError(t, r.publishInline("p1", inline.Tier))
			own := r.settings.Space.Dir(photos, "/ssd")
			assert.Equal(t, []string{"give the tier to 1234", "make /p1/tier of " + own.Root}, r.agents.effects())
			assert.Equal(t, []cache.Dir{own}, r.nodeStatus().CacheDirs)

			r.agents.with(func() { r.agents.size, r.agents.unsent = 5000, unsent })
			wait(19 * time.Second)
			assert.Empty(t, r.nodeStatus().Evict, "a client may be about to evict")
			wait(2 * time.Second)
			assert.Equal(t, []string{"p1"}, r.nodeStatus().Evict)
			r.namePod("p2")
			assert.ErrorContains(t, r.publishInline("p2", inline.Tier), "once its pods have gone")
			assert.Empty(t, r.agents.effects())

			require.NoError(t, r.service.UnpublishInline(t.Context(), "/p1/tier"))
			err := r.publishInline("p2", inline.Tier)
			assert.Equal(t, "trim [/tiers/lab.photos]", r.agents.effects()[0])
			if refusal != "" {
				assert.ErrorContains(t, err, refusal)
			} else {
				require.NoError(t, err)
			}
			wait(time.Minute)
			assert.Empty(t, r.nodeStatus().Evict)
			assert.Equal(t, cache.ReasonAboveMaxSize, r.nodeStatus().Warnings[0].Reason)
		})
	}
}

func TestAViewLeadsOnlyIntoAnAgentsVolume(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		agent := inline.Published{Target: "/p1/sluice-agent-0/mount", PodUID: "p1", Volume: inline.Volume{
			Kind: inline.Agent, Role: inline.Sidecar, Dir: mountRoot.Dir("thin", photos), Views: []sidecar.View{{}},
		}}
		view := agent
		view.Kind, view.Target, view.Of, view.Views = inline.View, "/p1/data/mount", "sluice-agent-0", nil
		require.ErrorContains(t, r.service.PublishInline(t.Context(), view), "no sidecar's volume")
		assert.Empty(t, r.agents.effects())

		time.AfterFunc(time.Second, func() { assert.NoError(t, r.service.PublishInline(t.Context(), agent)) })
		require.NoError(t, r.service.PublishInline(t.Context(), view))
		assert.NotNil(t, r.agents.socket(agent.Target))
		view.Number = 1
		assert.ErrorContains(t, r.service.PublishInline(t.Context(), view), "no sidecar's volume")
	})
}

func TestNothingListensInATargetThatARebootHasLeftBare(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.namePod("p1")
		require.NoError(t, r.publishInline("p1", inline.Agent))
		r.restart()
		r.agents.with(func() { r.agents.rebooted = true })
		r.setNodeMount()
		_, err := r.service.ServeInline()
		require.NoError(t, err)
		assert.Nil(t, r.agents.socket("/p1/agent"))
	})
}

func TestATierIsNotPurgedUnderAPod(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.namePod("p1")
		require.NoError(t, r.publishInline("p1", inline.Tier))
		own := r.settings.Space.Dir(photos, "/ssd")
		r.settings.Space.Roots = []string{"/other"}
		r.restart()
		r.nodeMount.PurgeRoots = []string{own.Root}
		r.setNodeMount()
		require.NoError(t, r.service.RemoveOrphans())
		wait(time.Second)
		assert.Equal(t, []cache.Dir{own}, r.nodeStatus().CacheDirs)

		require.NoError(t, r.service.UnpublishInline(t.Context(), "/p1/tier"))
		wait(time.Second)
		assert.Empty(t, r.nodeStatus().CacheDirs)
	})
}
