package node_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/node/nodemount"
)

func TestHealthyDatasetCausesNoWrites(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.nodeMount.ReadOnly = true
		r.reading("/")
		r.with(func() { r.calls = nil })
		wait(time.Minute)
		r.with(func() { assert.Subset(t, []string{"watch", "read dir", "read table"}, r.calls) })
	})
}

func TestExitSignalFollowsTheNodeMount(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.reading("/")
		r.nodeMount.Exit = nodemount.ExitHeld
		r.setNodeMount()
		assert.Equal(t, nodemount.ExitSignal{PodUID: "p1", Exit: nodemount.ExitHeld}, r.exit)
	})
}

func TestReleaseIsConfirmedOnlyWhenNothingIsLeft(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.setNodeMount()
		r.serve("/", first)
		r.failing("remove dir", errBroken)
		r.nodeMount.Released = true
		r.setNodeMount()
		assert.Zero(t, r.report())

		r.failing("remove dir", nil)
		wait(time.Second)
		assert.Equal(t, nodemount.Released, r.report().State)
		assert.Empty(t, r.dirs)
		assert.Empty(t, r.known)

		r.service.DeleteNodeMount(photos)
		synctest.Wait()
		assert.Zero(t, r.report())
		r.nodeMount.Released = false
		r.reading("/")
		assert.Equal(t, nodemount.Serving, r.report().State, "the dataset can come back")
	})
}

func TestDatasetWithNoNodeMountEndsWithItsLastTarget(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.reading("/")
		r.service.DeleteNodeMount(photos)
		wait(time.Minute)
		assert.Equal(t, []int{first}, r.devices("", root))
		require.NoError(t, r.service.Unpublish(t.Context(), target))
		synctest.Wait()
		assert.Empty(t, r.dirs)
	})
}

func TestRemoveOrphansRemovesOnlyWhatTheClusterDisowns(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.dirs[mountRoot.Dir("thin", photos)] = true
		r.failing("ask for NodeMount", errBroken)
		require.NoError(t, r.service.RemoveOrphans())
		wait(time.Minute)
		assert.Zero(t, r.count("remove dir"), "the API server is down")
		r.with(func() { r.fail, r.hasNodeMount = nil, true })
		wait(time.Minute)
		assert.Zero(t, r.count("remove dir"), "the NodeMount has not arrived yet")
		r.with(func() { r.hasNodeMount = false })
		wait(time.Minute)
		assert.Equal(t, 1, r.count("remove dir"))
	})
}
