package rig

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Process is a process of the cluster.
type Process struct {
	PID  int
	Args []string
}

// Signal takes a process that has ended already.
func (p Process) Signal(signal syscall.Signal) { _ = syscall.Kill(p.PID, signal) }

func hostProc(t require.TestingT, host string) string {
	pid, err := os.ReadFile(filepath.Join(os.Getenv("LOCALCLUSTER_DIR"), host, "pid"))
	require.NoError(t, err)
	return "/proc/" + strings.TrimSpace(string(pid))
}

// NodePath returns where this process finds a node's path.
func NodePath(t require.TestingT, node, path string) string {
	return hostProc(t, node) + "/root" + path
}

// NodeMounts returns the lines of a node's mount table that hold the text.
func NodeMounts(t require.TestingT, node, text string) []string {
	table, err := os.ReadFile(hostProc(t, node) + "/mountinfo")
	require.NoError(t, err)
	var lines []string
	for line := range strings.Lines(string(table)) {
		if strings.Contains(line, text) {
			lines = append(lines, line)
		}
	}
	return lines
}

// Target is where kubelet has the pod's volume.
func Target(pod *corev1.Pod, volume string) string {
	return "/var/lib/kubelet/pods/" + string(pod.UID) + "/volumes/kubernetes.io~csi/" + volume + "/mount"
}

func processes(belongs func(proc string) bool, program string) []Process {
	var found []Process
	dirs, _ := filepath.Glob("/proc/[0-9]*")
	for _, dir := range dirs {
		if !belongs(dir) {
			continue
		}
		line, _ := os.ReadFile(dir + "/cmdline") // empty once it has ended
		args := strings.Split(string(line), "\x00")
		name, _, _ := strings.Cut(args[0], " ") // a process title is one string
		pid, _ := strconv.Atoi(filepath.Base(dir))
		if len(line) > 0 && (program == "" || filepath.Base(name) == program) {
			found = append(found, Process{pid, args})
		}
	}
	return found
}

// Processes returns the pod's processes of that program, or all if it is empty.
func Processes(pod *corev1.Pod, program string) []Process {
	return processes(func(proc string) bool {
		groups, _ := os.ReadFile(proc + "/cgroup")
		return strings.Contains(string(groups), "pod"+string(pod.UID))
	}, program)
}

// Signal sends a signal to the pod's processes of that program, of which there must be some.
func (p Container) Signal(program string, signal syscall.Signal) {
	p.c.T.Helper()
	found := Processes(p.Pod, program)
	require.NotEmpty(p.c.T, found, "pod %s runs no %s", p.Name, program)
	for _, process := range found {
		process.Signal(signal)
	}
}

// APIServer returns this cluster's API server.
func APIServer(t testing.TB) Process {
	own, err := os.Readlink(hostProc(t, "control") + "/ns/pid")
	require.NoError(t, err)
	found := processes(func(proc string) bool {
		namespace, _ := os.Readlink(proc + "/ns/pid")
		return namespace == own
	}, "kube-apiserver")
	require.Len(t, found, 1)
	return found[0]
}

// SystemPods returns Sluice's own pods of a component, or all if it is empty.
func SystemPods(t require.TestingT, component string) []corev1.Pod {
	labels := client.MatchingLabels{"app.kubernetes.io/name": "sluice"}
	if component != "" {
		labels["app.kubernetes.io/component"] = component
	}
	var pods corev1.PodList
	require.NoError(t, API.List(background, &pods, client.InNamespace(System), labels))
	return pods.Items
}

// KillSystem kills a component's processes with no warning, and has new pods made, which kubelet does not delay.
func KillSystem(t testing.TB, component string) {
	for _, pod := range SystemPods(t, component) {
		for _, process := range Processes(&pod, "sluice") {
			process.Signal(syscall.SIGKILL)
		}
		require.NoError(t, client.IgnoreNotFound(API.Delete(background, &pod)))
	}
}

// AwaitSystem waits until every role has exactly its ready pods.
func AwaitSystem(t testing.TB) {
	Eventually(t, func(t *assert.CollectT) {
		for component, count := range map[string]int{"controller": 1, "node": 2} {
			pods := SystemPods(t, component)
			require.Len(t, pods, count)
			for _, pod := range pods {
				require.Nil(t, pod.DeletionTimestamp)
				require.NotEmpty(t, pod.Status.ContainerStatuses)
				require.True(t, pod.Status.ContainerStatuses[0].Ready)
			}
		}
	})
}

// StopController scales the controller to zero, until start is called or the test ends.
func StopController(t testing.TB) (start func()) {
	scale := func(replicas string) {
		Kubectl(t, "-n", System, "scale", "deployment/sluice-controller", "--replicas", replicas)
	}
	start = func() {
		scale("1")
		AwaitSystem(t)
	}
	t.Cleanup(start)
	scale("0")
	Eventually(t, func(t *assert.CollectT) { assert.Empty(t, SystemPods(t, "controller")) })
	return start
}

// AsNodePlugin returns a client with the very token that a node's plugin has.
func AsNodePlugin(t testing.TB, node string) client.Client {
	pods := SystemPods(t, "node")
	i := slices.IndexFunc(pods, func(pod corev1.Pod) bool { return pod.Spec.NodeName == node })
	require.GreaterOrEqual(t, i, 0)
	tokens, _ := filepath.Glob(NodePath(t, node,
		"/var/lib/kubelet/pods/"+string(pods[i].UID)+"/volumes/kubernetes.io~projected/*/token"))
	require.Len(t, tokens, 1)
	config := rest.AnonymousClientConfig(restConfig)
	config.BearerTokenFile = tokens[0]
	plugin, err := client.New(config, client.Options{})
	require.NoError(t, err)
	return plugin
}

// RootWith returns where this process finds the root of the container, among those of the processes, that has
// the landmark. That needs no API server.
func RootWith(t require.TestingT, processes []Process, landmark string) string {
	for _, p := range processes {
		root := "/proc/" + strconv.Itoa(p.PID) + "/root"
		if _, err := os.Stat(root + landmark); err == nil {
			return root
		}
	}
	require.Fail(t, "no container has "+landmark)
	return ""
}

// OpenFiles returns the process's open files whose paths hold the text. A thread may have a table of its own.
func (p Process) OpenFiles(text string) (files []string) {
	links, _ := filepath.Glob("/proc/" + strconv.Itoa(p.PID) + "/task/*/fd/*")
	for _, link := range links {
		if file, _ := os.Readlink(link); strings.Contains(file, text) {
			files = append(files, file)
		}
	}
	return files
}

// WaitingForFUSE returns the stacks of those threads of the pods' agents or plugins that wait for a FUSE client.
func WaitingForFUSE(pods []corev1.Pod) (stacks []string) {
	for _, pod := range pods {
		for _, process := range Processes(&pod, "sluice") {
			threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stack", process.PID))
			for _, thread := range threads {
				if stack, _ := os.ReadFile(thread); strings.Contains(string(stack), "fuse") {
					stacks = append(stacks, string(stack))
				}
			}
		}
	}
	return stacks
}
