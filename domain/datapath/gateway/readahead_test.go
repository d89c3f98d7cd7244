package gateway_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/gateway"
)

const mib = 1 << 20

func span(start, end int64) gateway.Span { return gateway.Span{Start: start, End: end} }

// readOn reads MiB after MiB, and returns the last read-ahead.
func readOn(runs *gateway.Runs, from, count int64) (ahead int64) {
	for i := from; i < from+count; i++ {
		ahead = runs.Read(span(i*mib, (i+1)*mib))
	}
	return ahead
}

func TestAFileThatIsReadFromItsStartSoonHasTheWholeReadAhead(t *testing.T) {
	var runs gateway.Runs
	assert.EqualValues(t, mib, runs.Read(span(0, 4096)), "a small file takes one request")
	assert.EqualValues(t, gateway.MaxAhead, readOn(&runs, 0, 16))
	assert.EqualValues(t, 16*mib+gateway.MaxAhead, runs.Wanted(20*mib))
	runs.Restart()
	assert.Zero(t, readOn(&runs, 16, 1))
}

func TestAnyOtherRunGetsAtMostAThirdOfWhatItHasRead(t *testing.T) {
	var runs gateway.Runs
	assert.Zero(t, runs.Read(span(9000*mib, 9001*mib)), "a footer")
	for read := int64(1); read < 300; read++ {
		require.LessOrEqual(t, readOn(&runs, read, 1), read*mib/3)
		require.LessOrEqual(t, readOn(&runs, 5000+read, 1), read*mib/3, "at another place in the same file")
	}
	assert.EqualValues(t, gateway.MaxAhead, readOn(&runs, 300, 1))
	assert.EqualValues(t, 4000*mib, runs.Wanted(4000*mib))
}

func TestReadsThatSkipGetNoReadAheadButThoseOutOfOrderDo(t *testing.T) {
	var skipping, swapping gateway.Runs
	var ahead int64
	for i := int64(10); i < 300; i += 2 {
		require.Zero(t, readOn(&skipping, i, 1))
		ahead = readOn(&swapping, i+1, 1)
		require.Zero(t, readOn(&swapping, i, 1))
	}
	assert.EqualValues(t, gateway.MaxAhead, ahead)
}

func TestPiecesCoverTheReadOnceAndStayWithinTheReadAhead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		size, blocks, ahead := 1+random.Int64N(100*mib), random.IntN(2) == 0, random.Int64N(1<<random.IntN(27))
		start := random.Int64N(size)
		read := span(start, min(start+1+random.Int64N(mib), size))
		var held []gateway.Span
		for at := random.Int64N(8 * mib); at < size; at = held[len(held)-1].End + random.Int64N(20*mib) {
			held = append(held, span(at, min(at+1+random.Int64N(4*mib), size)))
		}
		pieces := gateway.Pieces(read, ahead, size, held, blocks)
		for _, p := range pieces {
			require.True(t, p.Len() > 0 && p.Len() <= gateway.LargePiece && p.End <= size, "%v of %d", p, size)
			require.True(t, p.Start > read.Start-mib && p.End < read.End+ahead+mib, "%v for %v", p, read)
			require.True(t, !blocks || p.Start/mib == (p.End-1)/mib, "%v", p)
		}
		all := slices.SortedFunc(slices.Values(slices.Concat(held, pieces)),
			func(a, b gateway.Span) int { return cmp.Compare(a.Start, b.Start) })
		covered := int64(0)
		for i, p := range all {
			require.True(t, i == 0 || !p.Overlaps(all[i-1]))
			covered += max(min(p.End, read.End)-max(p.Start, read.Start), 0)
		}
		require.Equal(t, read.Len(), covered)
	}
	assert.Equal(t, []gateway.Span{span(5, 9)}, gateway.Pieces(span(5, 9), 0, 2*mib, nil, false))
	assert.Equal(t, []gateway.Span{span(mib, mib+7)}, gateway.Pieces(span(mib+5, mib+6), 0, mib+7, nil, true))
}

func TestReadAheadFitsTheMemoryLimit(t *testing.T) {
	for limit, want := range map[int64]int64{0: 64 * mib, 1 << 40: 64 * mib, 128 * mib: 16 * mib, mib: 4 * mib} {
		assert.Equal(t, want, gateway.AheadBudget(limit), limit)
	}
}

func TestParseRange(t *testing.T) {
	for header, want := range map[string]gateway.Span{
		"": span(0, 10), "bytes=2-": span(2, 10), "bytes=2-4": span(2, 5), "bytes=2-999": span(2, 10),
		"bytes=10-": {}, "bytes=-3": {}, "bytes=1-2,4-5": {}, "bytes=5-2": {},
	} {
		got, ok := gateway.ParseRange(header, 10)
		if assert.Equal(t, want.Len() > 0, ok, header) && ok {
			assert.Equal(t, want, got, header)
		}
	}
}
