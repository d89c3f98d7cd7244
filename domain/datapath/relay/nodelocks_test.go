package relay_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/domain/datapath/relay"
)

var accesses = []relay.Access{relay.Look, relay.Use, relay.Store, relay.Own}

func TestWhichAccessesGoTogether(t *testing.T) {
	// A row is the access that is held, and a column the one that is asked for.
	for name, tc := range map[string]struct{ held, asked, want string }{
		"on one node":       {"d/a.txt", "d/a.txt", "yyy- yy-- y--- ----"},
		"below a held one":  {"d", "d/a.txt", "yyyy yyyy yyyy ----"},
		"above a held one":  {"d/a.txt", "d", "yyy- yyy- yyy- yyy-"},
		"beside a held one": {"d/a.txt", "d/b.txt", "yyyy yyyy yyyy yyyy"},
	} {
		var got strings.Builder
		for _, held := range accesses {
			for _, asked := range accesses {
				tr := newTree(relay.Rclone)
				tr.Lock(claim(tr.at(tc.held), held))
				assert.Equal(t, held == relay.Store, tr.at(tc.held).Storing())
				_, ok := tr.Lock(claim(tr.at(tc.asked), asked))
				got.WriteString(map[bool]string{true: "y", false: "-"}[ok])
			}
			got.WriteString(" ")
		}
		assert.Equal(t, tc.want+" ", got.String(), name)
	}
}

func TestReadsWaitBehindAnExclusiveClaim(t *testing.T) {
	tr := newTree(relay.Rclone)
	rename, read := claim(tr.at("d"), relay.Own), claim(tr.at("d/a.txt"), relay.Use)
	free := func(requests ...relay.LockRequest) bool {
		held, ok := tr.Lock(requests...)
		tr.Unlock(held)
		return ok
	}
	tr.Queue(1, rename, claim(nil, relay.Own))
	assert.False(t, free(read, claim(nil, relay.Own)))
	assert.True(t, free(claim(read.Node, relay.Look)))
	assert.True(t, free(read, claim(tr.at("b.txt"), relay.Store)), "two waiters must not wait for each other")
	tr.Queue(-1, rename)
	assert.True(t, free(read))
}

func TestARenameDoesNotChangeWhatUnlockGivesBack(t *testing.T) {
	tr := newTree(relay.Other)
	file := tr.at("from/a.txt")
	held, _ := tr.Lock(claim(file, relay.Own))
	tr.Move(file, tr.at("to"), "a.txt", false)
	tr.Unlock(held)
	_, ok := tr.Lock(claim(tr.at("from"), relay.Own), claim(tr.at("to"), relay.Own))
	assert.True(t, ok)
}

func TestClaimsAreTakenAllOrNoneAndLeaveNothingBehind(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tr := newTree(relay.Rclone)
		nodes := []*relay.Node{nil, tr.at("d"), tr.at("d/a.txt"), tr.at("d/b.txt"), tr.at("c.txt")}
		requests := rapid.Custom(func(t *rapid.T) relay.LockRequest {
			return claim(nodes[rapid.IntRange(0, len(nodes)-1).Draw(t, "node")],
				rapid.SampledFrom(accesses).Draw(t, "access"))
		})
		excludes := func(a, b relay.LockRequest) bool {
			return a.Node != nil && b.Node != nil &&
				(a.Access == relay.Own && b.Node.Within(a.Node) ||
					a.Access == relay.Store && a.Node == b.Node && b.Access != relay.Look)
		}
		var granted []relay.LockRequest
		var holds []relay.Held
		for range 8 {
			asked := []relay.LockRequest{requests.Draw(t, "first"), requests.Draw(t, "second")}
			clash := slices.ContainsFunc(granted, func(g relay.LockRequest) bool {
				return slices.ContainsFunc(asked,
					func(a relay.LockRequest) bool { return excludes(a, g) || excludes(g, a) })
			})
			held, ok := tr.Lock(asked...)
			require.Equal(t, !clash, ok)
			if ok {
				granted, holds = append(granted, asked...), append(holds, held)
			}
		}
		for _, held := range holds {
			tr.Unlock(held)
		}
		for _, n := range nodes[1:] {
			_, ok := tr.Lock(claim(n, relay.Store))
			require.True(t, ok)
		}
	})
}
