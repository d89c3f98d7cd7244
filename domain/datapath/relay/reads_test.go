package relay_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/gateway"
	"github.com/sluice/sluice/domain/datapath/relay"
)

var firstStamp, firstVersion = relay.Stamp{Size: 3, MTime: 1}, gateway.Version{ETag: "first", Size: 3}

// servedFile is "f", of which the kernel has had pages.
func servedFile(skipsOpens bool) (*relay.Table, *relay.Node) {
	table := relay.NewTable(relay.Rclone)
	if skipsOpens {
		table.SkipOpens()
	}
	n := table.Found(table.Node(relay.RootID), "f", relay.Regular, 7)
	n.Shown()
	n.Observe(firstStamp)
	n.Version, n.Served, n.KeepsPages = firstVersion, true, true
	return table, n
}

func TestAListingOfAnotherVersionEndsTheKeptPages(t *testing.T) {
	for _, skipsOpens := range []bool{false, true} {
		table, n := servedFile(skipsOpens)
		n.Listed(firstVersion)
		require.False(t, table.Renew(n, firstStamp))
		require.True(t, n.KeepsPages)

		n.Listed(gateway.Version{ETag: "second", Size: 3})
		assert.Equal(t, skipsOpens, table.Renew(n, firstStamp))
		assert.False(t, n.KeepsPages)
		assert.Equal(t, skipsOpens, table.Find("f") == nil, "a file that may be open unseen never gets another version")
		assert.False(t, table.Reattach(n))
	}
}

func TestTheNextAgentKnowsTheVersionOfAFileThatMayBeOpen(t *testing.T) {
	table, _ := servedFile(true)
	var saved relay.Saved
	saved.Add(table.Snapshot(func(*relay.Node) (gateway.Pin, bool) { return gateway.Pin{}, false }))
	next := saved.Table(relay.Rclone)
	n := next.Find("f")
	assert.True(t, next.SkipsOpens())
	assert.Equal(t, firstVersion, n.Version)
	assert.Nil(t, n.File)
	assert.False(t, n.Observe(relay.Stamp{Size: 4}))
}

func TestAFileIsFreshForAsLongAsTheListingInWhichItWasFound(t *testing.T) {
	_, n := servedFile(false)
	reads, listed := relay.Reads{ListedFor: time.Minute}, time.Unix(1e9, 0)
	assert.False(t, reads.Fresh(n, listed))
	n.Parent.Check(listed)
	reads.LookedUp(n, time.Time{})
	assert.Equal(t, 20*time.Second, reads.Trusted(n.Parent, listed.Add(40*time.Second)))
	assert.True(t, reads.Fresh(n, listed.Add(time.Minute)))
	n.Parent.Check(listed.Add(2 * time.Minute))
	assert.False(t, reads.Fresh(n, listed.Add(2*time.Minute)), "nobody has looked for it in the new one")
	assert.False(t, n.CheckedAfter(listed.Add(time.Minute)))
}

func TestACachedFileIsReadOnlyIfItIsTheListedVersion(t *testing.T) {
	tag := relay.Tag{ETag: "first", Stamp: firstStamp}
	for listed, want := range map[string]bool{"first": true, "second": false, "": false} {
		_, n := servedFile(true)
		n.Version, n.Served = gateway.Version{}, false
		assert.Equal(t, want, n.Adopts(tag, gateway.Version{ETag: listed, Size: 3}), listed)
		assert.Equal(t, want, n.Served)
	}
	_, n := servedFile(true)
	assert.False(t, n.Adopts(relay.Tag{ETag: "second", Stamp: firstStamp}, gateway.Version{ETag: "second", Size: 3}))
}

func TestPlainNames(t *testing.T) {
	for name, want := range map[string]bool{
		"a b/é（1）+%.jpg": true, "a␉b": false, "a／b": false, "‛": false, "\xff": false,
	} {
		assert.Equal(t, want, relay.PlainName(name), name)
	}
}
