package fusepod_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/podstate"
)

func TestObserveReadsBackWhatWasRendered(t *testing.T) {
	seen := fusepod.Observe(render(t, func(d *fixture) {
		d.Mounter = mountmode.Agent
		d.Writable = true
		d.Secrets = []engine.SecretVolume{{Secret: "a", Dir: "a"}}
		d.PublishSecret = &engine.SecretVolume{Secret: "b", Dir: "b"}
	}))
	assert.Equal(t, []any{mountmode.Agent, "v1", true, "s3fs"},
		[]any{seen.Mounter, seen.Version, seen.Writable, seen.FileSystemType})
	assert.Equal(t, []string{"a", "b"}, seen.Secrets)
}

func TestLabelAloneMakesNoFusePod(t *testing.T) {
	pod := render(t, plain)
	pod.Name, pod.Spec.NodeName = photos.FusePodName("n1"), "n1"
	key, ours := fusepod.Owner(pod)
	assert.True(t, ours)
	assert.Equal(t, photos, key)
	pod.Name = "a-copy"
	_, ours = fusepod.Owner(pod)
	assert.False(t, ours)
}

func TestDeletionCountsFromWhenItWasAskedFor(t *testing.T) {
	pod, asked := render(t, plain), time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	pod.DeletionTimestamp = &metav1.Time{Time: asked.Add(40 * time.Second)}
	pod.DeletionGracePeriodSeconds = new(int64(40))
	seen := fusepod.Observe(pod)
	assert.Equal(t, asked, seen.Deleted)
	assert.True(t, seen.Stopping)
}

func TestOnlyTheRuntimesExitMessageIsRead(t *testing.T) {
	for reason, want := range map[string]string{"Error": "", "StartError": "text"} {
		pod := render(t, plain)
		pod.Status.ContainerStatuses = []corev1.ContainerStatus{{
			Name: "thin-fuse", ContainerID: "c1", RestartCount: 2,
			State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "CrashLoopBackOff"}},
			LastTerminationState: corev1.ContainerState{
				Terminated: &corev1.ContainerStateTerminated{ExitCode: 3, Reason: reason, Message: "text"},
			},
		}, {Name: "injected", RestartCount: 9}}
		seen := fusepod.Observe(pod)
		assert.Equal(t, podstate.ContainerState{
			Reason: "CrashLoopBackOff", LastExit: &podstate.ContainerExit{Code: 3, Reason: reason, Message: want},
		}, seen.Container)
		assert.Equal(t, 2, seen.Restarts)
		assert.True(t, seen.Exited)
	}
}

func TestRejectedPodGivesKubeletsReason(t *testing.T) {
	pod := render(t, plain)
	pod.Status = corev1.PodStatus{Phase: corev1.PodFailed, Reason: "OutOfcpu", Message: "no room"}
	seen := fusepod.Observe(pod)
	assert.True(t, seen.Finished)
	assert.Equal(t, podstate.ContainerState{NeverRan: true, Reason: "OutOfcpu", Message: "no room"}, seen.Container)
}
