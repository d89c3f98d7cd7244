package plugin_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"

	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/tests/integration/harness"
)

func TestAttributesOutsideADatasetAreRefused(t *testing.T) {
	d := newNode(t).createNodeMount("data", "tmpfs")
	d.mountTmpfs(d.root, "root")
	d.mountTmpfs(d.path("private"), "private")
	for attribute, values := range map[string][]string{
		"fluid_path": {
			"", "thin-fuse", d.path("private"), d.path("mnt"), d.path("mnt/bin/current"), d.datasetDir,
			d.root + "/../../../../../private",
			d.path("mnt-other/thin/lab/data/thin-fuse"), d.path("mnt") + "/thin/../../thin-fuse",
		},
		"fluid_sub_path": {"..", "a/../../.sluice", "/../../../../../private"},
	} {
		for _, value := range values {
			r := d.request()
			r.VolumeContext[attribute] = value
			d.assertRefused(r, codes.InvalidArgument, attribute)
			d.assertAbsent(t, r.GetTargetPath())
		}
	}
	assert.Empty(t, d.ledger())
}

func TestSymlinkInThePlaceOfTheRootIsNotFollowed(t *testing.T) {
	n := newNode(t)
	n.mountTmpfs(n.path("private"), "private")
	for name, skip := range map[string]bool{"checked": false, "unchecked": true} {
		d := n.createNodeMount(name, "tmpfs", func(spec *record.Spec) {
			spec.SkipCheck, spec.Mounts = skip, []record.Mount{{Path: "/"}}
		})
		require.NoError(t, os.Symlink(n.path("private"), d.root))
		n.assertWithheld(d.request())
	}
}

func TestSymlinkInASubPathIsNotFollowed(t *testing.T) {
	d := newNode(t).createNodeMount("data", "tmpfs")
	d.mountTmpfs(d.root, "root")
	d.hello(d.path("private/inner"), "private")
	require.NoError(t, os.Symlink(d.path("private"), filepath.Join(d.root, "link")))
	for _, subPath := range []string{"link", "link/inner"} {
		r := d.request()
		r.VolumeContext["fluid_sub_path"] = subPath
		d.assertRefused(r, codes.Unavailable, "symlink, which Sluice does not follow")
		d.assertAbsent(t, r.GetTargetPath())
	}
	assert.Empty(t, d.ledger())
}

func TestSymlinksInTheStateDirAreNotFollowed(t *testing.T) {
	n := newNode(t)
	n.hello(n.path("private"), "private")
	for name, link := range map[string]struct{ from, to string }{
		"directory": {"", "private"}, "note": {"exit.json", "private/hello"},
		"draft": {"exit.json.new", "private/hello"},
	} {
		d := n.plan(name, "tmpfs")
		require.NoError(t, os.MkdirAll(filepath.Dir(d.stateFile(link.from)), 0o755))
		require.NoError(t, os.Symlink(n.path(link.to), d.stateFile(link.from)))
		require.NoError(t, n.api.Create(t.Context(), d.nodeMount))
		harness.Eventually(t, func(c *assert.CollectT) {
			note, _ := os.ReadFile(d.stateFile("exit.json")) // it may not be there yet
			assert.Contains(c, string(note), d.nodeMount.Spec.Pod.UID)
		})
		n.reads(n.path("private"), "private")
		assert.NoFileExists(t, n.path("private/exit.json"))
	}
}
