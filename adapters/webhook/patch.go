package webhook

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gomodules.xyz/jsonpatch/v2"
	corev1 "k8s.io/api/core/v1"
)

// patch collects operations on a pod. They name single fields, and are never a diff of the decoded pod,
// so that fields newer than our types survive.
type patch struct {
	pod        *corev1.Pod
	operations []jsonpatch.Operation
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// add also replaces a member of an object.
func add[T any](p *patch, path string, value T) {
	p.operations = append(p.operations, jsonpatch.NewOperation("add", path, value))
}

func (p *patch) replace(path, value string) {
	p.operations = append(p.operations, jsonpatch.NewOperation("replace", path, value))
}

func (p *patch) remove(path string) {
	p.operations = append(p.operations, jsonpatch.NewOperation("remove", path, nil))
}

// addEntries adds to a map that is at path, or is missing there.
func (p *patch) addEntries(path string, present, entries map[string]string) {
	if present == nil && len(entries) > 0 {
		add(p, path, entries)
		return
	}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		add(p, path+"/"+pointerEscapes.Replace(key), entries[key])
	}
}

// insert puts items into a list at an index. It moves those behind, so it comes after all operations on them.
func insert[T any](p *patch, path string, present, index int, items []T) {
	if present == 0 && len(items) > 0 {
		add(p, path, items)
		return
	}
	for i, item := range items {
		add(p, fmt.Sprintf("%s/%d", path, index+i), item)
	}
}

// placedMount is a container's mount, and its place in the pod.
type placedMount struct {
	corev1.VolumeMount
	path string
}

func mountsOf(pod *corev1.Pod, volume string) []placedMount {
	var found []placedMount
	for _, list := range []struct {
		field      string
		containers []corev1.Container
	}{{"initContainers", pod.Spec.InitContainers}, {"containers", pod.Spec.Containers}} {
		for i := range list.containers {
			for j, m := range list.containers[i].VolumeMounts {
				if m.Name == volume {
					found = append(found, placedMount{m, fmt.Sprintf("/spec/%s/%d/volumeMounts/%d", list.field, i, j)})
				}
			}
		}
	}
	return found
}
