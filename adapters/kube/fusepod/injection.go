package fusepod

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

// InjectionAnnotation holds the Injection of a pod with sidecars, as JSON. The format may only grow.
const InjectionAnnotation = Prefix + "sidecars"

// Injection is what the webhook leaves on a pod for the controller, and for itself.
type Injection struct {
	// Pod identifies the pod that ID was made for.
	Pod      string            `json:"pod"`
	ID       string            `json:"id"`
	Sidecars []InjectedSidecar `json:"sidecars"`
}

// InjectedSidecar describes one sidecar.
type InjectedSidecar struct {
	Dataset  string   `json:"dataset"`
	Revision string   `json:"revision"`
	Secrets  []string `json:"secrets,omitempty"`
}

// InjectionOf returns no sidecars for a pod that has no such annotation, or a broken one.
func InjectionOf(pod *corev1.Pod) Injection {
	var injection Injection
	if text := pod.Annotations[InjectionAnnotation]; text == "" || json.Unmarshal([]byte(text), &injection) != nil {
		return Injection{}
	}
	return injection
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

// SidecarRefreshAnnotation holds the fuseconfig.Refresh for one of a pod's datasets.
func SidecarRefreshAnnotation(name string) string {
	return RefreshAnnotation + "-" + dataset.Digest([]byte(name))
}
