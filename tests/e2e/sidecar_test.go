package e2e

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/tests/e2e/rig"
)

func alsoMounting(claim, dir string) func(*corev1.Pod) {
	return func(pod *corev1.Pod) {
		source := corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim},
		}
		pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: claim, VolumeSource: source})
		pod.Spec.Containers[0].VolumeMounts = append(pod.Spec.Containers[0].VolumeMounts,
			corev1.VolumeMount{Name: claim, MountPath: dir})
	}
}

func withContainer(c *rig.Case, name string, change func(*corev1.Pod)) func(*corev1.Pod) {
	return func(pod *corev1.Pod) {
		variant := c.Pod("", "", change).Spec.Containers[0]
		variant.Name = name
		pod.Spec.Containers = append(pod.Spec.Containers, variant)
	}
}

// privileged names a device, which only a privileged container can use.
func privileged(r *v1alpha1.ThinRuntime) {
	device := corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/dev/fuse"}}
	r.Spec.Volumes = []corev1.Volume{{Name: "device", VolumeSource: device}}
	r.Spec.Fuse.VolumeMounts = []corev1.VolumeMount{{Name: "device", MountPath: "/dev/fuse"}}
}

// killEverything ends the pod's containers with no chance to clean up, and deletes it.
func killEverything(c *rig.Case, pod *corev1.Pod) {
	for _, signal := range []syscall.Signal{syscall.SIGSTOP, syscall.SIGKILL} {
		for _, process := range rig.Processes(pod, "") {
			process.Signal(signal)
		}
		c.Delete(pod)
	}
	c.Gone(pod)
	rig.Eventually(c.T, func(t *assert.CollectT) {
		assert.NoDirExists(t, rig.NodePath(t, pod.Spec.NodeName, "/var/lib/kubelet/pods/"+string(pod.UID)))
	})
}

func TestSidecarsNeedNoNodePlugin(t *testing.T) {
	rig.Upgrade(t, `csi.nodeSelector.kubernetes\.io/hostname=`+rig.Node1)
	rig.Eventually(t, func(t *assert.CollectT) { assert.Len(t, rig.SystemPods(t, "node"), 1) })
	// One after the other, because each kind of sidecar must be the one that cleans up.
	for _, kind := range []string{"agent", "foreground"} {
		t.Run(kind, func(t *testing.T) {
			c := rig.New(t)
			serveAtRoot(c, kind)
			other := c.Dataset("other", "b", "c")
			c.Serve(other, nil)
			pod := c.Pod("", "d", rig.On(rig.Node2), rig.WithSidecar, asInitContainer, alsoMounting("other", "/other"),
				withContainer(c, "part", rig.SubPath("sub")), withContainer(c, "viewer", rig.ReadOnlyMount))
			pod.GenerateName = "generated-"
			pod.Spec.InitContainers[0].Command = []string{"cp", "/data/hello", "/data/copied"}
			twin := c.Pod("twin", "d", rig.On(rig.Node2), rig.WithSidecar)
			c.Create(twin)
			app := c.Start(pod)

			assert.Equal(t, "abc", app.Run("cat /data/copied /other/b/hello /other/c/hello"))
			app.CannotWrite("/other/b")
			app.CannotWrite("/other")
			assert.Equal(t, "a-sub", c.Await(pod, "part").Run("cat /data/hello"))
			c.Await(pod, "viewer").CannotWrite("/data")
			assert.Empty(t, c.FusePods(t, "d"))
			assert.Equal(t, "d,other", pod.Annotations["fluid.io/datasets-in-use"])
			assert.NotEqual(t, c.Await(twin, "app").Run("stat -c %d /data"), app.Run("stat -c %d /data"),
				"two pods share a mount")

			killEverything(c, pod)
			c.Store.Holds("a/sub/hello", "a-sub")
			c.Store.Holds("a/copied", "a")
			leftovers, _ := filepath.Glob(rig.NodePath(t, rig.Node2,
				"/runtime-mnt/.sidecars/"+fusepod.InjectionOf(pod).ID+"*"))
			require.NotEmpty(t, leftovers, "the pod had time to clean up, so the test shows nothing")

			c.Remove(c.Start(c.Pod("next", "d", rig.On(rig.Node2), rig.WithSidecar)).Pod)
			c.NothingOfPod(pod)
			assert.Equal(t, "a", c.Await(twin, "app").Run("cat /data/hello"))
		})
	}
}

func TestTheNodePluginRemovesWhatAKilledSidecarLeft(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"agent", "daemon"} {
		t.Run(kind, func(t *testing.T) {
			c := parallel(t)
			serveAtRoot(c, kind)
			pod := c.Start(c.Pod("app", "d", rig.WithSidecar, withContainer(c, "part", rig.SubPath("sub")))).Pod
			killEverything(c, pod)
			c.NothingOfPod(pod)
			c.Store.Holds("a/sub/hello", "a-sub")
		})
	}
}

func TestAJobEndsByItselfWithItsOwnStatus(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"agent", "daemon"} {
		t.Run(kind, func(t *testing.T) {
			c := parallel(t)
			serveAtRoot(c, kind)
			good := c.Pod("", "d", rig.WithSidecar, rig.Once, rig.Running("cat /data/hello >/data/result"))
			job := &batchv1.Job{ObjectMeta: c.Meta("job"), Spec: batchv1.JobSpec{
				BackoffLimit: new(int32(0)),
				Template:     corev1.PodTemplateSpec{ObjectMeta: good.ObjectMeta, Spec: good.Spec},
			}}
			bad := c.Pod("bad", "d", rig.WithSidecar, rig.Once, rig.Running("exit 3"))
			c.Create(job, bad)
			rig.Eventually(t, func(t *assert.CollectT) {
				c.Refresh(t, job)
				c.Refresh(t, bad)
				assert.EqualValues(t, 1, job.Status.Succeeded)
				require.Equal(t, corev1.PodFailed, bad.Status.Phase)
				assert.EqualValues(t, 3, bad.Status.ContainerStatuses[0].State.Terminated.ExitCode)
			})
			c.Store.Holds("a/result", "a")
			c.NothingOfPod(bad)
		})
	}
}

func TestAnApplicationKeepsItsMountsWhileItStops(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"agent", "follow"} {
		t.Run(kind, func(t *testing.T) {
			c := parallel(t)
			c.Serve(rig.Writable(c.Dataset("d", "a")), profileOf(c, kind))
			pod := c.Pod("app", "d", rig.WithSidecar,
				rig.Running("trap 'sleep 3; echo -n saved >/data/a/checkpoint; exit 0' TERM; touch /tmp/up; sleep "+
					"infinity & wait"))
			pod.Spec.TerminationGracePeriodSeconds = new(int64(30))
			c.Start(pod).Prints("ls /tmp", "up")
			c.Remove(pod)
			c.Store.Holds("a/checkpoint", "saved")
			c.NothingOfPod(pod)
		})
	}
}

func TestACopyThatBypassesTheWebhookLeavesItsOriginalAlone(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"agent", "foreground"} {
		t.Run(kind, func(t *testing.T) {
			c := parallel(t)
			serveAtRoot(c, kind, privileged)
			app := c.Start(c.Pod("app", "d", rig.WithSidecar))
			before := app.Run("stat -c %d /data")
			copied := &corev1.Pod{ObjectMeta: c.Meta("copy"), Spec: app.Spec}
			c.Create(copied)
			c.Event(copied, "FailedPostStartHook")
			c.Remove(copied)
			assert.Equal(t, before+"a", app.Run("echo -n $(stat -c %d /data); cat /data/hello"))
			assert.DirExists(t, rig.NodePath(t, rig.Node1,
				"/runtime-mnt/.sidecars/"+fusepod.InjectionOf(app.Pod).ID+"-0"))
		})
	}
}

func TestASidecarThatCannotStartShowsInTheStatus(t *testing.T) {
	c := parallel(t)
	dataset := c.Dataset("d", "a")
	c.Serve(dataset, c.SelfMounting("foreground"), func(r *v1alpha1.ThinRuntime) {
		r.Spec.Fuse.Command = []string{"sh", "-c", "exit 7"}
	})
	pod := c.Pod("app", "d", rig.WithSidecar)
	c.Create(pod)
	c.Condition(dataset, "Ready", false, "sidecar of pod "+c.Namespace+"/app", "status 7")
	c.Remove(pod)
	c.Condition(dataset, "Ready", true)
}

func TestAnAgentSidecarKeepsAPodsQoSClass(t *testing.T) {
	c := parallel(t)
	size := corev1.ResourceRequirements{
		Limits: corev1.ResourceList{
			corev1.ResourceCPU: resource.MustParse("500m"), corev1.ResourceMemory: resource.MustParse("256Mi"),
		},
	}
	c.Serve(c.Dataset("d", "a"), nil, func(r *v1alpha1.ThinRuntime) { r.Spec.Fuse.Resources = size })
	pod := c.Pod("app", "d", rig.WithSidecar)
	pod.Spec.Containers[0].Resources = size
	assert.Equal(t, corev1.PodQOSGuaranteed, c.Start(pod).Status.QOSClass)
}

func TestAPodLevelBudgetGrowsByItsSidecar(t *testing.T) {
	c := parallel(t)
	c.Serve(c.Dataset("d", "a"), nil, func(r *v1alpha1.ThinRuntime) { r.Spec.Fuse.Resources = rig.Memory("256Mi") })
	pod := c.Pod("app", "d", rig.WithSidecar)
	pod.Spec.Containers[0].Resources, pod.Spec.Resources = rig.Memory("100Mi"), new(rig.Memory("100Mi"))
	pod.Spec.Resources.Requests = pod.Spec.Resources.Limits
	require.NoError(t, rig.API.Create(t.Context(), pod, client.DryRunAll))
	assert.Equal(t, "356Mi", pod.Spec.Resources.Requests.Memory().String())
	assert.Equal(t, "356Mi", pod.Spec.Resources.Limits.Memory().String())
}

func TestASidecarRecoversFromAKilledClient(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"agent", "foreground", "daemon"} {
		t.Run(kind, func(t *testing.T) {
			c := parallel(t)
			serveAtRoot(c, kind)
			app := c.Start(c.Pod("app", "d", rig.WithSidecar, withContainer(c, "part", rig.SubPath("sub")),
				withContainer(c, "viewer", rig.ReadOnlyMount)))
			part, viewer := c.Await(app.Pod, "part"), c.Await(app.Pod, "viewer")
			before := app.Run("stat -c %d /data")
			if kind == "agent" { // its mount outlives a client, and dies only with the agent
				holdOpen(app, "/data/sub/hello")
				app.Signal("rclone", syscall.SIGKILL)
				assert.Equal(t, before+"a", app.Run("touch /tmp/go; echo -n $(stat -c %d /data); cat /data/hello"))
				app.Reads("/tmp/held", "a-sub")
				assert.Equal(t, "a-sub", part.Run("cat /data/hello"))
				app.Signal("sluice", syscall.SIGKILL)
			} else {
				app.Signal("rclone", syscall.SIGKILL)
			}
			app.Prints("test $(stat -c %d /data) != "+before+" && cat /data/hello", "a")
			part.Reads("/data/hello", "a-sub")
			viewer.Reads("/data/hello", "a")
			viewer.CannotWrite("/data")
			app.Undisturbed()
		})
	}
}

func TestLiveEditsReachASidecarAndDeletionWaitsForIt(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"agent", "follow"} {
		t.Run(kind, func(t *testing.T) {
			c := parallel(t)
			dataset := c.Dataset("d", "a")
			c.Serve(dataset, profileOf(c, kind))
			app := c.Start(c.Pod("app", "d", rig.WithSidecar))
			c.Create(c.Secret("new", c.Store.NextKey))
			c.Edit(dataset, func() {
				dataset.Spec.Mounts, dataset.Spec.SharedEncryptOptions = rig.Mounts("b"), rig.KeysFrom("new")
			})
			app.Prints("cat /data/b/hello; "+rig.MountCount, "b2")
			app.CannotWrite("/data")
			c.Condition(dataset, "MountsSynced", true, "SentToSidecars")
			assert.EqualValues(t, 1, dataset.Status.Sidecars)

			c.Delete(dataset)
			c.Condition(dataset, "Ready", false, "DeletionBlocked", c.Namespace+"/app")
			c.Store.Accept(c.Store.NextKey)
			assert.Equal(t, "b-sub", app.Run("cat /data/b/sub/hello"))
			assert.ErrorContains(t, rig.API.Create(t.Context(), c.Pod("late", "d", rig.WithSidecar)),
				"is being deleted")
			c.Delete(app.Pod)
			c.Gone(dataset)
			c.NothingOfPod(app.Pod)
		})
	}
}

func TestASelfMountingSidecarTakesAMountPathWithASpace(t *testing.T) {
	c := parallel(t)
	profile := c.SelfMounting("foreground")
	profile.Spec.Fuse.Command = append([]string{"sh", "-c", `MOUNT_POINT="$MOUNT_POINT/set 2024" exec "$@"`, "-"},
		profile.Spec.Fuse.Command...)
	c.Serve(c.Dataset("d", "a"), profile)
	app := c.Start(c.Pod("app", "d", rig.WithSidecar))
	assert.Equal(t, "a", app.Run("cat '/data/set 2024/hello'"))
	app.CannotWrite("'/data/set 2024'")
}

func TestAnApplicationWaitsForItsSidecarUnlessToldNotTo(t *testing.T) {
	t.Parallel()
	t.Run("agent", func(t *testing.T) {
		c := parallel(t)
		c.Serve(c.Dataset("d", "later"), nil, rig.Annotate(skipCheck, "All"))
		app := c.Start(c.Pod("app", "d", rig.WithSidecar))
		c.Store.Put("later/hello", "made")
		app.Prints("ls /data", "later")
	})
	for word, waits := range map[string]bool{"MountPod": true, "SidecarOnly": false} {
		t.Run(word, func(t *testing.T) {
			c := parallel(t)
			profile := c.SelfMounting("foreground")
			profile.Spec.Fuse.Command = append([]string{
				"sh", "-c", `until [ -e /tmp/go ]; do sleep 0.1; done; exec "$@"`, "-",
			}, profile.Spec.Fuse.Command...)
			c.Serve(rig.Writable(c.Dataset("d", "a")), profile, rig.Annotate(skipCheck, word))
			pod := c.Pod("app", "d", rig.WithSidecar,
				rig.Running("ls /data; trap 'exit 0' TERM; sleep infinity & wait"))
			c.Create(pod)
			if !waits {
				c.Await(pod, "app").CannotWrite("/data")
			}
			// kubelet reports nothing of a container while its hook runs, so the file is made from outside.
			rig.Eventually(t, func(t *assert.CollectT) {
				assert.NoError(t, os.WriteFile(rig.RootWith(t, rig.Processes(pod, "sh"), "/etc/fluid")+"/tmp/go", nil,
					0o644))
			})
			app := c.Await(pod, "app")
			app.Reads("/data/hello", "a")
			app.Run("echo new >/data/written")
			assert.Equal(t, map[bool]string{true: "hello\nsub\n", false: ""}[waits], app.Log())
		})
	}
}

func TestAPodAppliedWithItsDatasetStarts(t *testing.T) {
	c := parallel(t)
	pod, created := c.Pod("app", "d", rig.WithSidecar), make(chan error)
	go func() { created <- rig.API.Create(t.Context(), pod) }()
	c.Create(c.Dataset("d", "a"), c.Runtime("d", "s3"))
	require.NoError(t, <-created)
	assert.Equal(t, "a", c.Await(pod, "app").Run("cat /data/a/hello"))
}

func TestAdmission(t *testing.T) {
	c := parallel(t)
	c.Serve(c.Dataset("d", "a"), c.SelfMounting("foreground"), func(r *v1alpha1.ThinRuntime) {
		r.Spec.Fuse.NodeSelector = map[string]string{corev1.LabelOSStable: "linux"}
		r.Spec.Fuse.ImagePullSecrets = []corev1.LocalObjectReference{{Name: "registry"}}
	})
	c.Create(c.Dataset("lonely", "a"))
	admit := func(claim string, changes ...func(*corev1.Pod)) (*corev1.Pod, error) {
		pod := c.Pod("dry", claim, changes...)
		return pod, rig.API.Create(t.Context(), pod, client.DryRunAll)
	}

	_, err := admit("lonely", rig.WithSidecar)
	assert.ErrorContains(t, err, "no runtime "+c.Namespace+"/lonely exists: create a ThinRuntime")

	optedOut, err := admit("d", rig.WithSidecar, rig.Labelled("fluid.io/enable-injection", "false"))
	require.NoError(t, err)
	assert.Empty(t, optedOut.Spec.InitContainers)

	unprivileged, err := admit("d", rig.WithSidecar, rig.Labelled("unprivileged.sidecar.fluid.io/inject", "true"))
	require.NoError(t, err)
	assert.False(t, *unprivileged.Spec.InitContainers[0].SecurityContext.Privileged)
	assert.Equal(t, []corev1.LocalObjectReference{{Name: "registry"}}, unprivileged.Spec.ImagePullSecrets)

	hinted := c.Start(c.Pod("hinted", "d", rig.Labelled("fuse.serverful.fluid.io/inject", "true")))
	assert.Equal(t, "a", hinted.Run("cat /data/hello"))
	assert.Equal(t, corev1.MountPropagationHostToContainer, *hinted.Spec.Containers[0].VolumeMounts[0].MountPropagation)
	assert.Equal(t, map[string]string{corev1.LabelOSStable: "linux", corev1.LabelHostname: rig.Node1},
		hinted.Spec.NodeSelector)
}
