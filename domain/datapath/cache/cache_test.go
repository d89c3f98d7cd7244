package cache_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/fault"
)

func TestDirs(t *testing.T) {
	dirs, problem := cache.Tier{Path: " /a/, ,/b:c,/a"}.Dirs(",")
	assert.Nil(t, problem)
	assert.Equal(t, []string{"/a", "/b:c"}, dirs)
	for _, bad := range []string{"cache", "/a/../etc"} {
		_, problem = cache.Tier{Path: bad}.Dirs(",")
		assert.NotNil(t, problem, bad)
	}
}

func TestSize(t *testing.T) {
	for name, tc := range map[string]struct {
		tier    cache.Tier
		want    *int64
		refused bool
	}{
		"none":          {cache.Tier{}, nil, false},
		"the list wins": {cache.Tier{Quota: new(int64(9)), QuotaList: []int64{1, 2}}, new(int64(3)), false},
		"no overflow": {
			cache.Tier{QuotaList: []int64{math.MaxInt64, math.MaxInt64}}, new(int64(1 << 62)), false,
		},
		"negative":           {cache.Tier{Quota: new(int64(-1))}, nil, true},
		"too few":            {cache.Tier{QuotaList: []int64{1}}, nil, true},
		"an unreadable size": {cache.Tier{QuotaList: []int64{1, -1}}, nil, true},
	} {
		size, problem := tc.tier.Size(2)
		assert.Equal(t, []any{tc.want, tc.refused}, []any{size, problem != nil}, name)
	}
}

func TestRatio(t *testing.T) {
	for text, want := range map[string]float64{"": 0, "0.5\n": 0.5, "1": 1} {
		ratio, problem := cache.Ratio("low", text)
		assert.Nil(t, problem)
		assert.InDelta(t, want, ratio, 0)
	}
	for _, text := range []string{"NaN", "1.1", "-0.1", "half"} {
		_, problem := cache.Ratio("low", text)
		assert.NotNil(t, problem, text)
	}
}

func TestOnlyMemoryMustFitTheLimit(t *testing.T) {
	memory := cache.Tier{Memory: true}
	assert.Nil(t, fault.First(cache.Tier{}.Fits(2, "limit", 1), memory.Fits(2, "limit", 0), memory.Fits(2, "limit", 2),
		cache.TooSmall(16*cache.MiB)))
	assert.ErrorContains(t, memory.Fits(3<<29, "limit", 1<<30), "1.50GiB is above limit of 1.00GiB")
	assert.ErrorContains(t, cache.TooSmall(40960), "40.00KiB")
}

func TestOnlyDirectoriesBelowAHostPathAreReported(t *testing.T) {
	spec, hosts := cache.Spec{Kind: cache.JuiceFS, Roots: []string{"/a", "/emptydir"}}, map[string]string{"/a": "/host"}
	assert.Equal(t, []cache.Dir{{Kind: cache.JuiceFS, Root: "/host", Name: "id"}}, spec.OnHost("id", hosts))
	for _, name := range []string{"", "./", "/etc", "id/../.."} {
		assert.Empty(t, spec.OnHost(name, hosts), name)
	}
}

func TestDisposable(t *testing.T) {
	for _, tc := range []struct {
		kind       cache.Kind
		file       string
		disposable bool
		witness    string
	}{
		{cache.JuiceFS, "raw/chunks/0/1/1001_0_4194304", true, ""},
		{cache.JuiceFS, "raw/chunks/E9/0/1001_0_6.tmp", true, ""},
		{cache.JuiceFS, "rawstaging/chunks/0/1/1001_0_6", false, ""},
		{cache.JuiceFS, "raw/chunks/0/1/notes", false, ""},
		{cache.Rclone, "0/vfs/s3/a/b", true, "0/vfsMeta/s3/a/b"},
		{cache.Rclone, "0/vfsMeta/s3/a/b", true, "0/vfsMeta/s3/a/b"},
		{cache.Rclone, "0/other/b", false, ""},
		{"later", "0/vfs/b", false, ""},
	} {
		disposable, witness := tc.kind.Disposable(tc.file)
		assert.Equal(t, []any{tc.disposable, tc.witness}, []any{disposable, witness}, tc.file)
	}
	for meta, dirty := range map[string]bool{
		`{"Dirty":false}`: false, `{"Dirty":true}`: true, `{"Dir`: true, "": true,
	} {
		assert.Equal(t, dirty, cache.Dirty([]byte(meta)), meta)
	}
}
