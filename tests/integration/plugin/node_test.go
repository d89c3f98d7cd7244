package plugin_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/container-storage-interface/spec/lib/go/csi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials/insecure"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/tests/integration/apiserver"
	"github.com/sluice/sluice/tests/integration/harness"
)

const (
	pluginDir = "kubelet/csi-plugins/fuse.csi.fluid.io"
	// mark is a part of every secret.
	mark = "marked-secret"
)

// node is a machine with a plugin. Its disk is a tmpfs, so cleaning up deletes no file. Its datasets are in the
// namespace of its own name.
type node struct {
	*testing.T
	api       *apiserver.Server
	name, dir string
	plugin    *harness.Process
	health    harness.Health
	csi       csi.NodeClient
}

func newNode(t *testing.T, flags ...string) *node {
	t.Helper()
	t.Parallel()
	n := idleNode(t)
	n.start(flags...)
	return n
}

func idleNode(t *testing.T) *node {
	t.Helper()
	harness.Need(t, "unshare", "rclone", "fusermount3", "/dev/fuse")
	n := &node{T: t, api: apiserver.Shared(t)}
	var err error
	n.dir, err = os.MkdirTemp("", "node")
	require.NoError(t, err)
	t.Cleanup(func() {
		require.NoError(t, linux.DetachAll(n.dir))
		require.NoError(t, os.Remove(n.dir))
	})
	require.NoError(t, unix.Mount("disk", n.dir, "tmpfs", 0, "mode=0755"))
	require.NoError(t, unix.Mount("", n.dir, "", unix.MS_SHARED, ""))
	n.name = filepath.Base(n.dir)
	require.NoError(t, n.api.Create(t.Context(), &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: n.name}}))
	require.NoError(t, n.api.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: n.name}}))
	n.csi = csi.NewNodeClient(n.dial(n.socket()))
	return n
}

func (n *node) path(parts ...string) string { return filepath.Join(n.dir, filepath.Join(parts...)) }

func (n *node) socket() string { return n.path(pluginDir, "csi.sock") }

func (n *node) dial(socket string) *grpc.ClientConn {
	n.Helper()
	soon := backoff.Config{BaseDelay: 20 * time.Millisecond, Multiplier: 1, MaxDelay: 20 * time.Millisecond}
	connection, err := grpc.NewClient("unix://"+socket, grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: soon, MinConnectTimeout: harness.Patience}))
	require.NoError(n, err)
	n.Cleanup(func() { connection.Close() })
	return connection
}

func (n *node) start(flags ...string) {
	n.Helper()
	n.launch(flags...)
	n.awaitServing()
}

// launch gives the plugin a mount namespace of its own, as in its pod, so the tests see only what propagates to the
// host.
func (n *node) launch(flags ...string) {
	n.Helper()
	n.health = harness.NewHealth()
	command := exec.Command("unshare", slices.Concat(
		[]string{"--mount", "--propagation=unchanged", harness.Binary()}, n.api.Args(n.T, "DaemonSet", "sluice-node"),
		[]string{"--kubelet-root=" + n.path("kubelet"), "--mount-root=" + n.path("mnt"), "--log-level=debug"},
		n.health.Flags(), flags)...)
	command.Env = []string{"NODE_NAME=" + n.name, "KUBECONFIG=" + n.api.Kubeconfig(n.T, "sluice-node", n.name)}
	plugin := harness.Start(n.T, command)
	n.plugin = plugin
	n.Cleanup(func() {
		plugin.Stop(syscall.SIGKILL)
		n.api.AssertRightsSuffice(n.T)
		assert.NotContains(n, plugin.Log(), mark)
		harness.AssertNoRace(n.T, plugin.Log())
		if n.Failed() {
			n.Log(plugin.Log())
		}
	})
}

func (n *node) awaitServing() {
	n.Helper()
	harness.Eventually(n.T, func(c *assert.CollectT) {
		_, err := n.csi.NodeGetInfo(n.Context(), &csi.NodeGetInfoRequest{})
		assert.NoError(c, err)
	})
}

// mounts returns those at or below dir, hidden ones included.
func (n *node) mounts(dir string) mount.Table {
	table, err := linux.Table()
	assert.NoError(n, err)
	return table.Below(dir)
}

// hello writes the file by which the tests tell one file system from another.
func (n *node) hello(dir, content string) {
	n.Helper()
	require.NoError(n, os.MkdirAll(dir, 0o755))
	require.NoError(n, os.WriteFile(filepath.Join(dir, "hello"), []byte(content), 0o644))
}

func (n *node) mountTmpfs(point, content string) {
	n.Helper()
	require.NoError(n, os.MkdirAll(point, 0o755))
	require.NoError(n, unix.Mount("memory", point, "tmpfs", 0, ""))
	n.hello(point, content)
}

// fuseClient is rclone, serving a directory of the node.
type fuseClient struct {
	*harness.Process
	remote string
}

func (n *node) mountFUSE(point, content string) fuseClient {
	n.Helper()
	remote, err := os.MkdirTemp(n.dir, "remote")
	require.NoError(n, err)
	n.hello(remote, content)
	require.NoError(n, os.MkdirAll(point, 0o755))
	client := harness.Start(n.T,
		exec.Command("rclone", "mount", remote, point, "--config=", "--cache-dir="+n.path("cache"), "--attr-timeout=0"))
	n.Cleanup(func() { client.Stop(syscall.SIGKILL) })
	n.awaitReads(point, content)
	return fuseClient{client, remote}
}

func read(dir string) (string, error) {
	var content []byte
	if err := harness.Guarded(func() (err error) {
		content, err = os.ReadFile(filepath.Join(dir, "hello"))
		return err
	}); err != nil {
		return "", err
	}
	return string(content), nil
}

func write(dir string) error {
	return harness.Guarded(func() error { return os.WriteFile(filepath.Join(dir, "written"), []byte("text"), 0o644) })
}

func (n *node) reads(dir, want string) {
	n.Helper()
	content, err := read(dir)
	require.NoError(n, err)
	assert.Equal(n, want, content)
}

func (n *node) awaitReads(dir, want string) {
	n.Helper()
	harness.Eventually(n.T, func(c *assert.CollectT) {
		content, err := read(dir)
		require.NoError(c, err)
		assert.Equal(c, want, content)
	})
}

// assertAbsent does not touch a path that has a mount, which might not answer.
func (n *node) assertAbsent(t assert.TestingT, path string) {
	if assert.Empty(t, n.mounts(path)) {
		_, err := os.Lstat(path)
		assert.ErrorIs(t, err, os.ErrNotExist)
	}
}

// ledger returns the names of the publications' files.
func (n *node) ledger() (names []string) {
	n.Helper()
	entries, err := os.ReadDir(n.path(pluginDir, "ledger"))
	require.NoError(n, err)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "publication-") {
			names = append(names, entry.Name())
		}
	}
	return names
}
