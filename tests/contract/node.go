package contract

import (
	"path"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/ports"
)

// HostMounts takes a directory that holds "a" and "b", each with a mount of its own, and the empty directory "view".
func HostMounts(t *testing.T, mounts ports.HostMounts, dir string) {
	view := path.Join(dir, "view")
	stack := func(name string) mount.Table {
		table, err := mounts.Table()
		require.NoError(t, err)
		return table.At(path.Join(dir, name))
	}
	change := func(action mount.Action, source string) mount.Change {
		c := mount.Change{Action: action, Point: view}
		if there := stack("view"); len(there) > 0 {
			c.PointID = there[0].ID
		}
		if source != "" {
			c.Source, c.SourceID = path.Join(dir, source), stack(source)[0].ID
		}
		return c
	}

	require.NoError(t, mounts.Apply(t.Context(), change(mount.Attach, "a")))
	require.Len(t, stack("view"), 1)
	assert.True(t, stack("view")[0].ShowsSame(stack("a")[0]))

	outdated := change(mount.Detach, "")
	require.NoError(t, mounts.Apply(t.Context(), change(mount.Replace, "b")))
	require.Len(t, stack("view"), 1, "a replaced mount does not stay beneath")
	assert.True(t, stack("view")[0].ShowsSame(stack("b")[0]))
	assert.ErrorIs(t, mounts.Apply(t.Context(), outdated), fault.ErrStale)

	require.NoError(t, mounts.Apply(t.Context(), change(mount.MakeReadOnly, "")))
	assert.True(t, stack("view")[0].ReadOnly)
	assert.False(t, stack("b")[0].ReadOnly, "the source stays writable")

	require.NoError(t, mounts.Protect(t.Context(), stack("b")[0]))
	assert.True(t, stack("view")[0].FileSystemReadOnly, "every copy is covered")
	assert.False(t, stack("a")[0].FileSystemReadOnly)

	require.NoError(t, mounts.Apply(t.Context(), change(mount.Detach, "")))
	assert.Empty(t, stack("view"))
}

// Ledger takes an empty one.
func Ledger(t *testing.T, ledger ports.Ledger) {
	load := func() []mount.Publication {
		publications, _, err := ledger.Load()
		require.NoError(t, err)
		return publications
	}
	assert.Empty(t, load())

	p := mount.Publication{Target: path.Join(t.TempDir(), "mount")}
	require.NoError(t, ledger.Save(p))
	p.ReadOnly = true
	require.NoError(t, ledger.Save(p))
	assert.Equal(t, []mount.Publication{p}, load(), "a target has one")

	for range 2 {
		require.NoError(t, ledger.Erase(p.Target))
	}
	assert.Empty(t, load())

	root := mount.Subtree{Mounted: true, Top: mount.Entry{Device: mount.Device{Minor: 7}, Root: "/", Type: "fuse"}}
	origins, _ := mount.Origins{}.Add(dataset.Key{Namespace: "lab", Name: "photos"}, root, mountmode.Agent)
	require.NotEmpty(t, origins)
	require.NoError(t, ledger.SaveOrigins(origins))
	_, loaded, err := ledger.Load()
	require.NoError(t, err)
	assert.Equal(t, origins, loaded)
}

// DatasetDirs takes a directory that does not exist yet.
func DatasetDirs(t *testing.T, dirs ports.DatasetDirs, dir dataset.Dir) {
	expect := func(rootExists bool, listed ...dataset.Dir) {
		t.Helper()
		files, err := dirs.Read(t.Context(), dir, "pod")
		require.NoError(t, err)
		assert.Equal(t, ports.DatasetFiles{RootExists: rootExists}, files)
		found, err := dirs.List()
		require.NoError(t, err)
		assert.ElementsMatch(t, listed, found)
	}
	expect(false)
	require.NoError(t, dirs.Watch(t.Context(), dir, "pod", func() {}))
	expect(false, dir)
	for range 2 {
		require.NoError(t, dirs.MakeRoot(t.Context(), dir))
		expect(true, dir)
	}
	for range 2 {
		require.NoError(t, dirs.Remove(t.Context(), dir))
		expect(false)
	}
}
