package plugin_test

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/container-storage-interface/spec/lib/go/csi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/clientcmd"
	registration "k8s.io/kubelet/pkg/apis/pluginregistration/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/tests/integration/harness"
)

const registrySocket = "kubelet/plugins_registry/fuse.csi.fluid.io-reg.sock"

func TestRegistersWithKubelet(t *testing.T) {
	n := newNode(t)
	kubelet := registration.NewRegistrationClient(n.dial(n.path(registrySocket)))
	info, err := kubelet.GetInfo(t.Context(), &registration.InfoRequest{}, grpc.WaitForReady(true))
	require.NoError(t, err)
	assert.Equal(t, []string{"CSIPlugin", "fuse.csi.fluid.io", n.socket()},
		[]string{info.GetType(), info.GetName(), info.GetEndpoint()})
	assert.Contains(t, info.GetSupportedVersions(), "1.0.0")
	self, err := csi.NewNodeClient(n.dial(info.GetEndpoint())).NodeGetInfo(t.Context(), &csi.NodeGetInfoRequest{})
	require.NoError(t, err)
	assert.Equal(t, n.name, self.GetNodeId())
	n.health.Await(t, "/healthz", http.StatusOK)
	n.health.Await(t, "/readyz", http.StatusInternalServerError)

	_, err = kubelet.NotifyRegistrationStatus(t.Context(), &registration.RegistrationStatus{PluginRegistered: true})
	require.NoError(t, err)
	n.health.Await(t, "/readyz", http.StatusInternalServerError)
	second := registration.NewRegistrationClient(
		n.dial(n.path("kubelet/plugins_registry/agent.csi.sluice.dev-reg.sock")),
	)
	_, err = second.NotifyRegistrationStatus(t.Context(), &registration.RegistrationStatus{PluginRegistered: true},
		grpc.WaitForReady(true))
	require.NoError(t, err)
	n.health.Await(t, "/readyz", http.StatusOK)
	assert.NoError(t, exec.Command(n.path("mnt/bin/current/sluice"), "--version").Run(), "FUSE pods run this copy")

	assert.Zero(t, n.plugin.Stop(syscall.SIGTERM))
	n.assertAbsent(t, n.path(registrySocket))
}

func TestKubeletsRefusalEndsThePlugin(t *testing.T) {
	n := newNode(t)
	kubelet := registration.NewRegistrationClient(n.dial(n.path(registrySocket)))
	// The plugin may be gone before it has answered.
	_, _ = kubelet.NotifyRegistrationStatus(t.Context(), &registration.RegistrationStatus{Error: "the name is taken"},
		grpc.WaitForReady(true))
	assert.Equal(t, 1, n.plugin.Wait())
	assert.Contains(t, n.plugin.Log(), "kubelet refused the plugin: the name is taken")
}

func TestWaitsWhileAnotherPluginHasTheSocket(t *testing.T) {
	t.Parallel()
	n := idleNode(t)
	require.NoError(t, os.MkdirAll(n.path(pluginDir), 0o750))
	other, err := net.Listen("unix", n.socket())
	require.NoError(t, err)
	n.launch()
	harness.Eventually(t, func(c *assert.CollectT) {
		assert.Contains(c, n.plugin.Log(), "another CSI plugin serves this node")
	})
	n.assertAbsent(t, n.path(registrySocket))

	require.NoError(t, other.Close())
	n.awaitServing()
}

func TestNodeMayReportOnlyOnItself(t *testing.T) {
	t.Parallel()
	n, other := idleNode(t), idleNode(t)
	config, err := clientcmd.BuildConfigFromFlags("", n.api.Kubeconfig(t, "sluice-node", n.name))
	require.NoError(t, err)
	asPlugin, err := client.New(config, client.Options{Scheme: n.api.Scheme()})
	require.NoError(t, err)
	own, foreign := n.plan("data", "tmpfs").nodeMount, other.plan("data", "tmpfs").nodeMount
	require.NoError(t, n.api.Create(t.Context(), own))
	require.NoError(t, n.api.Create(t.Context(), foreign))

	own.Status.State, foreign.Status.State = "Dead", "Dead"
	harness.Eventually(t, func(c *assert.CollectT) { // a new policy takes a moment to apply
		err := asPlugin.Status().Update(t.Context(), foreign.DeepCopy(), client.DryRunAll)
		assert.True(c, apierrors.IsForbidden(err))
		assert.ErrorContains(c, err, "only on its own node")
	})
	assert.NoError(t, asPlugin.Status().Update(t.Context(), own))
}
