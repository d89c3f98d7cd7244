package relay_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/relay"
)

func TestWhenAFileIsStored(t *testing.T) {
	const path = "a.txt"
	for name, tc := range map[string]struct {
		open func(*tree) *relay.Handle
		want [3]bool // at a close, an fsync and a release
	}{
		"an unchanged file never": {func(tr *tree) *relay.Handle { return tr.writer(path) }, [3]bool{}},
		"a written one always": {
			func(tr *tree) *relay.Handle { return write(tr.writer(path)) }, [3]bool{true, true, true},
		},
		"a new one even if it is empty": {
			func(tr *tree) *relay.Handle { h := tr.writer(path); tr.Created(h); return h }, [3]bool{true, true, true},
		},
		"a truncation outlasts a close": {
			func(tr *tree) *relay.Handle { h := tr.writer(path); tr.Truncated(h); return h },
			[3]bool{false, true, true},
		},
		"but does not hold back writes": {
			func(tr *tree) *relay.Handle { h := write(tr.writer(path)); tr.Truncated(h); return h },
			[3]bool{true, true, true},
		},
		"a reader's close stores none": {
			func(tr *tree) *relay.Handle { write(tr.writer(path)); return tr.reader(path) },
			[3]bool{false, true, false},
		},
		"not twice": {
			func(tr *tree) *relay.Handle { h := write(tr.writer(path)); tr.Uploaded(h.Node); return h }, [3]bool{},
		},
		"not after a failure": {
			func(tr *tree) *relay.Handle { h := write(tr.writer(path)); h.Node.Fail(relay.Denied); return h },
			[3]bool{},
		},
		"not after its removal": {
			func(tr *tree) *relay.Handle { h := write(tr.writer(path)); tr.Abandon(h.Node); return h }, [3]bool{},
		},
		"not while it is hidden": {
			func(tr *tree) *relay.Handle { h := write(tr.writer(path)); h.Node.File.Hidden = true; return h },
			[3]bool{},
		},
	} {
		h := tc.open(newTree(relay.Rclone))
		assert.Equal(t, tc.want, [3]bool{h.Stores(relay.Closing), h.Stores(relay.Syncing), h.Stores(relay.Releasing)},
			name)
	}
}

func TestS3fsStoresATruncationAtTheFirstClose(t *testing.T) {
	tr := newTree(relay.S3FS)
	h := tr.writer("a.txt")
	h.Node.Grow(9)
	h.Node.Grow(4)
	assert.Equal(t, [2]int64{9, 9}, [2]int64{h.Node.Stamp.Size, h.Node.KernelSize})
	tr.Truncated(h)
	assert.Equal(t, [2]int64{0, 0}, [2]int64{h.Node.Stamp.Size, h.Node.KernelSize})
	assert.True(t, h.Stores(relay.Closing))
}

func TestAFlushCoversOnlyEarlierWrites(t *testing.T) {
	h := write(newTree(relay.Other).writer("a.txt"))
	early := h.Flushing()
	h.Write(false)
	late := h.Flushing()
	h.Flushed(early)
	assert.True(t, h.Node.OpenForWriting())
	h.Flushed(late)
	h.Flushed(early) // answers come in any order
	assert.False(t, h.Node.OpenForWriting())
	assert.True(t, h.Node.File.Wrote())
}

func TestAMappedWriteBelongsToEveryWriter(t *testing.T) {
	tr := newTree(relay.Rclone)
	through, other, reader := tr.writer("a.txt"), tr.writer("a.txt"), tr.reader("a.txt")
	assert.False(t, through.Node.File.Wrote())
	through.Write(true)
	assert.Equal(t, []bool{true, true, false}, []bool{through.Dirty(), other.Dirty(), reader.Dirty()})
}

func TestHandlesAreFoundUntilTheyAreClosed(t *testing.T) {
	tr := newTree(relay.Rclone)
	reader, writer, outside := tr.reader("d/a.txt"), tr.writer("d/a.txt"), tr.reader("b.txt")
	file := reader.Node
	tr.reader("d")
	tr.Remove(tr.reader("d/removed.txt").Node)
	assert.Equal(t, []*relay.Node{file}, tr.OpenFiles(tr.at("d")))
	assert.ElementsMatch(t, []*relay.Node{file, outside.Node}, tr.OpenFiles(tr.root()))
	assert.Equal(t, []*relay.Handle{writer}, tr.Handles(func(h *relay.Handle) bool { return h.Writable }))

	file.Grow(1)
	assert.False(t, file.OnlyRead())
	tr.Close(writer)
	tr.Close(writer)
	assert.True(t, file.OnlyRead())
	assert.False(t, outside.Node.OnlyRead(), "it has no content")
	assert.Nil(t, tr.Handle(writer.ID))
	assert.Equal(t, []*relay.Handle{reader}, file.Handles())
	tr.Close(reader)
	assert.Empty(t, file.Handles())
}

func TestAnOpenFileThatHasChangedLeavesItsName(t *testing.T) {
	tr := newTree(relay.Rclone)
	denied := write(tr.writer("a.txt"))
	denied.Node.Fail(relay.Denied)
	writer, reader, hidden, closed := write(tr.writer("a.txt")), tr.reader("a.txt"), tr.writer("b.txt").Node,
		tr.at("c.txt")
	hidden.File.Hidden = true
	for _, n := range []*relay.Node{reader.Node, hidden, closed} {
		n.Version.ETag = "old"
		tr.Expire(n)
		assert.Zero(t, n.ClientID())
		assert.Zero(t, n.Version)
		assert.False(t, n.Dirty())
	}
	assert.Equal(t, []relay.Fault{relay.Denied, relay.Replaced, relay.NoFault},
		[]relay.Fault{denied.Fault, writer.Fault, reader.Fault})
	assert.Equal(t, []relay.State{relay.Stale, relay.Removed, relay.Current},
		[]relay.State{reader.Node.State, hidden.State, closed.State})
	assert.NotSame(t, reader.Node, tr.at("a.txt"))
}

func TestWhatDiesWithAClient(t *testing.T) {
	for name, tc := range map[string]struct {
		kind  relay.Kind
		do    func(*tree, *relay.Handle)
		fault relay.Fault
		state relay.State
	}{
		"nothing of an unchanged file": {relay.Rclone, func(*tree, *relay.Handle) {}, relay.NoFault, relay.Current},
		"an object's unstored writes": {
			relay.Rclone, func(_ *tree, h *relay.Handle) { write(h) }, relay.Lost, relay.Stale,
		},
		"not its stored ones": {
			relay.Rclone, func(tr *tree, h *relay.Handle) { tr.Uploaded(write(h).Node) }, relay.NoFault, relay.Current,
		},
		"not a truncation": {relay.Rclone, (*tree).Truncated, relay.NoFault, relay.Current},
		"unless the file is in doubt": {
			relay.Rclone, func(tr *tree, h *relay.Handle) { tr.Truncated(h); h.Node.Outdated = true }, relay.Lost,
			relay.Stale,
		},
		"another client's open writes": {
			relay.Other, func(_ *tree, h *relay.Handle) { h.Write(false) }, relay.Lost, relay.Current,
		},
		"not those that it has flushed": {
			relay.Other, func(_ *tree, h *relay.Handle) { h.Write(false); h.Flushed(h.Flushing()) }, relay.NoFault,
			relay.Current,
		},
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTree(tc.kind)
			h, reader := tr.writer("a.txt"), tr.reader("a.txt")
			tc.do(tr, h)
			tr.Unlink(tr.at("b.txt"))
			assert.Equal(t, tc.fault == relay.Lost, slices.Contains(tr.ClientLost(), h.Node))
			assert.Equal(t, []relay.Fault{tc.fault, relay.NoFault}, []relay.Fault{h.Fault, reader.Fault})
			assert.Equal(t, tc.state, h.Node.State)
			assert.False(t, h.Linked || reader.Linked)
			assert.Equal(t, []uint64{0, relay.RootID}, []uint64{h.Node.ClientID(), tr.root().ClientID()})
			assert.Empty(t, tr.TakeForgets(), "the next client never gave those look-ups")
		})
	}
}
