package linux_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/cache"
)

func TestWalksTakeWideDirectoriesAndStopInDeepOnes(t *testing.T) {
	dir := t.TempDir()
	disk, err := linux.OpenDisk(dir, false)
	require.NoError(t, err)
	defer disk.Close()
	deep := filepath.Join(dir, "deep", strings.Repeat("d/", 700))
	require.NoError(t, os.MkdirAll(deep, 0o755))
	require.NoError(t, os.Mkdir(filepath.Join(dir, "wide"), 0o755))
	for i := range 1000 {
		require.NoError(t, os.WriteFile(filepath.Join(dir, "wide", fmt.Sprint(i)), nil, 0o644))
		require.NoError(t, os.WriteFile(filepath.Join(dir, "deep", fmt.Sprint(i)), nil, 0o644))
	}

	require.NoError(t, disk.RemoveAll("wide"))
	assert.NoDirExists(t, filepath.Join(dir, "wide"))
	require.NoError(t, disk.PruneCache(t.Context(), cache.Dir{Kind: cache.Vineyard, Name: "deep"}, "", false))
	left, _ := os.ReadDir(filepath.Join(dir, "deep"))
	assert.Len(t, left, 1)
	assert.ErrorContains(t, disk.RemoveAll("deep"), "more than 600 deep")
	assert.DirExists(t, deep)
}

func TestWriteFileDoesNotEmptyADirectoryInItsWay(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "orders.new/inner"), 0o755))
	disk, err := linux.OpenDisk(dir, false)
	require.NoError(t, err)
	defer disk.Close()
	require.Error(t, disk.WriteFile("orders", nil))
	assert.DirExists(t, filepath.Join(dir, "orders.new/inner"))
}
