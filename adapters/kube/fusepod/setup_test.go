package fusepod_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/podstate"
)

func renderSetup(t *testing.T, try podstate.SetupAttempt) *corev1.Pod {
	d := agentContainer(func(d *fixture) {
		d.HostNetwork = true
		d.MetricsPort = 9567
		d.MemoryRequest = 1 << 40
		d.runtime.Fuse.Env = []corev1.EnvVar{{Name: "PROXY"}}
		d.Workers.Dataset.Tolerations = []corev1.Toleration{{Key: "gpu"}}
	})
	pod, err := d.RenderSetup(d.Container)
	require.NoError(t, err)
	return fusepod.SetupAttempt(pod, "db", try)
}

func TestTheSetupPodReachesWhatClientsDoWithoutTheirPrivileges(t *testing.T) {
	pod := renderSetup(t, podstate.SetupAttempt{})
	c := pod.Spec.Containers[0]
	assert.Equal(t, []any{"v1", true, []corev1.EnvVar{{Name: "PROXY"}}}, []any{c.Image, pod.Spec.HostNetwork, c.Env})
	assert.Equal(t, []any{"db", corev1.RestartPolicyNever},
		[]any{pod.Labels[fusepod.SubjectLabel], pod.Spec.RestartPolicy})
	assert.Nil(t, c.SecurityContext.Privileged)
	assert.Empty(t, c.Ports)
	assert.Less(t, c.Resources.Requests.Memory().Value(), int64(1<<30))
	assert.False(t, slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.HostPath != nil }))
	assert.Equal(t, []corev1.Toleration{{Key: "gpu"}}, pod.Spec.Tolerations)
	assert.Equal(t, []corev1.Toleration{{Operator: "Exists"}},
		renderSetup(t, podstate.SetupAttempt{Anywhere: true}).Spec.Tolerations)
}

func TestObserveSetup(t *testing.T) {
	try := podstate.SetupAttempt{Revision: "r", PodRevision: "d", Failures: 1, Failure: "earlier"}
	pod := renderSetup(t, try)
	pod.Status.InitContainerStatuses = []corev1.ContainerStatus{
		{Image: "sluice", State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "ErrImagePull"}}},
	}
	assert.ErrorContains(t, fusepod.ObserveSetup(pod).Container.StartProblem("it"), `cannot pull image "sluice"`)

	end := &corev1.ContainerStateTerminated{ExitCode: 1, Message: "wrong keys", FinishedAt: metav1.Unix(9, 0)}
	pod.Status = corev1.PodStatus{
		Phase: corev1.PodFailed,
		ContainerStatuses: []corev1.ContainerStatus{
			{Name: "juicefs-setup", State: corev1.ContainerState{Terminated: end}},
		},
	}
	seen := fusepod.ObserveSetup(pod)
	assert.Equal(t, []any{try, true, "wrong keys", end.FinishedAt.Time},
		[]any{seen.SetupAttempt, seen.Failed, seen.TerminationMessage, seen.Ended})
}
