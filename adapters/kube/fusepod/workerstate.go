package fusepod

import (
	"cmp"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/podstate/worker"
)

// workerAnnotation holds a workerState as JSON. The format may only grow.
const workerAnnotation = Prefix + "worker"

// workerState says what a worker was given, which its spec cannot: defaults and other webhooks change that.
type workerState struct {
	Fixed     string `json:"fixed"`
	Image     string `json:"image"`
	Resources string `json:"resources"`
	Metadata  string `json:"metadata"`
	Agent     bool   `json:"agent,omitempty"`
	// Server is true if clients read from the pod. It then has no client, and all of its containers count.
	Server   bool           `json:"server,omitempty"`
	Affinity workerAffinity `json:"pin,omitzero"`
	// Labels and Annotations are the keys that came from the rendered pod.
	Labels      []string `json:"labels"`
	Annotations []string `json:"annotations"`
	// Replaces is the container that ran when the image was changed, and ReplacesImage the image that it has.
	Replaces      string `json:"replaces,omitempty"`
	ReplacesImage string `json:"replacesImage,omitempty"`
	Resized       bool   `json:"resized,omitempty"`
}

type workerAffinity struct {
	Node     string `json:"node"`
	Required bool   `json:"required,omitempty"`
}

func workerStateOf(pod *corev1.Pod) (state workerState) {
	_ = json.Unmarshal([]byte(pod.Annotations[workerAnnotation]), &state) // without it, the pod is outdated
	return state
}

var resizableNames = []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory}

// Resizable returns the CPU and memory of the resources.
func Resizable(all corev1.ResourceRequirements) corev1.ResourceRequirements {
	part := corev1.ResourceRequirements{Requests: corev1.ResourceList{}, Limits: corev1.ResourceList{}}
	for _, name := range resizableNames {
		if request, set := all.Requests[name]; set && !request.IsZero() {
			part.Requests[name] = request
		}
		if limit, set := all.Limits[name]; set && !limit.IsZero() {
			part.Limits[name] = limit
		}
	}
	return part
}

// ObserveWorker returns the facts about a pod, if it is one of the dataset's workers or masters.
func ObserveWorker(key dataset.Key, pod *corev1.Pod) (worker.Pod, bool) {
	role := dataset.Worker
	if hasRole(pod, dataset.Master) {
		role = dataset.Master
	}
	ordinal, named := key.Ordinal(role, pod.Name)
	state, status := workerStateOf(pod), ownStatus(pod)
	seen := worker.Pod{
		Role:    role,
		Ordinal: ordinal,
		Name:    pod.Name,
		UID:     string(pod.UID),
		Node:    pod.Spec.NodeName,
		IP:      pod.Status.PodIP,
		HostPaths: hostPathsOf(
			pod.Spec.Volumes,
		),
		Affinity: worker.Affinity(state.Affinity),
		Mounter:  mountmode.MounterOf(state.Agent),
		Has: worker.Revision{
			Fixed: state.Fixed, Image: state.Image, Resources: state.Resources, Metadata: state.Metadata,
		},
		Created:     pod.CreationTimestamp.Time,
		Terminating: pod.DeletionTimestamp != nil,
		Finished:    Finished(pod),
		Container:   stateOf(pod),
		Refresh:     fuseconfig.ParseRefresh(pod.Annotations[RefreshAnnotation]),
		Restarting:  state.Replaces != "" && status.ContainerID == state.Replaces && state.ReplacesImage != state.Image,
	}
	if other, found := failing(pod.Status.ContainerStatuses); found && state.Server && seen.Container.Running {
		seen.Container = other
	} else if state.Server {
		seen.Container.Name = cmp.Or(seen.Container.Name, status.Name)
	}
	if state.Resized && status.Resources != nil &&
		!equality.Semantic.DeepEqual(Resizable(*status.Resources), Resizable(OwnContainer(pod).Resources)) {
		seen.Resize = worker.Resizing
	}
	for _, c := range pod.Status.Conditions {
		switch {
		case c.Status != corev1.ConditionTrue:
		case c.Type == corev1.PodReady:
			seen.KubeletReady = status.State.Running != nil
		case seen.Resize == worker.Resized ||
			(c.ObservedGeneration != 0 && c.ObservedGeneration < pod.Generation &&
				c.Reason == corev1.PodReasonInfeasible):
		case c.Type == corev1.PodResizePending && c.Reason == corev1.PodReasonInfeasible:
			seen.Resize = worker.Infeasible
		case c.Type == corev1.PodResizePending ||
			(c.Type == corev1.PodResizeInProgress && c.Reason == corev1.PodReasonError):
			seen.Resize, seen.ResizeMessage = max(seen.Resize, worker.Deferred), c.Message
		}
	}
	return seen, named && (role == dataset.Master || pod.Labels[WorkerLabel] != "")
}
