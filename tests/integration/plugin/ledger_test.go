package plugin_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/tests/integration/harness"
)

// An upgraded plugin finds files like those in testdata/ledger, so they must never be edited to suit the code.
const sampleLedger = "testdata/ledger"

func readJSON(t require.TestingT, file string, value any) string {
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, value))
	return string(text)
}

// inherit puts the sample ledger on the node, moved to the node's paths, and returns its publication.
func (n *node) inherit() (p mount.Publication) {
	n.Helper()
	ledger := n.path(pluginDir, "ledger")
	require.NoError(n, os.CopyFS(ledger, os.DirFS(sampleLedger)))
	file := filepath.Join(ledger, n.ledger()[0])
	text := readJSON(n, file, &p)
	require.Equal(n, "publication-"+mount.TargetID(p.Target)+".json", filepath.Base(file),
		"the name also locates a symlink's view")
	again, err := json.Marshal(p)
	require.NoError(n, err)
	var stored, understood map[string]any
	readJSON(n, file, &stored)
	require.NoError(n, json.Unmarshal(again, &understood))
	require.Subset(n, understood, stored, "every field is still known")

	text = strings.NewReplacer("/var/lib/kubelet", n.path("kubelet"), "/runtime-mnt", n.path("mnt"), "lab", n.name).
		Replace(text)
	require.NoError(n, json.Unmarshal([]byte(text), &p))
	require.NoError(n, os.Remove(file))
	require.NoError(n, os.WriteFile(filepath.Join(ledger, "publication-"+mount.TargetID(p.Target)+".json"),
		[]byte(text), 0o600))
	return p
}

func TestPluginCarriesOnFromTheLedgerOfAnEarlierRelease(t *testing.T) {
	t.Parallel()
	n := idleNode(t)
	d, target := n.plan("data", "tmpfs"), n.inherit().Target
	part, view := filepath.Join(d.root, "part"), n.path("mnt/.views", mount.TargetID(target))
	n.mountTmpfs(part, "part")
	require.NoError(t, os.MkdirAll(view, 0o750))
	require.NoError(t, os.MkdirAll(filepath.Dir(target), 0o750))
	require.NoError(t, unix.Mount(part, view, "", unix.MS_BIND, ""))
	require.NoError(t, unix.Mount("", view, "", unix.MS_PRIVATE, ""))
	require.NoError(t, unix.Mount("", view, "", unix.MS_SHARED, ""),
		"cut off from the source, and shared with the plugin")
	require.NoError(t, os.Symlink(view, target))
	require.NoError(t, n.api.Create(t.Context(), d.nodeMount))
	n.start()

	// Only the ledger says where the view is, what it shows, and that it is read-only.
	n.mountTmpfs(filepath.Join(part, "late"), "late")
	n.awaitReads(filepath.Join(target, "late"), "late")
	assert.ErrorIs(t, write(filepath.Join(target, "late")), syscall.EROFS)

	var inherited, rewritten []any
	readJSON(t, filepath.Join(sampleLedger, "origins.json"), &inherited)
	harness.Eventually(t, func(c *assert.CollectT) {
		readJSON(c, n.path(pluginDir, "ledger/origins.json"), &rewritten)
		assert.Greater(c, len(rewritten), len(inherited))
	})
	assert.Subset(t, rewritten, inherited)

	n.unpublish(target)
	n.assertAbsent(t, view)
	assert.Empty(t, n.ledger())
}

func TestLedgerFilesThatACrashLeftAreDropped(t *testing.T) {
	t.Parallel()
	n := idleNode(t)
	n.inherit() // its pod's directory does not exist
	for name, text := range map[string]string{"origins.json": "", "publication-cut.json": `{"target":"/var/l`} {
		require.NoError(t, os.WriteFile(n.path(pluginDir, "ledger", name), []byte(text), 0o600))
	}
	n.start()
	assert.Empty(t, n.ledger())
	d := n.createNodeMount("data", "tmpfs")
	n.mountTmpfs(d.root, "root")
	n.reads(n.publish(d.request()), "root")
}
