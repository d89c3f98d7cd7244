package relay_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/domain/datapath/relay"
)

func TestANodeLastsUntilItsLastLookUpAndItsChildrenAreForgotten(t *testing.T) {
	tr := newTree(relay.Rclone)
	dir, file := tr.at("d"), tr.at("d/a.txt")
	require.Same(t, file, tr.Found(dir, "a.txt", relay.Regular, 102))
	file.Shown()
	tr.Forget(dir.ID, 1)
	tr.Forget(file.ID, 1)
	assert.Equal(t, 3, tr.Len())
	assert.Empty(t, tr.TakeForgets())

	tr.Forget(file.ID, 7)
	tr.Forget(relay.RootID, 1)
	assert.Equal(t, 1, tr.Len())
	assert.Nil(t, tr.Node(file.ID))
	assert.Equal(t, []relay.Link{{ID: 102, Lookups: 2}, {ID: 101, Lookups: 1}}, tr.TakeForgets())
	assert.Greater(t, tr.at("d").ID, file.ID, "a number is never used again")
}

func TestWhenANameLeadsToANewNode(t *testing.T) {
	for name, tc := range map[string]struct {
		kind     relay.Kind
		found    relay.Type
		clientID uint64
		want     relay.State
	}{
		"rclone numbers the same file anew":       {relay.Rclone, relay.Regular, 7, relay.Current},
		"another client's new number is new file": {relay.Other, relay.Regular, 7, relay.Removed},
		"its old number is the old file":          {relay.Other, relay.Regular, 101, relay.Current},
		"a directory is never the old file":       {relay.Rclone, relay.Directory, 101, relay.Removed},
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTree(tc.kind)
			old := tr.at("a.txt")
			found := tr.Found(tr.root(), "a.txt", tc.found, tc.clientID)
			assert.Equal(t, tc.want, old.State)
			assert.Equal(t, tc.want == relay.Current, found == old)
			assert.Equal(t, tc.clientID, found.ClientID())
		})
	}
}

func TestALinkInUseIsGivenBackOnlyAfterTheRequest(t *testing.T) {
	tr := newTree(relay.Rclone)
	held, _ := tr.Lock(claim(tr.at("d/a.txt"), relay.Look))
	tr.Unlink(tr.at("d"))
	tr.Unlink(tr.root())
	assert.Zero(t, tr.at("d").ClientID())
	assert.Empty(t, tr.TakeForgets())
	tr.Unlock(held)
	assert.Equal(t, []relay.Link{{ID: 101, Lookups: 1}}, tr.TakeForgets())
}

func TestAClientsOwnInodeHasANodeOnlyWhileItIsUsed(t *testing.T) {
	tr := newTree(relay.JuiceFS)
	h := tr.Open(relay.Handle{Node: tr.Node(42)})
	tr.Forget(42, 1)
	tr.ClientLost()
	assert.Same(t, h.Node, tr.Node(42))
	assert.EqualValues(t, 42, h.Node.ClientID())
	tr.Close(h)
	assert.Equal(t, 1, tr.Len())
	assert.Empty(t, tr.TakeForgets())
}

func TestAListingChecksItsFilesButNotItsDirectories(t *testing.T) {
	tr := newTree(relay.Rclone)
	tr.at("d").Check(time.Unix(20, 0))
	for path, at := range map[string]int64{"d/early.txt": 10, "d/late.txt": 30, "d/sub": 10} {
		tr.at(path).Check(time.Unix(at, 0))
	}
	assert.Equal(t, []int64{20, 30, 10}, []int64{
		tr.at("d/early.txt").Checked().Unix(), tr.at("d/late.txt").Checked().Unix(), tr.at("d/sub").Checked().Unix(),
	})
}

func TestPruneGivesUpWhatAWalkHasLeft(t *testing.T) {
	tr := newTree(relay.Rclone)
	tr.at("d/paged.txt").KeepsPages = true
	tr.reader("d/open.txt")
	busy := tr.at("d/busy.txt")
	var walked []uint64
	for i := range 10_000 {
		walked = append(walked, tr.at(fmt.Sprintf("d/%d.txt", i)).ID)
	}
	idle, _ := tr.Prune()
	assert.Empty(t, idle, "all have been used since the last call")

	busy.Shown()
	idle, shrunk := tr.Prune()
	require.Equal(t, walked, slices.Sorted(slices.Values(idle)))
	assert.False(t, shrunk)
	for _, id := range idle {
		tr.Forget(id, 1)
	}
	idle, shrunk = tr.Prune()
	assert.Empty(t, idle, "a small table is left alone")
	assert.True(t, shrunk)
	assert.Same(t, busy, tr.at("d/busy.txt"))
	_, shrunk = tr.Prune()
	assert.False(t, shrunk)
}

func TestAnyHistoryKeepsNamesRightAndLeaksNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tr := newTree(rapid.SampledFrom([]relay.Kind{relay.S3FS, relay.Other}).Draw(t, "kind"))
		paths := rapid.SampledFrom([]string{"a.txt", "b.txt", "d/a.txt", "d/e/a.txt", "f/b.txt"})
		names, givenBack, firstID := map[string]*relay.Node{}, []uint64{}, tr.lastClientID+1
		var handles []*relay.Handle
		draw := func(t *rapid.T) (string, *relay.Node) {
			p := paths.Draw(t, "path")
			names[p] = tr.at(p)
			return p, names[p]
		}
		t.Repeat(map[string]func(*rapid.T){
			"open":   func(t *rapid.T) { p, _ := draw(t); handles = append(handles, tr.reader(p)) },
			"remove": func(t *rapid.T) { p, n := draw(t); tr.Remove(n); delete(names, p) },
			"vanish": func(t *rapid.T) { p, n := draw(t); tr.Vanished(n); delete(names, p) },
			"rename": func(t *rapid.T) {
				from, n := draw(t)
				to, other := draw(t)
				exchange := rapid.Bool().Draw(t, "exchange")
				tr.Move(n, other.Parent, other.Name, exchange)
				delete(names, from)
				if exchange {
					names[from] = other
				}
				names[to] = n
			},
			"": func(t *rapid.T) {
				for p, n := range names {
					require.Equal(t, p, n.Path())
					require.Equal(t, relay.Current, n.State)
					require.Same(t, n, tr.at(p))
				}
			},
		})
		for id := range tr.lastClientID {
			tr.Forget(id, 1)
		}
		for _, h := range handles {
			require.Same(t, h.Node, tr.Node(h.Node.ID), "an open file keeps its node")
			tr.Close(h)
		}
		require.Equal(t, 1, tr.Len())
		for _, link := range tr.TakeForgets() {
			givenBack = append(givenBack, link.ID)
		}
		require.Len(t, givenBack, int(tr.lastClientID+1-firstID))
		require.Len(t, slices.Compact(slices.Sorted(slices.Values(givenBack))), len(givenBack),
			"no look-up is given back twice")
	})
}
