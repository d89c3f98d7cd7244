package e2e

import (
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

// readingAlways logs each failed read.
var readingAlways = rig.Running(
	`trap 'exit 0' TERM; while :; do [ "$(cat /data/hello)" = a ] || echo failed; sleep 0.05; done`)

func TestOurOwnFailuresDisturbNoRead(t *testing.T) {
	c := rig.New(t)
	dataset := serveAtRoot(c, "agent")
	reader := c.Start(c.Pod("reader", "d", readingAlways))
	fuse := c.Fuse("d")

	inFlight := c.Pod("in-flight", "d", rig.On(rig.Node2))
	c.Create(inFlight)
	c.Edit(dataset, func() { dataset.Spec.SharedOptions["dir-cache-time"] = "1m" })
	rig.KillSystem(t, "")
	rig.AwaitSystem(t)
	assert.Equal(t, "a", c.Await(inFlight, "app").Run("cat /data/hello"))
	c.Condition(dataset, "MountsSynced", true)
	rig.Upgrade(t, "logLevel=warn")
	assert.Empty(t, reader.Log())
	fuse.Undisturbed()

	// The new plugin knows the reader only from its ledger, and the mount dies while there is none.
	rig.KillSystem(t, "node")
	fuse.Signal("sluice", syscall.SIGKILL)
	rig.AwaitSystem(t)
	reader.Reads("/data/sub/hello", "a-sub")
}

func TestRepairNeedsNoAPIServer(t *testing.T) {
	c := rig.New(t)
	serveAtRoot(c, "agent")
	reader := c.Start(c.Pod("reader", "d", readingAlways))
	fuse, server := c.Fuse("d"), rig.APIServer(t)

	server.Signal(syscall.SIGSTOP)
	defer rig.AwaitSystem(t)
	defer server.Signal(syscall.SIGCONT)
	for _, program := range []string{"rclone", "sluice"} { // the agent replaces a client, and the node plugin a mount
		before := rig.Processes(fuse.Pod, "rclone")
		fuse.Signal(program, syscall.SIGKILL)
		rig.Eventually(t, func(t *assert.CollectT) {
			require.NotContains(t, rig.Processes(fuse.Pod, "rclone"), before[0])
			assert.True(t, holds(rig.RootWith(t, rig.Processes(reader.Pod, "sh"), "/data")+"/data/hello", "a"))
		})
	}
}

func TestTheSamePodsReadAfterAReboot(t *testing.T) {
	c := rig.New(t)
	c.Serve(c.Dataset("self", "a"), c.SelfMounting("foreground"), rig.BySymlink)
	c.Serve(c.Dataset("agent", "b"), nil)
	one := c.Start(c.Pod("one", "self", rig.On(rig.Node2)))
	two := c.Start(c.Pod("two", "agent", rig.On(rig.Node2), rig.SubPath("b/sub")))

	rig.Local(t, "reboot", rig.Node2)
	one.Reads("/data/hello", "a")
	two.Reads("/data/hello", "b-sub")
	rig.AwaitSystem(t)
}

func TestADrainEndsAndTheLastWriteLands(t *testing.T) {
	c := rig.New(t)
	c.Serve(rig.Writable(c.Dataset("self", "a")), c.SelfMounting("foreground"))
	c.Serve(rig.Writable(c.Dataset("agent", "b")), nil, func(r *v1alpha1.ThinRuntime) {
		r.Spec.Fuse.PrestartNodeSelector = map[string]string{corev1.LabelHostname: rig.Node2}
	})
	for name, dir := range map[string]string{"self": "/data", "agent": "/data/b"} {
		c.Start(c.Pod(name, name, rig.On(rig.Node2), lastWords(dir))).Prints("ls /tmp", "open")
	}

	defer rig.AwaitSystem(t)
	defer rig.Kubectl(t, "uncordon", rig.Node2)
	rig.Kubectl(t, "drain", rig.Node2, "--ignore-daemonsets", "--force", "--timeout", rig.Patience.String())
	c.Store.Holds("a/checkpoint", "saved")
	c.Store.Holds("b/checkpoint", "saved")
	assert.Empty(t, append(c.FusePods(t, "self"), c.FusePods(t, "agent")...))
}

func TestADeletedNodeLeavesNoNodeMount(t *testing.T) {
	c := rig.New(t)
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: c.Namespace, Labels: map[string]string{"only": c.Namespace}},
		Spec:       corev1.NodeSpec{Taints: []corev1.Taint{{Key: "no-kubelet", Effect: corev1.TaintEffectNoSchedule}}},
	}
	c.Create(node)
	defer c.Delete(node)
	c.Serve(c.Dataset("d", "a"), nil, func(r *v1alpha1.ThinRuntime) { r.Spec.Fuse.PrestartNodeSelector = node.Labels })
	nodeMounts := func() string { return rig.Kubectl(t, "get", "nodemounts", "-o", "name") }
	assert.Contains(t, nodeMounts(), c.Namespace+".d.")

	c.Delete(node)
	rig.Eventually(t, func(t *assert.CollectT) {
		assert.Empty(t, c.FusePods(t, "d"))
		assert.NotContains(t, nodeMounts(), c.Namespace+".d.")
	})
}
