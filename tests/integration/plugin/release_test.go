package plugin_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/tests/integration/harness"
)

func (d *served) release() {
	d.Helper()
	d.edit(func(spec *record.Spec) { spec.Released = true })
	d.awaitState("Released", "")
	d.assertAbsent(d, d.datasetDir)
}

func TestReleaseRemovesTheDirectoryAndNeverAMountedFile(t *testing.T) {
	n := newNode(t)
	d, neighbour := n.createNodeMount("data", "rclone"), n.createNodeMount("data-too", "tmpfs")
	n.mountTmpfs(neighbour.root, "neighbour")
	live := n.mountFUSE(filepath.Join(d.root, "live"), "live")
	frozen := n.mountFUSE(filepath.Join(d.root, "frozen"), "frozen")
	frozen.Freeze(t)
	n.hello(filepath.Join(d.root, "leftover/deep"), "on the node's disk")
	// A bind from the same disk has the same device as the directory around it.
	n.hello(n.path("private"), "private")
	require.NoError(t, os.Mkdir(filepath.Join(d.datasetDir, "bound"), 0o755))
	require.NoError(t, unix.Mount(n.path("private"), filepath.Join(d.datasetDir, "bound"), "", unix.MS_BIND, ""))
	require.NoError(t, os.Symlink(n.path("private"), filepath.Join(d.datasetDir, "link")))

	d.release()
	frozen.Signal(syscall.SIGCONT)
	for dir, content := range map[string]string{
		live.remote: "live", frozen.remote: "frozen", n.path("private"): "private", neighbour.root: "neighbour",
	} {
		n.reads(dir, content)
	}
	neighbour.release()
	n.assertAbsent(t, filepath.Dir(d.datasetDir))
}

func TestDatasetWithoutANodeMountGoesWithItsLastReader(t *testing.T) {
	n := newNode(t)
	idle, inUse := n.createNodeMount("idle", "tmpfs"), n.createNodeMount("in-use", "tmpfs")
	n.mountTmpfs(idle.root, "idle")
	n.mountTmpfs(inUse.root, "in use")
	target := n.publish(inUse.request())

	n.plugin.Stop(syscall.SIGKILL)
	require.NoError(t, n.api.Delete(t.Context(), idle.nodeMount))
	require.NoError(t, n.api.Delete(t.Context(), inUse.nodeMount))
	n.start()
	harness.Eventually(t, func(c *assert.CollectT) { n.assertAbsent(c, idle.datasetDir) })
	n.reads(inUse.root, "in use")

	n.unpublish(target)
	harness.Eventually(t, func(c *assert.CollectT) { n.assertAbsent(c, inUse.datasetDir) })
}
