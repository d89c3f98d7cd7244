package relay_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/domain/datapath/gateway"
	"github.com/sluice/sluice/domain/datapath/relay"
)

func unpinned(*relay.Node) (gateway.Pin, bool) { return gateway.Pin{}, false }

func given(h *relay.Handle) *relay.Handle {
	h.Given = true
	return h
}

func inherit(t *tree, kind relay.Kind, pinOf relay.PinOf) *relay.Table {
	var saved relay.Saved
	saved.Add(t.Snapshot(pinOf))
	next := saved.Table(kind)
	next.ClientLost()
	return next
}

func TestChangesAddUpToASnapshot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree := newTree(relay.Rclone)
		var saved relay.Saved
		saved.Add(tree.Snapshot(unpinned))
		var handles []*relay.Handle
		file := rapid.SampledFrom([]string{"a.x", "b.x", "d/a.x", "d/e/b.x"})
		t.Repeat(map[string]func(*rapid.T){
			"look up": func(t *rapid.T) { tree.at(file.Draw(t, "file")) },
			"open":    func(t *rapid.T) { handles = append(handles, given(tree.reader(file.Draw(t, "file")))) },
			"forget":  func(t *rapid.T) { tree.Forget(rapid.Uint64Range(1, 12).Draw(t, "node"), 1) },
			"remove":  func(t *rapid.T) { tree.Remove(tree.at(file.Draw(t, "file"))) },
			"expire":  func(t *rapid.T) { tree.Expire(tree.at(file.Draw(t, "file"))) },
			"keep":    func(*rapid.T) { tree.Keep(tree.at("d/e")) },
			"move":    func(t *rapid.T) { tree.Move(tree.at(file.Draw(t, "file")), tree.at("d"), "a.x", false) },
			"close": func(*rapid.T) {
				if len(handles) > 0 {
					tree.Close(handles[0])
					handles = handles[1:]
				}
			},
			"": func(t *rapid.T) {
				for _, h := range handles { // as the answer to its open does
					tree.Changed(h.Node.ID)
				}
				saved.Add(tree.TakeChanges(unpinned))
				next := saved.Table(relay.Rclone)
				require.Equal(t, tree.Len(), next.Len())
				for id := range uint64(100) {
					if n := tree.Node(id); n != nil {
						require.Equal(t, []any{n.State, n.Kept(), len(n.Handles())},
							[]any{next.Node(id).State, next.Node(id).Kept(), len(next.Node(id).Handles())})
						require.True(t, n.State != relay.Current || n.Path() == next.Node(id).Path())
					}
				}
			},
		})
	})
}

func TestAReadThatChangesNothingSavesNothing(t *testing.T) {
	tree := newTree(relay.Rclone)
	h := given(tree.reader("a.x"))
	tree.Snapshot(unpinned)
	tree.Changed(h.Node.ID)
	assert.True(t, tree.TakeChanges(unpinned).Empty())
}

func TestTheNextAgentHasTheVersionThatWasPinned(t *testing.T) {
	tree, version := newTree(relay.Rclone), gateway.Version{ETag: "e1", Size: 4}
	h := given(tree.reader("a.x"))
	next := inherit(tree, relay.Rclone, func(*relay.Node) (gateway.Pin, bool) {
		return gateway.Pin{Version: version, Served: true}, true
	})
	assert.Equal(t, version, next.Handle(h.ID).Node.Version)
	assert.True(t, next.Handle(h.ID).Node.Served)
}

func TestTheNextAgentFailsOnlyTheWriters(t *testing.T) {
	tree := newTree(relay.Rclone)
	idle, busy, untold := given(tree.writer("a.x")), write(given(tree.writer("b.x"))), tree.reader("c.x")
	next := inherit(tree, relay.Rclone, unpinned)
	assert.Equal(t, relay.NoFault, next.Handle(idle.ID).Fault)
	assert.Equal(t, relay.Lost, next.Handle(busy.ID).Fault)
	assert.Nil(t, next.Handle(untold.ID), "the kernel would never close it")
	assert.Greater(t, next.Open(relay.Handle{Node: next.Node(relay.RootID)}).ID, untold.ID)

	next.WriteLost(next.Handle(idle.ID), false)
	next.ClientLost()
	assert.Equal(t, relay.Lost, next.Handle(idle.ID).Fault)
}

func TestWhenAnAgentMayHandOver(t *testing.T) {
	spec := relay.Spec{Timeout: time.Minute, StoreTimeout: time.Minute}
	for activity, want := range map[relay.Activity]bool{
		{}:                     true,
		{Unacknowledged: true}: false,
		{Unacknowledged: true, Quiet: 30 * time.Second}:        true,
		{Changing: true, Quiet: time.Hour}:                     false,
		{Changing: true, Quiet: time.Hour, Stalled: time.Hour}: true,
	} {
		assert.Equal(t, want, spec.MayHandOver(activity), "%+v", activity)
	}
}
