package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

// killClient kills a program in the FUSE pod of dataset d on node1, and waits until it is gone.
func killClient(c *rig.Case, program string) {
	c.T.Helper()
	var killed []rig.Process
	var pod corev1.Pod
	rig.Eventually(c.T, func(t *assert.CollectT) {
		pods := slices.DeleteFunc(c.FusePods(t, "d"),
			func(pod corev1.Pod) bool { return pod.Spec.NodeName != rig.Node1 })
		require.Len(t, pods, 1)
		pod, killed = pods[0], rig.Processes(&pods[0], program)
		require.NotEmpty(t, killed)
	})
	for _, process := range killed {
		process.Signal(syscall.SIGKILL)
	}
	rig.Eventually(c.T, func(t *assert.CollectT) { assert.NotContains(t, rig.Processes(&pod, program), killed[0]) })
}

// serveAtRoot serves bucket a as the root of the writable dataset d.
func serveAtRoot(c *rig.Case, kind string, changes ...func(*v1alpha1.ThinRuntime)) *v1alpha1.Dataset {
	dataset := rig.Writable(c.Dataset("d", "a"))
	dataset.Spec.Mounts[0].Path = "/"
	c.Serve(dataset, profileOf(c, kind), changes...)
	return dataset
}

// impatient has calls fail soon while no client serves.
func impatient(r *v1alpha1.ThinRuntime) {
	r.Spec.Fuse.Options = map[string]string{"client-timeout": "1s"}
}

// profileOf takes "agent", or a mode of the self-mounting image.
func profileOf(c *rig.Case, kind string) *v1alpha1.ThinRuntimeProfile {
	if kind == "agent" {
		return nil
	}
	return c.SelfMounting(kind)
}

func asInitContainer(pod *corev1.Pod) {
	pod.Spec.InitContainers = []corev1.Container{*pod.Spec.Containers[0].DeepCopy()}
	pod.Spec.InitContainers[0].Name = "init"
}

func TestEveryKindOfReaderReadsAgain(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct{ kind, method string }{
		{"agent", "bind"}, {"agent", "symlink"}, {"foreground", "symlink"}, {"daemon", "bind"},
	} {
		t.Run(tc.kind+" by "+tc.method, func(t *testing.T) {
			c := parallel(t)
			dataset := serveAtRoot(c, tc.kind, methods[tc.method])
			waiting := c.Pod("init", "d", asInitContainer)
			plain := c.Pod("plain", "d", withContainer(c, "propagating", rig.Propagating),
				withContainer(c, "viewer", rig.ReadOnlyMount),
				withContainer(c, "part", rig.SubPath("sub")), withContainer(c, "file", rig.SubPath("hello")))
			c.Create(waiting, plain)
			app, part, viewer := c.Await(plain, "app"), c.Await(plain, "part"), c.Await(plain, "viewer")
			whole := []rig.Container{app, viewer, c.Await(plain, "propagating"), c.Await(waiting, "init")}
			file := c.Await(plain, "file")
			nodeMounts := len(rig.NodeMounts(t, rig.Node1, string(plain.UID)))
			allRead := func() {
				t.Helper()
				for _, reader := range whole {
					reader.Prints("cat /data/hello; "+rig.MountCount, "a1")
				}
				part.Prints("cat /data/hello; "+rig.MountCount, "a-sub1")
				file.Reads("/data", "a")
				viewer.CannotWrite("/data")
			}

			holdOpen(app, "/data/sub/hello")
			for range 3 {
				killClient(c, "rclone")
				allRead()
			}
			app.Run("touch /tmp/go")
			// Only the relay keeps a file open through its client's death.
			app.Reads("/tmp/held", map[bool]string{true: "a-sub", false: ""}[tc.kind == "agent"])
			c.Event(dataset, "MountRepaired: dataset "+c.Namespace+"/d reads again on node node1 after ")
			c.Event(plain, "the client exited")

			fuse := c.Fuse("d")
			require.NoError(t, rig.API.SubResource("eviction").Create(t.Context(), fuse.Pod, &policyv1.Eviction{}))
			c.Gone(fuse.Pod)
			c.Fuse("d")
			allRead()
			app.Prints("echo -n new >/data/written && cat /data/written", "new")

			for _, process := range rig.Processes(c.Fuse("d").Pod, "") {
				if process.Args[0] != "sh" { // the sandbox
					process.Signal(syscall.SIGKILL)
				}
			}
			allRead()
			c.Condition(dataset, "Ready", true)
			assert.Len(t, rig.NodeMounts(t, rig.Node1, string(plain.UID)), nodeMounts)
			rig.Eventually(t, func(t *assert.CollectT) {
				assert.LessOrEqual(t, len(rig.NodeMounts(t, rig.Node1, " /runtime-mnt/thin/"+c.Namespace+"/")), 2)
			})
			app.Undisturbed()
		})
	}
}

func TestAContainerThatRanOutOfMemoryIsRepaired(t *testing.T) {
	c := parallel(t)
	serveAtRoot(c, "foreground", func(r *v1alpha1.ThinRuntime) {
		r.Spec.Fuse.Resources.Limits = corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("200Mi")}
	})
	reader, fuse := c.Start(c.Pod("reader", "d")), c.Fuse("d")
	_, err := fuse.Try("echo 1000 >/proc/1/oom_score_adj && head -c 300m /dev/zero | tail")
	require.Error(t, err)
	c.Event(reader.Pod, "MountRepaired")
	assert.Equal(t, "a", reader.Run("cat /data/hello"))
	rig.Eventually(t, func(t *assert.CollectT) {
		assert.NotZero(t, c.Fuse("d").Status.ContainerStatuses[0].RestartCount)
	})
}

func TestASubPathIsRepairedAfterItsDirectoryHasLostItsName(t *testing.T) {
	c := parallel(t)
	serveAtRoot(c, "agent", impatient)
	app := c.Start(c.Pod("reader", "d", withContainer(c, "part", rig.SubPath("sub"))))
	part := c.Await(app.Pod, "part")

	c.Store.Accept(c.Store.NextKey)
	killClient(c, "sluice")
	// A look-up that the dead mount cannot answer makes the kernel drop the name.
	rig.Eventually(t, func(t *assert.CollectT) {
		_, err := app.Try("ls /data/sub")
		assert.Error(t, err)
		assert.NotEmpty(t, rig.NodeMounts(t, rig.Node1, "/sub//deleted /var/lib/kubelet/pods/"+string(app.UID)))
	})
	c.Store.Accept(c.Store.Key)
	part.Prints("cat /data/hello; "+rig.MountCount, "a-sub1")
}

// scratchOverB mounts another volume in the place of the dataset's mount b.
func scratchOverB(pod *corev1.Pod) {
	scratch, app := corev1.Volume{Name: "scratch"}, &pod.Spec.Containers[0]
	scratch.EmptyDir = &corev1.EmptyDirVolumeSource{}
	pod.Spec.Volumes = append(pod.Spec.Volumes, scratch)
	app.VolumeMounts = append(app.VolumeMounts, corev1.VolumeMount{Name: scratch.Name, MountPath: "/data/b"})
}

func TestANestedVolumeOutlivesANewAgentsFailedMounts(t *testing.T) {
	t.Parallel()
	kill, remove := func(c *rig.Case) { killClient(c, "sluice") }, func(c *rig.Case) { c.Delete(c.Fuse("d").Pod) }
	for name, tc := range map[string]struct {
		end     func(*rig.Case)
		failing []string
	}{
		"killed, and all fail":   {kill, []string{"a", "b"}},
		"killed, and one fails":  {kill, []string{"b"}},
		"deleted, and all fail":  {remove, []string{"a", "b"}},
		"deleted, and one fails": {remove, []string{"b"}},
	} {
		t.Run(name, func(t *testing.T) {
			c := parallel(t)
			dataset := c.Dataset("d", "a", "b")
			c.Serve(dataset, nil, impatient)
			reader, plain := c.Start(c.Pod("reader", "d", scratchOverB)), c.Start(c.Pod("plain", "d"))
			reader.Run("echo -n mine >/data/b/hello")
			renameBuckets := func(from, to string) {
				for _, name := range tc.failing {
					bucket := filepath.Join(c.Store.Dir, name)
					require.NoError(t, os.Rename(bucket+from, bucket+to))
				}
				c.Store.Accept(c.Store.Key) // a new server has forgotten its listings
			}

			renameBuckets("", "-away")
			tc.end(c)
			rig.Eventually(t, func(t *assert.CollectT) {
				assert.GreaterOrEqual(t, strings.Count(c.Fuse("d").Log(), `"client ended","mount":"b"`), 3)
			})
			if !slices.Contains(tc.failing, "a") {
				plain.Prints("cat /data/a/hello", "a")
			}
			_, err := plain.Try("ls /data/b")
			assert.Error(t, err, "a mount that fails must not look empty")
			assert.Equal(t, "mine", reader.Run("cat /data/b/hello"))

			renameBuckets("-away", "")
			reader.Prints("cat /data/a/hello /data/b/hello", "amine")
			plain.Prints("cat /data/a/hello /data/b/hello", "ab")
			c.Condition(dataset, "Ready", true)
		})
	}
}

func TestRepairFollowsALateMount(t *testing.T) {
	c := parallel(t)
	// While this Secret is missing, kubelet cannot start the FUSE container again.
	dataset, gate := c.Dataset("d", "a", "b"), c.Secret("gate", c.Store.Key)
	c.Create(gate)
	c.Serve(dataset, nil, impatient, func(r *v1alpha1.ThinRuntime) {
		ref := &corev1.SecretKeySelector{
			LocalObjectReference: corev1.LocalObjectReference{Name: gate.Name}, Key: "access-key",
		}
		r.Spec.Fuse.Env = []corev1.EnvVar{{Name: "GATE", ValueFrom: &corev1.EnvVarSource{SecretKeyRef: ref}}}
	})
	reader := c.Start(c.Pod("reader", "d", scratchOverB))
	c.Remove(gate)
	restarting := c.Start(c.Pod("restarting", "d"))
	reader.Run("echo -n mine >/data/b/hello")

	killClient(c, "sluice")
	c.Event(dataset, "MountDead: on node node1")
	c.Condition(dataset, "Ready", false, rig.Node1)
	_, _ = reader.Try("ls /data/a") // it waits until the node plugin gives the mount up
	_, err := reader.Try("ls /data/a")
	assert.ErrorContains(t, err, "not connected", "a dead mount must not look empty")
	_, _ = restarting.Try("kill 1") // the command may end with its container
	rig.Eventually(t, func(t *assert.CollectT) {
		c.Refresh(t, restarting.Pod)
		assert.Positive(t, restarting.Status.ContainerStatuses[0].RestartCount)
	})

	c.Create(c.Secret("gate", c.Store.Key))
	reader.Prints("cat /data/a/hello /data/b/hello", "amine")
	restarting.Prints("cat /data/a/hello /data/b/hello", "ab")
	c.Condition(dataset, "Ready", true)
}

func TestAnImageThatLosesOneOfItsMountsIsRestarted(t *testing.T) {
	c := parallel(t)
	dataset := c.Dataset("d", "a", "b")
	c.Serve(dataset, c.SelfMounting("follow"))
	reader := c.Start(c.Pod("reader", "d"))
	c.Condition(dataset, "MountsSynced", true)
	rig.Processes(c.Fuse("d").Pod, "rclone")[0].Signal(syscall.SIGKILL)
	c.Event(dataset, "MountRepaired")
	reader.Prints("cat /data/a/hello /data/b/hello; "+rig.MountCount, "ab3")
}

func TestAFrozenClientIsReplaced(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"agent", "daemon"} {
		t.Run(kind, func(t *testing.T) {
			c := parallel(t)
			dataset := serveAtRoot(c, kind)
			reader, leaving := c.Start(c.Pod("reader", "d")), c.Start(c.Pod("leaving", "d"))
			c.Fuse("d").Signal("rclone", syscall.SIGSTOP)
			c.Delete(leaving.Pod)

			if out, err := reader.Try("cat /data/hello"); kind == "agent" {
				require.NoError(t, err, "the read that hung must go to the next client")
				assert.Equal(t, "a", out)
			} else {
				assert.ErrorContains(t, err, "abort", "the read that hung must end with an error")
			}
			reader.Reads("/data/hello", "a")
			c.Event(dataset, "frozen")
			c.Gone(leaving.Pod)
		})
	}
}

func TestASlowBackendIsReportedAndNothingIsDestroyed(t *testing.T) {
	c := parallel(t)
	dataset := serveAtRoot(c, "agent")
	reader := c.Start(c.Pod("reader", "d"))
	fuse := c.Fuse("d")
	clients := rig.Processes(fuse.Pod, "rclone")

	c.Store.Signal(syscall.SIGSTOP)
	reader.Run("cat /data/sub/hello >/tmp/read 2>&1 &")
	c.Condition(dataset, "Ready", false, "ClientSlow", "check its backend")
	c.Remove(c.Start(c.Pod("passing", "d")).Pod)

	c.Store.Signal(syscall.SIGCONT)
	reader.Reads("/tmp/read", "a-sub")
	c.Condition(dataset, "Ready", true)
	assert.Equal(t, clients, rig.Processes(fuse.Pod, "rclone"))
}
