package relay_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/gateway"
	"github.com/sluice/sluice/domain/datapath/relay"
)

func TestRenamingADirectoryOfObjectsForgetsWhatTheClientKnewBelow(t *testing.T) {
	for kind, forgets := range map[relay.Kind]bool{relay.Rclone: true, relay.Other: false} {
		tr := newTree(kind)
		closed, open := tr.at("d/e/a.txt"), tr.reader("d/b.txt").Node
		closed.Version.ETag, open.Version.ETag, open.CacheChecked = "a", "b", true
		tr.Move(tr.at("d"), tr.at("to"), "new", false)
		assert.Equal(t, "to/new/e/a.txt", closed.Path())
		assert.Nil(t, tr.root().Child("d"))
		got := []bool{closed.ClientID() == 0, closed.Version.ETag == "", open.ClientID() == 0, !open.CacheChecked}
		assert.Equal(t, slices.Repeat([]bool{forgets}, 4), got, kind)
		assert.Equal(t, "b", open.Version.ETag)
	}
}

func TestARenameRemovesWhatHadTheName(t *testing.T) {
	tr := newTree(relay.Rclone)
	old := tr.at("c.pt")
	tr.Move(tr.at("c.tmp"), tr.root(), "c.pt", false)
	assert.Equal(t, relay.Removed, old.State)
	assert.NotSame(t, old, tr.root().Child("c.pt"))
}

func TestVanished(t *testing.T) {
	for name, tc := range map[string]struct {
		kind relay.Kind
		path string
		want relay.State
	}{
		"a directory of objects may come back": {relay.Rclone, "d", relay.Current},
		"an object may be revived":             {relay.S3FS, "a.txt", relay.Stale},
		"another client's directory is gone":   {relay.Other, "d", relay.Removed},
	} {
		tr := newTree(tc.kind)
		n := tr.at(tc.path)
		tr.Vanished(n)
		assert.Equal(t, tc.want, n.State, name)
		assert.Equal(t, tc.want == relay.Current, tr.root().Child(tc.path) == n, name)
	}
}

func TestReattach(t *testing.T) {
	const path = "d/a.txt"
	for name, tc := range map[string]struct {
		then func(*tree, *relay.Node)
		want bool
	}{
		"a free name is taken":        {func(*tree, *relay.Node) {}, true},
		"an idle successor gives way": {func(tr *tree, _ *relay.Node) { tr.at(path) }, true},
		"an open successor does not":  {func(tr *tree, _ *relay.Node) { tr.reader(path) }, false},
		"nor one that a request holds": {
			func(tr *tree, _ *relay.Node) { tr.Lock(claim(tr.at(path), relay.Look)) }, false,
		},
		"nor a directory": {
			func(tr *tree, n *relay.Node) { tr.Found(n.Parent, n.Name, relay.Directory, 7) }, false,
		},
		"an open file would be mixed":    {func(tr *tree, n *relay.Node) { tr.Open(relay.Handle{Node: n}) }, false},
		"a removed directory has no use": {func(tr *tree, n *relay.Node) { tr.Remove(n.Parent) }, false},
		"nor a forgotten one":            {func(tr *tree, n *relay.Node) { tr.Forget(n.Parent.ID, 1) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTree(relay.Rclone)
			n := tr.at(path)
			tr.Vanished(n)
			tc.then(tr, n)
			successor := n.Parent.Child(n.Name)
			assert.Equal(t, tc.want, tr.Reattach(n))
			assert.Equal(t, tc.want, n.State == relay.Current && n.Parent.Child(n.Name) == n)
			if successor != nil {
				assert.Equal(t, tc.want, successor.State == relay.Stale)
			}
		})
	}
}

func TestAStaleNodeFollowsTheRenameOfItsName(t *testing.T) {
	tr := newTree(relay.Rclone)
	earlier, unrelated := tr.at("a.txt"), tr.at("d/a.txt")
	tr.Vanished(earlier)
	tr.Vanished(unrelated)
	var saved relay.Saved
	noPin := func(*relay.Node) (pin gateway.Pin, pinned bool) { return pin, false }
	saved.Add(tr.Snapshot(noPin))

	tr.Move(tr.at("a.txt"), tr.at("d"), "b.txt", false)
	saved.Add(tr.TakeChanges(noPin))
	for _, table := range []*relay.Table{tr.Table, saved.Table(relay.Rclone)} {
		dir, n := table.Node(unrelated.Parent.ID), table.Node(earlier.ID)
		assert.Empty(t, table.StaleAt(table.Node(relay.RootID), "a.txt"))
		assert.Equal(t, []*relay.Node{n}, table.StaleAt(dir, "b.txt"))
		assert.True(t, table.Reattach(n))
		assert.Equal(t, "d/b.txt", n.Path())
		assert.NotContains(t, table.StaleAt(dir, "b.txt"), n)

		assert.Len(t, table.StaleAt(dir, "a.txt"), 1)
		table.Forget(unrelated.ID, 1)
		assert.Empty(t, table.StaleAt(dir, "a.txt"))
	}
}

func TestADirectoryIsKeptWhileNoObjectImpliesIt(t *testing.T) {
	made := func(tr *tree) { tr.Keep(tr.at("d")); tr.Keep(tr.at("d/e")) }
	created := func(tr *tree) *relay.Node { h := tr.writer("d/e/a.txt"); tr.Created(h); return h.Node }
	for name, tc := range map[string]struct {
		kind relay.Kind
		do   func(*tree)
		want [2]bool // of d and d/e
	}{
		"after mkdir":             {relay.Rclone, made, [2]bool{true, true}},
		"but s3fs stores its own": {relay.S3FS, made, [2]bool{}},
		"until a file in it is stored": {
			relay.Rclone, func(tr *tree) { made(tr); tr.Uploaded(created(tr)) }, [2]bool{},
		},
		"or moved into it": {
			relay.Rclone, func(tr *tree) { made(tr); tr.Move(tr.at("a.txt"), tr.at("d"), "a.txt", false) },
			[2]bool{false, true},
		},
		"an unborn file is no object": {
			relay.Rclone, func(tr *tree) { made(tr); tr.Move(created(tr), tr.at("d"), "a.txt", false) },
			[2]bool{true, true},
		},
		"after its last file is removed": {
			relay.Rclone, func(tr *tree) { tr.Remove(tr.at("d/e/a.txt")) }, [2]bool{true, true},
		},
		"or moved away": {
			relay.Rclone, func(tr *tree) { tr.Move(tr.at("d/e/a.txt"), tr.root(), "a.txt", false) },
			[2]bool{true, true},
		},
		"but not above another file": {
			relay.Rclone, func(tr *tree) { tr.at("d/b.txt"); tr.Remove(tr.at("d/e/a.txt")) }, [2]bool{false, true},
		},
		"and not after its own removal": {relay.Rclone, func(tr *tree) { made(tr); tr.Remove(tr.at("d")) }, [2]bool{}},
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTree(tc.kind)
			d, e := tr.at("d"), tr.at("d/e")
			tc.do(tr)
			assert.Equal(t, tc.want, [2]bool{d.Kept(), e.Kept()})
			assert.Equal(t, tc.want[1], slices.Contains(d.KeptChildren(), e))
			tr.Forget(e.ID, 1)
			if tc.want[1] {
				assert.Same(t, e, tr.Node(e.ID), "the kernel's forgetting does not remove it")
			}
		})
	}
}

func TestRcloneIsAskedAgainForAFileThatItHasMoved(t *testing.T) {
	tree := newTree(relay.Rclone)
	n := tree.at("from.txt")
	tree.Move(n, tree.root(), "to.txt", false)
	assert.Zero(t, n.ClientID(), "its old node would upload to the old name")
}

func TestOnlyAPlainPathIsCertainToBeItsKey(t *testing.T) {
	for path, want := range map[string]bool{"a/b-1.pt": true, "a": true, "a/.b": false, "a b": false, "é": false} {
		assert.Equal(t, want, relay.KeyIsCertain(path), path)
	}
}
