package node_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
)

func TestAGuestIsPublishedOnlyWhileTheNodeMountAdmitsIt(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		r.files.RootExists, r.request.Volume.Guest = true, dataset.Key{Namespace: "team", Name: "view"}
		r.serve("/", first)
		require.ErrorContains(t, r.publish(), "not shared with namespace team",
			"a mount with no NodeMount admits nobody")
		r.nodeMount.Guests, r.nodeMount.SkipCheck = []string{"team.other"}, true
		r.setNodeMount()
		r.serve("/", second)
		require.ErrorContains(t, r.publish(), "not shared with namespace team")
		assert.Empty(t, r.at("", target))

		r.nodeMount.Guests, r.nodeMount.ReadOnly = []string{"team.view"}, true
		r.setNodeMount()
		require.NoError(t, r.publish())
		assert.True(t, r.at("", target)[0].ReadOnly, "the owner's NodeMount outranks the guest's volume")

		r.nodeMount.Guests = nil
		r.setNodeMount()
		assert.Equal(t, []int{second}, r.devices("", target), "a running pod is left alone")
		require.NoError(t, r.service.Unpublish(t.Context(), target))
		assert.ErrorContains(t, r.publish(), "not shared")
	})
}
