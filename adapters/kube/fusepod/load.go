package fusepod

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/podstate"
)

// RenderLoad returns the pod of one run of a DataLoad. It has the dataset's config, and mounts nothing else.
func (t Template) RenderLoad(c engine.Container, load v1alpha1.DataLoadSpec) (*corev1.Pod, error) {
	user := passThrough{container: corev1.Container{Resources: load.Resources}}
	if err := user.attach(configAttachment(c.Dir.Engine, c.Dir.Dataset.ConfigName())); err != nil {
		return nil, err
	}
	c.Metadata, c.NodeSelector = dataset.Metadata(load.PodMetadata), load.NodeSelector
	container := t.finish(c, user, c.Dir.ContainerOf(c.Role))
	pod := newPod(c, container, user, t.metadata(c, container.Name))
	pod.Spec.RestartPolicy = corev1.RestartPolicyNever
	pod.Spec.SchedulerName = load.SchedulerName
	pod.Spec.Affinity = load.Affinity
	pod.Spec.Tolerations = slices.Concat(load.Tolerations, t.Workers.Dataset.Tolerations)
	return pod, nil
}

// ObserveLoad returns the facts about a pod, if it is that of a DataLoad.
func ObserveLoad(pod *corev1.Pod) (podstate.LoadPod, bool) {
	seen := podstate.LoadPod{
		Name: pod.Name, Terminating: pod.DeletionTimestamp != nil, Container: stateOf(pod),
		Succeeded: pod.Status.Phase == corev1.PodSucceeded, Failed: pod.Status.Phase == corev1.PodFailed,
	}
	seen.Container.Name = pod.Labels[RoleLabel]
	return seen, hasRole(pod, dataset.Loader)
}

func hasRole(pod *corev1.Pod, role dataset.Role) bool {
	return strings.HasSuffix(pod.Labels[RoleLabel], "-"+role.String())
}
