package controller_test

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/sluice/sluice/adapters/kube"
	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	adapters "github.com/sluice/sluice/adapters/kube/controller"
	"github.com/sluice/sluice/adapters/kube/datasets"
	"github.com/sluice/sluice/app/controller"
	"github.com/sluice/sluice/tests/contract"
	"github.com/sluice/sluice/tests/integration/apiserver"
	"github.com/sluice/sluice/tests/integration/harness"
)

// realPorts runs the adapters in this process, with the chart's rights and no controller.
func realPorts(t *testing.T) (adapters.Ports, manager.Manager) {
	stopShared()
	config, err := clientcmd.BuildConfigFromFlags("", apiserver.Shared(t).Kubeconfig(t, "sluice-controller", ""))
	require.NoError(t, err)
	config.QPS = -1
	options, err := kube.ManagerOptions()
	require.NoError(t, err)
	options.Metrics.BindAddress = "0"
	mgr, err := manager.New(config, options)
	require.NoError(t, err)

	settings := datasets.Settings{MountRoot: "/runtime-mnt"}
	settings.Pods.Version, settings.Engines.JuiceFS.CommunityImage = "v1", "localhost/juicefs:1"
	settings.Pods.Image = "localhost/sluice:1"
	ports, err := adapters.NewPorts(mgr, settings, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	stopped := make(chan error)
	go func() { stopped <- mgr.Start(t.Context()) }()
	t.Cleanup(func() { assert.NoError(t, <-stopped) })
	require.True(t, mgr.GetCache().WaitForCacheSync(t.Context()))
	return ports, mgr
}

func TestTheAdaptersKeepThePortsPromises(t *testing.T) {
	ports, mgr := realPorts(t)
	contract.Controller(t, func(t *testing.T) contract.Cluster {
		r := rigAt(t, unique(), "data")
		r.dataset.Spec.Mounts = []v1alpha1.Mount{{Name: "vol", MountPoint: "juicefs:///"}}
		r.dataset.Spec.SharedEncryptOptions = []v1alpha1.EncryptOption{fromSecret("metaurl", "creds", "key")}
		runtime := &v1alpha1.JuiceFSRuntime{ObjectMeta: r.meta(r.key.Name)}
		runtime.Spec.Replicas = 2
		secret := r.secret("creds", map[string]string{"key": "redis://" + r.key.Namespace})
		r.create(r.node, secret, r.dataset, runtime)
		cachedSecret := kube.Metadata("Secret")
		cachedSecret.ObjectMeta = secret.ObjectMeta
		harness.Eventually(t, func(c *assert.CollectT) {
			for _, object := range []client.Object{r.node, cachedSecret, r.dataset, runtime} {
				assert.NoError(c, mgr.GetCache().Get(t.Context(), client.ObjectKeyFromObject(object), object))
			}
		})
		return contract.Cluster{
			Node: r.node.Name,
			Ports: func() controller.Dataset {
				pass, err := ports(t.Context(), r.key)
				require.NoError(t, err)
				return pass
			},
			AddReader: func() { r.create(r.readerPod()) },
			AddLoad: func(name string) {
				load := &v1alpha1.DataLoad{ObjectMeta: r.meta(name)}
				load.Spec.Dataset.Name = r.key.Name
				r.create(load)
			},
		}
	})
}
