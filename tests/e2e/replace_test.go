package e2e

import (
	"fmt"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

// loaded is a dataset under a loader. Edit gives its FUSE pod another spec.
type loaded struct {
	*rig.Case
	dataset *v1alpha1.Dataset
	loader  rig.Container
	edit    func(round int)
}

func loadedThin(t *testing.T, preset string) *loaded {
	c := rig.NewRestricted(t)
	dataset := c.DatasetOn("d", c.MinIO())
	runtime := c.Serve(dataset, c.AgentRun(v1alpha1.Client{Preset: preset}), withTier(c))
	return &loaded{Case: c, dataset: dataset, edit: func(round int) {
		c.Edit(runtime, func() { runtime.Spec.Fuse.Resources = rig.Memory(fmt.Sprint(2048+round, "Mi")) })
	}}
}

func loadedJuiceFS(t *testing.T) *loaded {
	c := withRedis(rig.NewRestricted(t))
	dataset, runtime := c.JuiceFS("d", c.Store.Endpoint())
	c.Create(dataset, runtime)
	return &loaded{Case: c, dataset: dataset, edit: func(round int) {
		c.Edit(runtime, func() {
			runtime.Spec.Fuse.Image, runtime.Spec.Fuse.ImageTag = rig.JuiceFSImage, fmt.Sprint(2-round%2)
		})
	}}
}

// It runs alone, since it restarts the node plugin.
func TestReplacedFusePodsFailNoCallOfALoader(t *testing.T) {
	all := []*loaded{loadedThin(t, "rclone"), loadedThin(t, "s3fs"), loadedJuiceFS(t)}
	for _, d := range all {
		d.loader = startLoader(d.Case)
	}
	// after makes the fault under each loader, and waits until all have another agent.
	after := func(fault func(*loaded, rig.Container)) {
		t.Helper()
		var before []rig.Container
		for _, d := range all {
			before = append(before, d.Fuse("d"))
			fault(d, before[len(before)-1])
		}
		for i, d := range all {
			rig.Eventually(t, func(t *assert.CollectT) {
				pods := d.FusePods(t, "d")
				require.Len(t, pods, 1)
				require.NotEmpty(t, pods[0].Status.ContainerStatuses)
				now := pods[0].Status.ContainerStatuses[0]
				require.NotNil(t, now.State.Running)
				assert.NotEqual(t, before[i].Status.ContainerStatuses[0].ContainerID, now.ContainerID)
			})
			outlast(t, d.loader)
		}
	}
	for round := range *soakRounds {
		after(func(_ *loaded, fuse rig.Container) { fuse.Signal("sluice", syscall.SIGKILL) })
		rig.KillSystem(t, "node")
		rig.AwaitSystem(t)
		after(func(_ *loaded, fuse rig.Container) {
			require.NoError(t, rig.API.SubResource("eviction").Create(t.Context(), fuse.Pod, &policyv1.Eviction{}))
		})
		after(func(d *loaded, _ rig.Container) { d.edit(round) })
	}
	for _, d := range all {
		d.Condition(d.dataset, "FuseUpToDate", true)
		d.Event(d.loader.Pod, "open files carry on")
		d.loader.Undisturbed()
	}
}

func TestARolloutStopsAtABadImageAndWaitsForWriters(t *testing.T) {
	c := parallel(t)
	store := c.MinIO()
	dataset := c.DatasetOn("d", store)
	runtime := c.Serve(dataset, nil)
	writer := c.Start(c.Pod("writer", "d", rig.Running(`trap 'exit 0' TERM; exec 3>/data/log; echo begun >&3
		until [ -e /tmp/go ]; do sleep 0.1; done 3>&-; echo ended >&3; exec 3>&-; sleep infinity & wait`)))
	fuse := c.Fuse("d")
	assert.Equal(t, corev1.PodQOSBurstable, fuse.Status.QOSClass)

	c.Edit(runtime, func() { runtime.Spec.Fuse.Image, runtime.Spec.Fuse.ImageTag = "localhost/busybox", "1" })
	c.Condition(dataset, "FuseUpToDate", false, "RolloutStopped", "canary pod", "kubectl logs")
	c.Condition(dataset, "Ready", true)
	c.Edit(runtime, func() {
		runtime.Spec.Fuse.Image, runtime.Spec.Fuse.ImageTag = "", ""
		runtime.Spec.Fuse.Env = []corev1.EnvVar{{Name: "EDITED", Value: "yes"}}
	})
	c.Condition(dataset, "FuseUpToDate", false, "AwaitsWriters", rig.Node1)
	c.Edit(runtime, func() { runtime.Spec.UpdateStrategy = "OnDelete" })
	c.Condition(dataset, "FuseUpToDate", false, "ReadersAttached", rig.Node1)
	fuse.Undisturbed()

	c.Edit(runtime, func() { runtime.Spec.UpdateStrategy = "" })
	writer.Run("touch /tmp/go")
	c.Gone(fuse.Pod)
	c.Condition(dataset, "FuseUpToDate", true)
	assert.Equal(t, "begun\nended", writer.Run("cat /data/log"))
	assert.Equal(t, "begun\nended\n", store.Get("log"))

	// The node now has nothing new to report, but must still say that no file is open.
	fuse = c.Fuse("d")
	c.Edit(runtime, func() { runtime.Spec.Fuse.Env = nil })
	c.Gone(fuse.Pod)
}

// It runs alone, since it fills a node.
func TestAFusePodDoesNotEvictTheReaderThatFillsItsNode(t *testing.T) {
	c := rig.New(t)
	c.Serve(c.Dataset("d", "a"), nil)
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: rig.Node2}}
	c.Refresh(t, node)
	left := node.Status.Allocatable.Memory().DeepCopy()
	var pods corev1.PodList
	require.NoError(t, rig.API.List(t.Context(), &pods))
	for _, pod := range pods.Items {
		for _, container := range pod.Spec.Containers {
			if pod.Spec.NodeName == rig.Node2 && pod.Status.Phase != corev1.PodSucceeded &&
				pod.Status.Phase != corev1.PodFailed {
				left.Sub(*container.Resources.Requests.Memory())
			}
		}
	}
	left.Sub(resource.MustParse("1Mi"))
	pod := c.Pod("reader", "d", rig.On(rig.Node2))
	pod.Spec.Containers[0].Resources.Requests = corev1.ResourceList{corev1.ResourceMemory: left}
	assert.Equal(t, "a", c.Start(pod).Run("cat /data/a/hello"))
	assert.Equal(t, "1Mi", c.Fuse("d").Spec.Containers[0].Resources.Requests.Memory().String())
}

func TestFusePodsPassAQuotaAndALimitRange(t *testing.T) {
	t.Parallel()
	cpu := corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("50m")}
	for want, policy := range map[string]func(*rig.Case){
		"10m": func(c *rig.Case) {
			quota := &corev1.ResourceQuota{ObjectMeta: c.Meta("compute")}
			quota.Spec.Hard = corev1.ResourceList{corev1.ResourceRequestsCPU: resource.MustParse("1")}
			c.Create(quota)
		},
		"50m": func(c *rig.Case) {
			limits := &corev1.LimitRange{ObjectMeta: c.Meta("least")}
			limits.Spec.Limits = []corev1.LimitRangeItem{{Type: corev1.LimitTypeContainer, Min: cpu}}
			c.Create(limits)
		},
	} {
		t.Run(want, func(t *testing.T) {
			c := parallel(t)
			policy(c)
			c.Serve(c.Dataset("d", "a"), nil)
			reader := c.Pod("reader", "d")
			reader.Spec.Containers[0].Resources.Requests = cpu
			assert.Equal(t, "a", c.Start(reader).Run("cat /data/a/hello"))
			assert.Equal(t, want, c.Fuse("d").Spec.Containers[0].Resources.Requests.Cpu().String())
		})
	}
}

func TestNothingHangsIfTheAgentDiesAndThenTheNodePlugin(t *testing.T) {
	c := rig.New(t)
	serveAtRoot(c, "agent")
	reader, fuse := c.Start(c.Pod("reader", "d")), c.Fuse("d")
	fuse.Signal("rclone", syscall.SIGSTOP)
	rig.Eventually(t, func(t *assert.CollectT) { // the agent has read the plugin's probe, and cannot answer
		assert.NotEmpty(t, rig.WaitingForFUSE(rig.SystemPods(t, "node")))
	})
	fuse.Signal("sluice", syscall.SIGKILL)
	rig.KillSystem(t, "node")
	rig.AwaitSystem(t)
	reader.Reads("/data/sub/hello", "a-sub")
}
