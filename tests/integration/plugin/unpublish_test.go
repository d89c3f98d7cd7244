package plugin_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/container-storage-interface/spec/lib/go/csi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func TestUnpublishClearsATargetInAnyState(t *testing.T) {
	t.Parallel()
	for _, method := range methods {
		for state, spoil := range map[string]func(d *served, client fuseClient, view string){
			"healthy": func(*served, fuseClient, string) {},
			"frozen":  func(d *served, client fuseClient, _ string) { client.Freeze(d.T) },
			"dead": func(d *served, client fuseClient, view string) {
				client.Stop(syscall.SIGKILL)
				_, err := read(view)
				require.ErrorIs(d, err, syscall.ENOTCONN)
			},
			"stacked": func(d *served, _ fuseClient, view string) {
				d.plugin.Freeze(d.T) // or its repair may take one layer away from under the next
				defer d.plugin.Signal(syscall.SIGCONT)
				for range 3 {
					require.NoError(d, unix.Mount("layer", view, "tmpfs", 0, ""))
				}
			},
			"unmounted": func(d *served, _ fuseClient, view string) {
				require.NoError(d, unix.Unmount(view, unix.MNT_DETACH))
			},
		} {
			t.Run(method+" "+state, func(t *testing.T) {
				d := newNode(t).createNodeMount("data", "rclone", by(method))
				client := d.mountFUSE(d.root, "root")
				d.mountTmpfs(filepath.Join(d.root, "sub"), "sub")
				target, neighbour := d.publish(d.request()), d.publish(d.request())
				view, err := filepath.EvalSymlinks(target)
				require.NoError(t, err)
				require.Len(t, d.mounts(view), 2)
				source := d.mounts(d.root)

				spoil(d, client, view)
				d.unpublish(target)
				d.assertAbsent(t, view)
				assert.Len(t, d.ledger(), 1)
				d.reads(client.remote, "root")
				if state != "dead" {
					assert.Equal(t, source, d.mounts(d.root))
					client.Signal(syscall.SIGCONT)
					d.reads(neighbour, "root")
					d.reads(filepath.Join(neighbour, "sub"), "sub")
				}
			})
		}
	}
}

func TestUnpublishOfWhatWasNeverPublished(t *testing.T) {
	n := newNode(t)
	n.unpublish(n.path("kubelet/pods/gone/volumes/mount"))

	n.hello(n.path("private"), "private")
	require.NoError(t, os.Symlink(n.path("private"), n.path("kubelet/link")))
	n.unpublish(n.path("kubelet/link"))
	n.reads(n.path("private"), "private")

	_, err := n.csi.NodeUnpublishVolume(t.Context(),
		&csi.NodeUnpublishVolumeRequest{VolumeId: "any", TargetPath: n.path("private")})
	assert.ErrorContains(t, err, "not empty")
	n.reads(n.path("private"), "private")
}
