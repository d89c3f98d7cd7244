package host_test

import (
	"os"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/adapters/host"
	"github.com/sluice/sluice/domain/datapath/cache"
)

// filledTier returns a tier with the files, and with links to a directory outside, whose file must stay.
func filledTier(t *testing.T, files ...string) (parents []string, tier string) {
	top := t.TempDir()
	tier = path.Join(top, "lab.photos/digest")
	for _, name := range append(files, "../../outside/file") {
		require.NoError(t, os.MkdirAll(path.Dir(path.Join(tier, name)), 0o700))
		require.NoError(t, os.WriteFile(path.Join(tier, name), make([]byte, 1<<20), 0o600))
	}
	require.NoError(t, os.MkdirAll(tier, 0o700))
	require.NoError(t, os.Symlink(path.Join(top, "outside"), path.Join(tier, "absolute")))
	require.NoError(t, os.Symlink("../../outside", path.Join(tier, "relative")))
	t.Cleanup(func() { assert.FileExists(t, path.Join(top, "outside/file")) })
	return []string{path.Dir(tier), path.Join(top, "missing")}, tier
}

const staged = "uuid/rawstaging/chunks/0/0/1_0_4"

func TestATiersSizeCountsEachFileOnceAndFollowsNoLink(t *testing.T) {
	parents, tier := filledTier(t, "a", "b")
	require.NoError(t, os.Link(tier+"/a", tier+"/c"))
	size, err := host.Tiers{}.Size(t.Context(), parents, 1<<30)
	require.NoError(t, err)
	assert.InDelta(t, 2<<20, size, 64<<10)
}

func TestATrimLeavesOnlyWhatTheStoreMayLack(t *testing.T) {
	parents, tier := filledTier(t, "hoard", staged, strings.Repeat("d/", 1300)+"deep")
	size, err := host.Tiers{}.Size(t.Context(), parents, 1<<30)
	require.NoError(t, err)
	assert.Greater(t, size, int64(1<<30), "what cannot be counted is too much")

	require.NoError(t, host.Tiers{}.Trim(t.Context(), parents))
	left, err := os.ReadDir(tier)
	require.NoError(t, err)
	assert.Len(t, left, 1)
	require.NoError(t, host.Caches{}.Purge(t.Context(), cache.Dir{Kind: cache.Own, Root: tier}, true))
	assert.FileExists(t, path.Join(tier, staged))
}

func TestAPurgeRemovesTheDatasetsOwnDirectory(t *testing.T) {
	parents, tier := filledTier(t, "hoard", "sluice/lab.photos/source/0/sluice.json")
	require.NoError(t, host.Caches{}.Purge(t.Context(), cache.Dir{Kind: cache.Own, Root: tier}, false))
	assert.NoDirExists(t, parents[0])
}
