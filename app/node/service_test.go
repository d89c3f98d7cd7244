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
		r.record.ReadOnly = true
		r.reading("/")
		r.with(func() { r.calls = nil })
		wait(time.Minute)
		r.with(func() { assert.Subset(t, []string{"watch", "read home", "read table"}, r.calls) })
	})
}

func TestExitNoteFollowsTheRecord(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.reading("/")
		r.record.Exit = nodemount.ExitHeld
		r.assign()
		assert.Equal(t, nodemount.ExitSignal{PodUID: "p1", Exit: nodemount.ExitHeld}, r.exit)
	})
}

func TestReleaseIsConfirmedOnlyWhenNothingIsLeft(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.assign()
		r.serve("/", first)
		r.failing("remove home", errBroken)
		r.record.Released = true
		r.assign()
		assert.Zero(t, r.report())

		r.failing("remove home", nil)
		wait(time.Second)
		assert.Equal(t, nodemount.Released, r.report().State)
		assert.Empty(t, r.homes)
		assert.Empty(t, r.known)

		r.service.DeleteNodeMount(photos)
		synctest.Wait()
		assert.Zero(t, r.report())
		r.record.Released = false
		r.reading("/")
		assert.Equal(t, nodemount.Serving, r.report().State, "the dataset can come back")
	})
}

func TestDatasetWithNoRecordEndsWithItsLastTarget(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.reading("/")
		r.service.DeleteNodeMount(photos)
		wait(time.Minute)
		assert.Equal(t, []int{first}, r.devices("", root))
		require.NoError(t, r.service.Unpublish(t.Context(), target))
		synctest.Wait()
		assert.Empty(t, r.homes)
	})
}

func TestSweepRemovesOnlyWhatTheClusterDisowns(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.homes[layout.Dir("thin", photos)] = true
		r.failing("ask for record", errBroken)
		require.NoError(t, r.service.Sweep())
		wait(time.Minute)
		assert.Zero(t, r.count("remove home"), "the API server is down")
		r.with(func() { r.fail, r.assigned = nil, true })
		wait(time.Minute)
		assert.Zero(t, r.count("remove home"), "the record has not arrived yet")
		r.with(func() { r.assigned = false })
		wait(time.Minute)
		assert.Equal(t, 1, r.count("remove home"))
	})
}
