package relay_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/relay"
)

func TestWhichLocksAreReplayed(t *testing.T) {
	type locks = []relay.FileLock
	whole, part := relay.FileLock{Owner: 1, End: 99}, relay.FileLock{Owner: 1, Start: 10, End: 19}
	flock, others := relay.FileLock{Owner: 1, End: 99, Flock: true}, relay.FileLock{Owner: 2, End: 99}
	unlock := func(l relay.FileLock) relay.FileLock { l.Unlock = true; return l }
	for name, tc := range map[string]struct{ granted, want locks }{
		"a wider lock replaces one":        {locks{part, whole}, locks{whole}},
		"a narrower one comes after it":    {locks{whole, part}, locks{whole, part}},
		"an unlock of all leaves nothing":  {locks{whole, unlock(part), unlock(whole)}, nil},
		"an unlock of a part is repeated":  {locks{whole, unlock(part)}, locks{whole, unlock(part)}},
		"one beside the lock is not":       {locks{part, {Owner: 1, Start: 20, End: 29, Unlock: true}}, locks{part}},
		"owners and kinds are independent": {locks{flock, others, unlock(whole)}, locks{flock, others}},
	} {
		h := newTree(relay.Other).writer("a.db")
		for _, l := range tc.granted {
			h.Locked(l)
		}
		assert.Equal(t, tc.want, h.Locks(), name)
	}
}

func TestACloseEndsItsProcessesRecordLocksOnEveryHandle(t *testing.T) {
	tr := newTree(relay.Other)
	holder, closer := tr.writer("a.db"), tr.reader("a.db")
	stay := []relay.FileLock{{Owner: 1, Flock: true}, {Owner: 2}}
	for _, l := range append(stay, relay.FileLock{Owner: 1}) {
		holder.Locked(l)
	}
	assert.Empty(t, closer.Locks())
	closer.DropLocks(1)
	tr.Close(closer)
	assert.Equal(t, stay, holder.Locks())
}
