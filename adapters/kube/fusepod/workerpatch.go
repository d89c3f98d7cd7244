package fusepod

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/types"

	"github.com/sluice/sluice/domain/fuseconfig"
)

// podPatch is a strategic merge patch, in which nil removes a key. The UID makes it miss a later pod of that name.
type podPatch struct {
	Metadata struct {
		UID         types.UID          `json:"uid"`
		Labels      map[string]*string `json:"labels,omitempty"`
		Annotations map[string]*string `json:"annotations,omitempty"`
	} `json:"metadata"`
	Spec struct {
		Containers []containerPatch `json:"containers"`
	} `json:"spec,omitzero"`
}

type containerPatch struct {
	Name      string `json:"name"`
	Image     string `json:"image,omitempty"`
	Resources struct {
		Requests map[corev1.ResourceName]*resource.Quantity `json:"requests"`
		Limits   map[corev1.ResourceName]*resource.Quantity `json:"limits"`
	} `json:"resources,omitzero"`
}

// Patches change a worker in place, in this order. Mark and Resize are nil if the resources stay.
type Patches struct {
	// Mark notes that the resources are not known, so that an update which is cut short is finished or undone.
	Mark []byte
	// Resize is for the subresource.
	Resize []byte
	Finish []byte
}

// Patches returns the changes from pod to admitted, which is the rendered pod as the cluster would make it now.
func (w Worker) Patches(pod, admitted *corev1.Pod) Patches {
	var patches Patches
	was, next, want := workerStateOf(pod), w.state(), OwnContainer(admitted)
	next.Affinity = was.Affinity
	next.Replaces = was.Replaces
	next.ReplacesImage = was.ReplacesImage
	next.Resized = was.Resized
	var patch podPatch
	patch.Metadata.UID = pod.UID
	if was.Resources != next.Resources {
		change, resize, mark, marked := containerPatch{Name: want.Name}, patch, patch, was
		change.Resources.Requests = resourceChanges(want.Resources.Requests)
		change.Resources.Limits = resourceChanges(want.Resources.Limits)
		resize.Spec.Containers, marked.Resources, next.Resized = []containerPatch{change}, "", true
		mark.Metadata.Annotations = map[string]*string{workerAnnotation: new(string(fuseconfig.JSON(marked)))}
		patches.Mark, patches.Resize = fuseconfig.JSON(mark), fuseconfig.JSON(resize)
	}
	if was.Image != next.Image {
		patch.Spec.Containers = []containerPatch{{Name: want.Name, Image: want.Image}}
		for _, p := range w.container.Beside {
			patch.Spec.Containers = append(patch.Spec.Containers, containerPatch{Name: p.Name, Image: want.Image})
		}
		if running := ownStatus(pod).ContainerID; running != was.Replaces {
			next.Replaces, next.ReplacesImage = running, was.Image
		}
	}
	patch.Metadata.Labels = keyChanges(was.Labels, w.pod.Labels)
	patch.Metadata.Annotations = keyChanges(was.Annotations, w.pod.Annotations)
	patch.Metadata.Annotations[workerAnnotation] = new(string(fuseconfig.JSON(next)))
	patches.Finish = fuseconfig.JSON(patch)
	return patches
}

func resourceChanges(want corev1.ResourceList) map[corev1.ResourceName]*resource.Quantity {
	changes := map[corev1.ResourceName]*resource.Quantity{}
	for _, name := range resizableNames {
		changes[name] = nil
		if quantity, set := want[name]; set {
			changes[name] = &quantity
		}
	}
	return changes
}

func keyChanges(former []string, want map[string]string) map[string]*string {
	changes := map[string]*string{}
	for _, key := range former {
		changes[key] = nil
	}
	for key, value := range want {
		changes[key] = &value
	}
	return changes
}
