package fusepod

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resources "k8s.io/component-helpers/resource"
)

// WithRequests returns a copy of a FUSE pod with the default requests that no limit or request of its own is in the way
// of. A sidecar gets none, since a LimitRange could then refuse a user's pod that it has admitted so far.
func (t Template) WithRequests(pod *corev1.Pod) *corev1.Pod {
	pod = pod.DeepCopy()
	own := &pod.Spec.Containers[0].Resources
	asked := overlay(own.Limits, own.Requests)
	for name, size := range t.DefaultRequests {
		if _, set := asked[name]; !set {
			own.Requests = overlay(own.Requests, corev1.ResourceList{name: size})
		}
	}
	return pod
}

// HasRequests reports whether kubelet would look for room for the pod.
func HasRequests(pod *corev1.Pod) bool {
	own := pod.Spec.Containers[0].Resources
	return len(own.Requests)+len(own.Limits) > 0
}

// FitRequests lowers a FUSE pod's requests to what its node has left. No scheduler has kept room for it, and kubelet
// would make some for a critical pod by evicting others, its own reader among them.
func FitRequests(pod *corev1.Pod, allocatable corev1.ResourceList, others []corev1.Pod) {
	left, own := allocatable.DeepCopy(), &pod.Spec.Containers[0].Resources
	for i := range others {
		if other := &others[i]; !Finished(other) && (other.Name != pod.Name || other.Namespace != pod.Namespace) {
			for name, size := range resources.PodRequests(other, resources.PodResourcesOptions{}) {
				if room, known := left[name]; known {
					room.Sub(size)
					left[name] = room
				}
			}
		}
	}
	asked := overlay(own.Limits, own.Requests) // a limit is the default of its request
	for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		room, known := left[name]
		if room.Sign() < 0 {
			room = resource.Quantity{}
		}
		if size, set := asked[name]; set && known && size.Cmp(room) > 0 {
			own.Requests = overlay(own.Requests, corev1.ResourceList{name: room})
		}
	}
}
