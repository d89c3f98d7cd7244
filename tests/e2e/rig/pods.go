package rig

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/remotecommand"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Container is a place to run commands.
type Container struct {
	c *Case
	*corev1.Pod
	Container string
}

// Container names a container, whether or not it runs.
func (c *Case) Container(pod *corev1.Pod, name string) Container { return Container{c, pod, name} }

// Start creates the pod, and waits until its first container runs.
func (c *Case) Start(pod *corev1.Pod) Container {
	c.T.Helper()
	c.Create(pod)
	return c.Await(pod, pod.Spec.Containers[0].Name)
}

// Await waits until a container of the pod runs.
func (c *Case) Await(pod *corev1.Pod, name string) Container {
	c.T.Helper()
	Eventually(c.T, func(t *assert.CollectT) {
		c.Refresh(t, pod)
		assert.True(t,
			slices.ContainsFunc(slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses),
				func(s corev1.ContainerStatus) bool {
					return s.Name == name && s.State.Running != nil
				}), "container %s of pod %s does not run", name, pod.Name)
	})
	return Container{c, pod, name}
}

// FusePods returns the dataset's FUSE pods, found by Fluid's labels.
func (c *Case) FusePods(t require.TestingT, dataset string) []corev1.Pod {
	var pods corev1.PodList
	require.NoError(t, API.List(background, &pods, client.InNamespace(c.Namespace),
		client.MatchingLabels{"release": dataset}))
	return slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool {
		return pod.Labels["role"] != pod.Labels["app"]+"-fuse" || strings.HasPrefix(pod.Name, dataset+"-canary-")
	})
}

// Fuse waits until the dataset has exactly one FUSE pod, and its container runs.
func (c *Case) Fuse(dataset string) Container {
	c.T.Helper()
	var pod *corev1.Pod
	Eventually(c.T, func(t *assert.CollectT) {
		pods := c.FusePods(t, dataset)
		require.Len(t, pods, 1)
		pod = &pods[0]
		require.Nil(t, pod.DeletionTimestamp)
		require.NotEmpty(t, pod.Status.ContainerStatuses)
		require.NotNil(t, pod.Status.ContainerStatuses[0].State.Running)
	})
	return Container{c, pod, pod.Labels["role"]}
}

// Try runs a script, and returns its output without the final newline.
func (p Container) Try(script string) (string, error) {
	request := clientset.CoreV1().RESTClient().Post().Namespace(p.Namespace).Resource("pods").Name(p.Name).
		SubResource("exec").VersionedParams(
		&corev1.PodExecOptions{
			Container: p.Container, Command: []string{"sh", "-c", script}, Stdout: true, Stderr: true,
		}, scheme.ParameterCodec)
	executor, err := remotecommand.NewSPDYExecutor(restConfig, "POST", request.URL())
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(background, time.Minute)
	defer cancel()
	var stdout, stderr bytes.Buffer
	err = executor.StreamWithContext(ctx, remotecommand.StreamOptions{Stdout: &stdout, Stderr: &stderr})
	if err != nil {
		err = fmt.Errorf("%q in %s: %w: %s", script, p.Name, err, &stderr)
	}
	return strings.TrimSuffix(stdout.String(), "\n"), err
}

// Run runs a script that must succeed at once.
func (p Container) Run(script string) string {
	p.c.T.Helper()
	out, err := p.Try(script)
	require.NoError(p.c.T, err)
	return out
}

// Prints waits until the script succeeds with that output.
func (p Container) Prints(script, want string) {
	p.c.T.Helper()
	Eventually(p.c.T, func(t *assert.CollectT) {
		out, err := p.Try(script)
		require.NoError(t, err)
		assert.Equal(t, want, out, "%q in %s", script, p.Name)
	})
}

// Reads waits until the file has that content.
func (p Container) Reads(file, want string) {
	p.c.T.Helper()
	p.Prints("cat "+file, want)
}

// CannotWrite checks that the mount itself refuses a new file in dir.
func (p Container) CannotWrite(dir string) {
	p.c.T.Helper()
	_, err := p.Try("echo x >" + dir + "/forbidden")
	assert.ErrorContains(p.c.T, err, "Read-only file system")
}

// MountCount is a script that prints how many mounts are at or below /data.
const MountCount = `grep -c ' /data[ /]' /proc/self/mountinfo`

// Log returns the container's output so far.
func (p Container) Log() string { return logOf(p.Pod, p.Container) }

// FirstLine waits for the container's first line, and returns when the runtime got it.
func (p Container) FirstLine() (at time.Time, line string) {
	Eventually(p.c.T, func(t *assert.CollectT) {
		text, err := clientset.CoreV1().Pods(p.Namespace).
			GetLogs(p.Name, &corev1.PodLogOptions{Container: p.Container, Timestamps: true}).DoRaw(background)
		require.NoError(t, err)
		stamp, rest, _ := strings.Cut(string(text), " ")
		line, _, _ = strings.Cut(rest, "\n")
		at, err = time.Parse(time.RFC3339Nano, stamp)
		require.NoError(t, err)
	})
	return at, line
}

func logOf(pod *corev1.Pod, container string) string {
	text, _ := clientset.CoreV1().Pods(pod.Namespace).GetLogs(pod.Name, &corev1.PodLogOptions{Container: container}).
		DoRaw(background)
	return string(text) // empty if it has not started
}

// Undisturbed checks that the pod is the same one, and that its container has never restarted.
func (p Container) Undisturbed() {
	p.c.T.Helper()
	now := p.DeepCopy()
	p.c.Refresh(p.c.T, now)
	assert.Equal(p.c.T, p.UID, now.UID, "pod %s was replaced", p.Name)
	assert.Nil(p.c.T, now.DeletionTimestamp)
	assert.Zero(p.c.T, now.Status.ContainerStatuses[0].RestartCount, "pod %s restarted", p.Name)
}
