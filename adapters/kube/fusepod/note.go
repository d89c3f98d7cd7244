package fusepod

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/sidecar"
)

// NotesAnnotation holds the Notes of a pod with sidecars, as JSON. The format may only grow.
const NotesAnnotation = Prefix + "sidecars"

// Notes is what the webhook leaves on a pod for the controller, and for itself.
type Notes struct {
	// Pod identifies the pod that ID was made for.
	Pod      string `json:"pod"`
	ID       string `json:"id"`
	Sidecars []Note `json:"sidecars"`
}

// Note describes one sidecar.
type Note struct {
	Dataset  string   `json:"dataset"`
	Revision string   `json:"revision"`
	Secrets  []string `json:"secrets,omitempty"`
}

// NotesOf returns no sidecars for a pod that has no notes, or broken ones.
func NotesOf(pod *corev1.Pod) Notes {
	var notes Notes
	if text := pod.Annotations[NotesAnnotation]; text == "" || json.Unmarshal([]byte(text), &notes) != nil {
		return Notes{}
	}
	return notes
}

// StuckInjections returns the statuses of the webhook's containers that wait after a failure.
func StuckInjections(pod *corev1.Pod) (stuck []corev1.ContainerStatus) {
	for _, status := range pod.Status.InitContainerStatuses {
		injected := status.Name == InstallerName || sidecar.IsContainerName(status.Name)
		if waiting := status.State.Waiting; injected && waiting != nil && waiting.Reason != "PodInitializing" {
			stuck = append(stuck, status)
		}
	}
	return stuck
}

// SidecarNudgeAnnotation holds the fuse.Nudge for one of a pod's datasets.
func SidecarNudgeAnnotation(name string) string {
	return NudgeAnnotation + "-" + dataset.Digest([]byte(name))
}
