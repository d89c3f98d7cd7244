package e2e

import (
	"fmt"
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

func vineyardExample(c *rig.Case) (*v1alpha1.Dataset, *v1alpha1.VineyardRuntime) {
	rig.NeedImages(c.T, rig.VineyardImage, rig.PythonImage)
	dataset, runtime := &v1alpha1.Dataset{}, &v1alpha1.VineyardRuntime{}
	rig.Example(c.T, "vineyard.yaml", dataset, runtime)
	dataset.ObjectMeta, runtime.ObjectMeta = c.Meta("d"), c.Meta("d")
	return dataset, runtime
}

func withPython(pod *corev1.Pod) {
	app := &pod.Spec.Containers[0]
	app.Image, app.VolumeMounts[0].MountPath = rig.PythonImage, "/var/run/vineyard"
}

// python runs the code with a client that has been given no settings, and leaves out that client's own line.
func python(code string) string {
	return `python -c 'import numpy, vineyard; client = vineyard.connect(); ` + code +
		`' >/tmp/out && sed /RDMA/d /tmp/out`
}

const (
	putArray   = `print(repr(client.put(numpy.arange(131072), persist=True)))`
	sumOfArray = "8589869056"
)

func getArray(id string) string {
	return python(`print(client.get(vineyard.ObjectID("` + id + `"), fetch=True).sum())`)
}

func TestVineyardPassesAnArrayBetweenPodsAndNodes(t *testing.T) {
	c := parallel(t)
	dataset, runtime := vineyardExample(c)
	runtime.Spec.Replicas, runtime.Spec.Worker.NodeSelector = 1, map[string]string{corev1.LabelHostname: rig.Node1}
	c.Create(dataset, runtime)
	// Both are made ahead of the claim, and must not start without the config.
	near := c.Pod("near", "d", withPython,
		rig.Running("cat /var/run/vineyard/vineyard-config.yaml; exec sleep infinity"))
	near.Spec.SecurityContext = &corev1.PodSecurityContext{RunAsUser: new(int64(1000))}
	near.Spec.TerminationGracePeriodSeconds = new(int64(1))
	far := c.Pod("far", "d", withPython, rig.On(rig.Node2))
	c.Create(near, far)
	beside, away := c.Await(near, "app"), c.Await(far, "app")
	_, first := beside.FirstLine()
	assert.Equal(t, "Vineyard:", first)

	id := c.Start(c.Pod("writer", "d", withPython)).Run(python(putArray))
	assert.Equal(t, "True", beside.Run(python("print(client.has_ipc_client())")))
	assert.Equal(t, sumOfArray, beside.Run(getArray(id)))
	assert.Equal(t, "False", away.Run(python("print(client.has_ipc_client())")))
	assert.Equal(t, sumOfArray, away.Run(getArray(id)))
	c.CacheState(dataset, "cached", "1.00MiB")
	c.CacheState(dataset, "cacheCapacity", "256.00MiB")

	worker, fuses := c.Await(c.Worker(t, "d", 0), "vineyard-worker"), c.FusePods(t, "d")
	rig.Unprivileged(t, worker.Pod, c.Master("d", "vineyard").Pod, &fuses[0], &fuses[1])
	worker.Signal("vineyardd", syscall.SIGKILL)
	beside.Prints(python("print(client.has_ipc_client(), client.status.memory_usage)"), "True 0")
	beside.Undisturbed()
}

func TestVineyardFollowsScalingAndANewEtcd(t *testing.T) {
	rig.MoreEngineTests(t)
	c := parallel(t)
	dataset, runtime := vineyardExample(c)
	runtime.Spec.Replicas = 1
	runtime.Spec.Master.NetworkMode = v1alpha1.ContainerNetwork
	runtime.Spec.Worker.NetworkMode = v1alpha1.ContainerNetwork
	runtime.Spec.Worker.Options = map[string]string{"colour": "red"}
	c.Create(dataset, runtime)
	c.Condition(dataset, "Ready", true)
	c.Condition(dataset, "SpecApplied", false, "FieldIgnored", "worker.options.colour")
	one, two := c.Start(c.Pod("one", "d", withPython)), c.Start(c.Pod("two", "d", withPython, rig.On(rig.Node2)))
	endpoint := func(i int) string { return fmt.Sprintf("d-worker-%d.d-worker.%s:9600", i, c.Namespace) }
	const endpoints = "/var/run/vineyard/rpc-conf/VINEYARD_RPC_ENDPOINT"
	one.Reads(endpoints, endpoint(0))

	rig.Kubectl(t, "scale", "-n", c.Namespace, "vineyardruntime/d", "--replicas=2")
	workers := c.RolledOut(runtime, 2)
	one.Reads(endpoints, endpoint(0)+","+endpoint(1))
	assert.Equal(t, sumOfArray, two.Run(getArray(one.Run(python(putArray)))))
	status := c.Sluice(t, "status", "d").Out
	assert.Regexp(t, `(?s)masters.*d-master-0.*workers.*d-worker-1`, status)

	c.Remove(c.Master("d", "vineyard").Pod)
	c.Gone(workers[0], workers[1])
	for i, pod := range c.RolledOut(runtime, 2) {
		assert.Equal(t, workers[i].Spec.NodeName, pod.Spec.NodeName)
	}
	assert.Equal(t, sumOfArray, two.Run(getArray(one.Run(python(putArray)))))

	rig.Kubectl(t, "scale", "-n", c.Namespace, "vineyardruntime/d", "--replicas=1")
	c.RolledOut(runtime, 1)
	for _, reader := range []rig.Container{one, two} {
		reader.Reads(endpoints, endpoint(0))
		reader.Prints(python("print(client.connected)"), "True")
	}
}

func TestVineyardServesGuestsSidecarsAndALocalStore(t *testing.T) {
	rig.MoreEngineTests(t)
	c := parallel(t)
	dataset, runtime := vineyardExample(c)
	runtime.Spec.Replicas = 1
	runtime.Spec.Master.Replicas = 3
	runtime.Spec.Master.NetworkMode = v1alpha1.ContainerNetwork
	c.Create(dataset, runtime, c.Guest("guest", dataset, ""))
	c.Condition(dataset, "MasterReady", true)
	id := c.Start(c.Pod("guest", "guest", withPython)).Run(python(putArray))
	sidecar := c.Start(c.Pod("sidecar", "d", withPython, rig.WithSidecar, rig.On(rig.Node2)))
	assert.Equal(t, sumOfArray, sidecar.Run(getArray(id)))
	rig.Unprivileged(t, sidecar.Pod)

	c.Edit(runtime, func() { runtime.Spec.Fuse.Options = map[string]string{"size": "64Mi"} })
	local := c.Start(c.Pod("local", "d", withPython, rig.WithSidecar, rig.On(rig.Node2)))
	assert.Equal(t, "67108864", local.Run(python("print(client.status.memory_limit)")))
	assert.Equal(t, sumOfArray, local.Run(getArray(id)))
}

func TestVineyardSpillsAndUsesAnEtcdOfTheUsers(t *testing.T) {
	rig.MoreEngineTests(t)
	c := parallel(t)
	address := rig.Address()
	etcd := exec.CommandContext(t.Context(), "etcd", "--data-dir", t.TempDir(), "--listen-client-urls",
		"http://"+address,
		"--advertise-client-urls", "http://"+address, "--listen-peer-urls", "http://"+rig.Address())
	require.NoError(t, etcd.Start())
	t.Cleanup(func() { _ = etcd.Wait() })
	dataset, runtime := vineyardExample(c)
	runtime.Spec.Replicas, runtime.Spec.Worker.NodeSelector = 1, map[string]string{corev1.LabelHostname: rig.Node1}
	runtime.Spec.Master.Endpoint.URI = "http://" + address
	runtime.Spec.TieredStore.Levels[0].Quota = new(resource.MustParse("64Mi"))
	runtime.Spec.TieredStore.Levels = append(runtime.Spec.TieredStore.Levels, c.Tier("1Gi").Levels...)
	c.Create(dataset, runtime)
	writer := c.Start(c.Pod("writer", "d", withPython))
	for range 3 {
		writer.Run(python(`[client.put(numpy.ones(1 << 20)) for _ in range(5)]`))
	}
	assert.NotEmpty(t, c.CacheFiles(t, rig.Node1))
	c.NoCondition(dataset, "MasterReady")

	c.Remove(writer.Pod, dataset)
	assert.Empty(t, c.CacheFiles(t, rig.Node1))
}
