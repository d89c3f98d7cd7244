package relay_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/gateway"
	"github.com/sluice/sluice/domain/datapath/relay"
)

type stamp = relay.Stamp

var shown = stamp{Size: 4, MTime: 100e9}

// seenFile is a file that the client has shown, with that ETag if one is known.
func seenFile(etag string) (*tree, *relay.Node) {
	tr := newTree(relay.Rclone)
	n := tr.at("a.txt")
	n.Observe(shown)
	if etag != "" {
		n.Version = gateway.Version{ETag: etag, Size: shown.Size}
	}
	return tr, n
}

func TestObserve(t *testing.T) {
	later, larger := stamp{Size: 4, MTime: 200e9}, stamp{Size: 20, MTime: 200e9}
	open := func(tr *tree) { tr.reader("a.txt") }
	touched := func(tr *tree) { tr.reader("a.txt").Node.Touch() }
	for name, tc := range map[string]struct {
		before     func(*tree)
		seen, want stamp
		ok         bool
		etag       string
	}{
		"the same is all right":            {open, shown, shown, true, "v1"},
		"a closed file starts afresh":      {func(*tree) {}, larger, larger, true, ""},
		"an open one must not grow":        {open, larger, shown, false, "v1"},
		"nor get another time":             {open, later, shown, false, "v1"},
		"unless the mount has set that":    {touched, later, later, true, "v1"},
		"which does not excuse a new size": {touched, larger, shown, false, "v1"},
		"or a second new time": {
			func(tr *tree) { touched(tr); tr.at("a.txt").Observe(later) }, shown, later, false, "v1",
		},
		"a writer knows the size best": {func(tr *tree) { write(tr.writer("a.txt")) }, larger, shown, true, "v1"},
	} {
		tr, n := seenFile("v1")
		tc.before(tr)
		assert.Equal(t, tc.ok, n.Observe(tc.seen), name)
		assert.Equal(t, tc.want, n.Stamp, name)
		assert.Equal(t, tc.etag, n.Version.ETag, name)
	}
}

func TestAgrees(t *testing.T) {
	for name, tc := range map[string]struct {
		known       string
		stored      gateway.Version
		times, want bool
	}{
		"the same ETag at any time":     {"v1", gateway.Version{ETag: "v1", Size: 4, Modified: 7}, true, true},
		"another ETag":                  {"v1", gateway.Version{ETag: "v2", Size: 4, Modified: 100}, true, false},
		"no ETag yet, and another size": {"", gateway.Version{Size: 20, Modified: 100}, false, false},
		"the time of the upload":        {"", gateway.Version{Size: 4, Modified: 100}, true, true},
		"the time in the metadata":      {"", gateway.Version{Size: 4, Modified: 7, MTime: 100}, true, true},
		"another time":                  {"", gateway.Version{Size: 4, Modified: 7}, true, false},
		"a time that does not count":    {"", gateway.Version{Size: 4, Modified: 7}, false, true},
	} {
		_, n := seenFile(tc.known)
		assert.Equal(t, tc.want, n.Agrees(tc.stored, tc.times), name)
	}
}

func TestTrusts(t *testing.T) {
	tagged := func(etag string, s stamp) relay.Cached {
		return relay.Cached{Exists: true, Tag: relay.Tag{ETag: etag, Stamp: s}}
	}
	for name, tc := range map[string]struct {
		known  string
		cached relay.Cached
		want   bool
		etag   string
	}{
		"an empty cache":                    {"v1", relay.Cached{}, true, "v1"},
		"what waits for its upload":         {"v1", relay.Cached{Exists: true, Dirty: true}, true, "v1"},
		"the known version":                 {"v1", tagged("v1", shown), true, "v1"},
		"not another of that size and time": {"v2", tagged("v1", shown), false, "v2"},
		"not one with no tag":               {"v1", relay.Cached{Exists: true, Complete: true}, false, "v1"},
		"unless rclone has noted its sum": {
			"v1", relay.Cached{Exists: true, Complete: true, MD5: "v1"}, true, "v1",
		},
		"and not another sum": {
			"v2", relay.Cached{Exists: true, Complete: true, MD5: "v1"}, false, "v2",
		},
		"with no version, a whole file":       {"", relay.Cached{Exists: true, Complete: true}, true, ""},
		"but not a part":                      {"", relay.Cached{Exists: true}, false, ""},
		"a tag that fits gives the version":   {"", tagged("v1", shown), true, "v1"},
		"one of another time is not believed": {"", tagged("v1", stamp{Size: 4}), false, ""},
	} {
		_, n := seenFile(tc.known)
		assert.Equal(t, tc.want, n.Trusts(tc.cached), name)
		assert.Equal(t, tc.etag, n.Version.ETag, name)
		assert.True(t, n.Trusts(tc.cached), "%s: a cache is checked once", name)
	}
}

func TestAPinCarriesTheVersionToTheGatewayAndBack(t *testing.T) {
	tr, n := seenFile("")
	assert.Equal(t, gateway.Pin{Version: gateway.Version{Size: 4}, ShownTime: 100}, n.Pin())
	v1 := gateway.Version{ETag: "v1", Size: 4}
	n.Unpinned(gateway.Pin{Version: v1, Served: true, Changed: true})
	assert.True(t, n.Outdated)
	h := write(tr.writer("a.txt"))
	n.Grow(9)
	assert.Equal(t, gateway.Pin{Version: v1, Served: true, ShownTime: 100}, n.Pin(),
		"the object has not grown with the file")

	n.Copied(gateway.Pin{Version: gateway.Version{ETag: "copy"}})
	assert.Equal(t, gateway.Pin{Version: gateway.Version{ETag: "copy"}, ShownTime: 100}, n.Pin())
	tr.Created(h)
	assert.True(t, n.Pin().Replacing)
}

func TestAReadEndsWithTheFile(t *testing.T) {
	_, n := seenFile("")
	assert.Equal(t, []int64{2, 3, 0, 0}, []int64{
		n.ReadLength(0, 2), n.ReadLength(1, 9), n.ReadLength(4, 9), n.ReadLength(7, 9),
	})
}

func TestWhatACachedFileLacks(t *testing.T) {
	for name, tc := range map[string]struct {
		cached relay.Cached
		first  int64
		want   bool
	}{
		"a byte after the gap":         {relay.Cached{Size: 20, Held: 4}, 5, true},
		"nothing before the gap":       {relay.Cached{Size: 20, Held: 4}, 4, false},
		"the start of an evicted file": {relay.Cached{Size: 20}, 1, true},
		"nothing for a cut to zero":    {relay.Cached{Size: 20}, 0, false},
		"nothing past its end":         {relay.Cached{Size: 20, Held: 20}, 99, false},
		"nothing if it is not known":   {relay.Cached{}, 99, false},
	} {
		assert.Equal(t, tc.want, tc.cached.Lacks(tc.first), name)
	}
}
