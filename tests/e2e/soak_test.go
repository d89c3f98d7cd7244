package e2e

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

var (
	soakKills       = flag.Int("soak.kills", 10, "how many kills the fault test makes")
	soakClientKills = flag.Int("soak.client-kills", 3, "how many times each client is killed under a loader")
	soakRounds      = flag.Int("soak.replacements", 1, "how many times each kind of replacement happens under a loader")
	soakSeed        = flag.Uint64("soak.seed", 1, "the seed of the fault test")
)

func TestKilledClientsFailNoCallOfALoader(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		program string
		serve   func(t *testing.T) *rig.Case
	}{
		"rclone":             {"rclone", onMinIO("rclone", tiers["with none"])},
		"rclone with a tier": {"rclone", onMinIO("rclone", withTier)},
		"s3fs":               {"s3fs", onMinIO("s3fs", tiers["with none"])},
		"JuiceFS":            {"juicefs", onJuiceFS},
	} {
		t.Run(name, func(t *testing.T) {
			c, random := tc.serve(t), rand.New(rand.NewPCG(*soakSeed, 0))
			loader, fuse := startLoader(c), c.Fuse("d")
			for range *soakClientKills {
				time.Sleep(time.Duration(random.IntN(300)) * time.Millisecond)
				killClient(c, tc.program)
				outlast(t, loader)
			}
			t.Logf("%d kills in %s rounds", *soakClientKills, loader.Run("cat /tmp/rounds"))
			loader.Undisturbed()
			fuse.Undisturbed()
		})
	}
}

// outlast returns once the loader has read all through a fault.
func outlast(t *testing.T, loader rig.Container) {
	t.Helper()
	// The second round from now has begun after the fault.
	loader.Run("n=$(cat /tmp/rounds); until [ $(cat /tmp/rounds) -ge $((n + 2)) ]; do sleep 0.05; done")
	require.Empty(t, loader.Log())
}

func startLoader(c *rig.Case) rig.Container {
	loader := c.Start(c.Pod("loader", "d", rig.WithTools, rig.Running("exec loader /data")))
	loader.Prints("ls /tmp/rounds", "/tmp/rounds")
	// The case's store stops before its pods are deleted, and a call under way would then hold the pod for minutes.
	c.T.Cleanup(func() {
		if !c.T.Failed() {
			c.Remove(loader.Pod)
		}
	})
	return loader
}

func onMinIO(preset string, tier func(*rig.Case) func(*v1alpha1.ThinRuntime)) func(*testing.T) *rig.Case {
	return func(t *testing.T) *rig.Case {
		c := parallel(t)
		c.Serve(c.DatasetOn("d", c.MinIO()), c.AgentRun(v1alpha1.Client{Preset: preset}), tier(c))
		return c
	}
}

func onJuiceFS(t *testing.T) *rig.Case {
	c := withRedis(parallel(t))
	dataset, runtime := c.JuiceFS("d", c.Store.Endpoint())
	c.Create(dataset, runtime)
	c.Condition(dataset, "Ready", true)
	return c
}

// checking reads a file over and over. A read may fail, but one that succeeds must have every byte right.
const checking = `trap 'exit 0' TERM
while :; do
  if sum=$(sha256sum %s 2>/dev/null) && [ "${sum%%%% *}" != %x ]; then echo corrupt; fi
  sleep 0.2
done`

type soakReader struct {
	claim, file string
	changes     []func(*corev1.Pod)
	mounts      string
	rig.Container
}

func TestRandomFaultsCorruptAndLeakNothing(t *testing.T) {
	c, random := rig.New(t), rand.New(rand.NewPCG(*soakSeed, 0))
	content := make([]byte, 1<<20)
	for i := range content {
		content[i] = byte(random.UintN(256))
	}
	c.Store.Put("a/sub/blob", string(content))
	sum := sha256.Sum256(content)
	clients := map[string]int{"agent": 2, "foreground": 1, "daemon": 1}
	claims := []string{"agent", "daemon", "foreground"}
	c.Serve(c.Dataset("agent", "a", "b"), nil)
	c.Serve(c.Dataset("foreground", "a"), c.SelfMounting("foreground"))
	c.Serve(c.Dataset("daemon", "a"), c.SelfMounting("daemon"), rig.BySymlink)
	readers := []*soakReader{
		{claim: "agent", file: "/data/a/sub/blob", mounts: "3"},
		{claim: "agent", file: "/data/blob", mounts: "1", changes: []func(*corev1.Pod){rig.SubPath("a/sub")}},
		{claim: "foreground", file: "/data/sub/blob", mounts: "1", changes: []func(*corev1.Pod){rig.Propagating}},
		{claim: "daemon", file: "/data/sub/blob", mounts: "1"},
	}
	var pods []*corev1.Pod
	start := func(r *soakReader) {
		pod := c.Pod(fmt.Sprint("reader-", len(pods)), r.claim,
			append(r.changes, rig.Running(fmt.Sprintf(checking, r.file, sum)))...)
		c.Create(pod)
		pods, r.Container = append(pods, pod), c.Container(pod, "app")
	}
	healthy := func() {
		for _, r := range readers {
			r.Prints("sha256sum <"+r.file+"; "+rig.MountCount, fmt.Sprintf("%x  -\n%s", sum, r.mounts))
			assert.NotContains(t, r.Log(), "corrupt")
		}
	}
	for _, r := range readers {
		start(r)
	}
	healthy()

	var fuses []corev1.Pod
	for kills := 0; kills < *soakKills; {
		claim, reader := claims[random.IntN(len(claims))], readers[random.IntN(len(readers))]
		current := c.FusePods(t, claim)
		fuses = append(fuses, current...)
		kill := func(pods []corev1.Pod, programs ...string) {
			for _, pod := range pods {
				for _, program := range programs {
					for _, process := range rig.Processes(&pod, program) {
						process.Signal(syscall.SIGKILL)
					}
				}
			}
		}
		fault := []string{
			"client", "client", "client", "container", "pod", "node", "controller", "restart reader", "delete reader",
		}[random.IntN(9)]
		t.Logf("%s: %s (dataset %s, reader %s)", time.Now().Format(time.TimeOnly), fault, claim, reader.Name)
		kills++
		switch fault {
		case "client":
			kill(current, "rclone")
		case "container":
			kill(current, "rclone", "sluice", "sleep")
		case "pod":
			for _, pod := range current {
				c.Delete(&pod)
			}
		case "node", "controller":
			rig.KillSystem(t, fault)
		case "restart reader":
			kills--
			c.Refresh(t, reader.Pod)
			if len(reader.Status.ContainerStatuses) > 0 && reader.Status.ContainerStatuses[0].RestartCount == 0 {
				_, _ = reader.Try("kill 1") // it may not run yet; a second restart would only test kubelet's backoff
			}
		case "delete reader":
			kills--
			assert.NotContains(t, reader.Log(), "corrupt")
			c.Delete(reader.Pod)
			start(reader)
		}
		// Most faults land in the repair of the one before.
		time.Sleep(time.Duration(random.IntN(1500)) * time.Millisecond)
		if random.IntN(4) == 0 {
			healthy()
		}
	}

	rig.AwaitSystem(t)
	for claim, count := range clients {
		rig.Eventually(t, func(t *assert.CollectT) {
			current := c.FusePods(t, claim)
			require.Len(t, current, 1)
			require.Nil(t, current[0].DeletionTimestamp)
			assert.Len(t, rig.Processes(&current[0], "rclone"), count)
			// The agent has a root too.
			assert.Len(t, rig.NodeMounts(t, rig.Node1, " /runtime-mnt/thin/"+c.Namespace+"/"+claim+"/"), count+count/2)
			for _, old := range slices.DeleteFunc(slices.Clone(fuses), func(pod corev1.Pod) bool {
				return pod.Name != current[0].Name || pod.UID == current[0].UID
			}) {
				assert.Empty(t, rig.Processes(&old, ""))
			}
		})
	}
	healthy()
}
