package relay_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/gateway"
	"github.com/sluice/sluice/domain/datapath/relay"
)

func checksFor(size int64, files int) (checks int, largest int64) {
	var w relay.Window
	for at := int64(0); at < size; at += 96 << 10 {
		if read := (gateway.Span{Start: at, End: min(at+96<<10, size)}); !w.Holds(read) {
			w = w.Next(read, size, files)
			checks, largest = checks+1, max(largest, w.Len())
		}
	}
	return checks, largest
}

func TestWindowsGrowForAReaderInOrderAndShareTheirMemory(t *testing.T) {
	checks, largest := checksFor(200<<10, 1)
	assert.Equal(t, []int64{1, 200 << 10}, []int64{int64(checks), largest})
	checks, largest = checksFor(64<<20, 1)
	assert.Equal(t, []int64{18, 4 << 20}, []int64{int64(checks), largest})
	_, largest = checksFor(64<<20, 64)
	assert.EqualValues(t, 1<<20, largest)
}

func TestAScatteredReadGetsAWindowOfItsOwnSize(t *testing.T) {
	read := gateway.Span{Start: 9 << 20, End: 9<<20 + 4096}
	assert.Equal(t, read, relay.Window{Span: gateway.Span{End: 4 << 20}}.Next(read, 1<<30, 1).Span)
}

func TestAReadIsConfirmedOnlyByTheVersionThatTheClientShows(t *testing.T) {
	shown := gateway.Version{ETag: "5000000001", Size: 3, Modified: 5}
	for name, tc := range map[string]struct {
		stored      gateway.Version
		found, want bool
	}{
		"the same":          {shown, true, true},
		"longer":            {gateway.Version{ETag: shown.ETag, Size: 4, Modified: 5}, true, false},
		"within its second": {gateway.Version{ETag: "5000000002", Size: 3, Modified: 5}, true, false},
		"removed":           {gateway.Version{}, false, false},
	} {
		n := &relay.Node{Stamp: relay.Stamp{Size: 3, MTime: 5e9}}
		assert.True(t, n.Confirm(shown, true, true, false))
		assert.Equal(t, tc.want, n.Confirm(tc.stored, tc.found, true, true), name)
		assert.Equal(t, []bool{tc.want, !tc.want}, []bool{n.CacheChecked, n.Outdated}, name)
	}
}
