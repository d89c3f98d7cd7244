package relay_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/domain/datapath/relay"
)

func TestAListingGivesEachNameOnceThroughSeeksAndDeaths(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tr, names := newTree(relay.Rclone), strings.Fields("a b c d e f g")
		listing := tr.Open(relay.Handle{Node: tr.root(), Listing: &relay.Listing{}}).Listing
		// Each client has an order and offsets of its own.
		order, stride, got := names, uint64(1), []string{}
		read := func(count int) {
			from := listing.Seek(uint64(len(got)))
			require.Zero(t, from%stride)
			for i := from / stride; i < uint64(len(order)) && count > 0; i++ {
				if offset, fresh := listing.Add(order[i], (i+1)*stride); fresh {
					got, count = append(got, order[i]), count-1
					require.Len(t, got, int(offset))
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"read": func(t *rapid.T) { read(rapid.IntRange(1, 3).Draw(t, "count")) },
			"seek": func(t *rapid.T) { got = got[:rapid.IntRange(0, len(got)).Draw(t, "to")] },
			"kill": func(t *rapid.T) {
				tr.ClientLost()
				order, stride = rapid.Permutation(names).Draw(t, "order"), stride+10
			},
		})
		read(len(names))
		require.ElementsMatch(t, names, got)
	})
}
