package plugin_test

import (
	"log/slog"
	"os"
	"path"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/host"
	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/tests/contract"
	"github.com/sluice/sluice/tests/integration/harness"
)

// twoMounts returns a directory with a tmpfs at "a" and at "b", and the empty directory "view".
func twoMounts(t *testing.T) string {
	harness.Need(t)
	dir := t.TempDir()
	t.Cleanup(func() { require.NoError(t, linux.DetachAll(dir)) })
	for _, name := range []string{"a", "b", "view"} {
		require.NoError(t, os.Mkdir(path.Join(dir, name), 0o755))
	}
	for _, name := range []string{"a", "b"} {
		require.NoError(t, unix.Mount("memory", path.Join(dir, name), "tmpfs", 0, ""))
	}
	return dir
}

func TestTheHostsAdaptersKeepThePortsPromises(t *testing.T) {
	dir := twoMounts(t)
	mounts, err := host.NewMounts()
	require.NoError(t, err)
	contract.HostMounts(t, mounts, dir)

	contract.Ledger(t, host.Ledger{Dir: path.Join(dir, "ledger"), Log: slog.Default()})

	root := dataset.MountRoot(path.Join(dir, "root"))
	dirs, err := host.NewDatasetDirs(root, []string{"thin"}, dir)
	require.NoError(t, err)
	defer dirs.Close()
	contract.DatasetDirs(t, dirs, root.Dir("thin", dataset.Key{Namespace: "lab", Name: "photos"}))
}

func TestTheAgentsRootKeepsThePortsPromises(t *testing.T) {
	dir := twoMounts(t)
	root, err := host.OpenRoot(path.Join(dir, "view"), new(linux.Calls))
	require.NoError(t, err)
	contract.AgentRoot(t, root, path.Join(dir, "a"))
}
