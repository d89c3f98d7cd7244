package cli

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/explain/diagnosis"
	"github.com/sluice/sluice/domain/mountmode/placement"
	sidecars "github.com/sluice/sluice/domain/mountmode/sidecar"
	"github.com/sluice/sluice/domain/podstate"
)

// pod follows everything that the pod's storage leads to.
func (c *cluster) pod(ctx context.Context, pod *corev1.Pod) diagnosis.Pod {
	p := podFacts(pod)
	if !p.Mounted && p.Node != "" {
		p.Warnings = c.warnings(ctx, pod)
	}
	if key, own := fusepod.DatasetOf(pod); own {
		p.Uses = append(p.Uses, c.use(ctx, c.dataset(ctx, key), p.Node))
	}
	p.Uses = append(p.Uses, c.sidecars(ctx, pod, &p)...)
	for _, volume := range pod.Spec.Volumes {
		if source := volume.PersistentVolumeClaim; source != nil {
			p.Uses = append(p.Uses, c.claim(ctx, &p, volume.Name, source.ClaimName))
		}
	}
	if slices.ContainsFunc(p.Uses, func(u diagnosis.Use) bool {
		return u.Dataset == nil && u.Claim.Presence == diagnosis.Missing
	}) {
		var datasets v1alpha1.DatasetList
		c.list(ctx, in("Datasets", pod.Namespace), &datasets, client.InNamespace(pod.Namespace))
		for _, d := range datasets.Items {
			p.Alternatives = append(p.Alternatives, d.Name)
		}
	}
	return p
}

func podFacts(pod *corev1.Pod) diagnosis.Pod {
	p := diagnosis.Pod{
		Key: keyOf(pod), Node: pod.Spec.NodeName, Age: ageOf(pod), Status: podStatus(pod),
		Succeeded: pod.Status.Phase == corev1.PodSucceeded, Terminating: pod.DeletionTimestamp != nil,
	}
	p.Unschedulable = fusepod.Observe(pod).Container.Unschedulable
	if pod.Status.Phase == corev1.PodFailed {
		p.Failure = cmp.Or(words(": ", pod.Status.Reason, pod.Status.Message), "a container failed")
	}
	for _, volume := range pod.Spec.Volumes {
		if claim := volume.PersistentVolumeClaim; claim != nil {
			_, required := placement.Required(pod.Labels, claim.ClaimName)
			p.NeedsCache = p.NeedsCache || required
		}
	}
	statuses := slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
	for _, spec := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		container := diagnosis.Container{Name: spec.Name, ContainerState: podstate.ContainerState{NeverRan: true}}
		if i := slices.IndexFunc(statuses, func(s corev1.ContainerStatus) bool { return s.Name == spec.Name }); i >= 0 {
			end := statuses[i].State.Terminated
			done := end != nil && end.ExitCode == 0 && pod.Spec.RestartPolicy != corev1.RestartPolicyAlways
			container.ContainerState, container.Ready = fusepod.ObserveContainer(statuses[i]), statuses[i].Ready || done
		}
		container.Image = spec.Image
		p.Mounted = p.Mounted || !container.NeverRan
		p.Containers = append(p.Containers, container)
	}
	p.Mounted = p.Mounted || fusepod.HasVolumes(pod)
	return p
}

func podStatus(pod *corev1.Pod) string {
	if pod.DeletionTimestamp != nil {
		return "Terminating"
	}
	for _, status := range pod.Status.InitContainerStatuses {
		waiting := status.State.Waiting
		if waiting != nil && waiting.Reason != "" && waiting.Reason != "PodInitializing" {
			return "Init:" + waiting.Reason
		}
	}
	for _, status := range pod.Status.ContainerStatuses {
		if waiting := status.State.Waiting; waiting != nil && waiting.Reason != "" {
			return waiting.Reason
		}
	}
	return string(pod.Status.Phase)
}

// sidecars moves the webhook's containers out of the pod's own.
func (c *cluster) sidecars(ctx context.Context, pod *corev1.Pod, p *diagnosis.Pod) (uses []diagnosis.Use) {
	take := func(name string) *diagnosis.Container {
		i := slices.IndexFunc(p.Containers, func(c diagnosis.Container) bool { return c.Name == name })
		if i < 0 {
			return nil
		}
		taken := p.Containers[i]
		p.Containers = slices.Delete(p.Containers, i, i+1)
		return &taken
	}
	notes := fusepod.InjectionOf(pod).Sidecars
	if len(notes) == 0 {
		return nil
	}
	installer := take(fusepod.InstallerName)
	for i, note := range notes {
		sidecar := take(sidecars.ContainerName(i))
		if installer != nil && !installer.Ready {
			sidecar = installer
		}
		if sidecar != nil {
			uses = append(uses, diagnosis.Use{
				Sidecar: sidecar,
				Dataset: new(c.dataset(ctx, dataset.Key{Namespace: pod.Namespace, Name: note.Dataset})),
			})
		}
	}
	return uses
}

// claim follows a claim to its dataset: the one that has made it or would, or the one that its hand-written volume
// names.
func (c *cluster) claim(ctx context.Context, p *diagnosis.Pod, volume, name string) (use diagnosis.Use) {
	key := dataset.Key{Namespace: p.Key.Namespace, Name: name}
	var object corev1.PersistentVolumeClaim
	claim := &diagnosis.Claim{
		Name: name, Volume: volume, Presence: c.get(ctx, in("claims", key.Namespace), key, &object),
	}
	claim.BoundTo = object.Spec.VolumeName
	switch {
	case claim.Presence != diagnosis.Present || object.Labels[fusepod.DatasetLabel] == name:
		d := c.dataset(ctx, key)
		if d.Presence == diagnosis.Present || d.Runtime.Presence == diagnosis.Present ||
			claim.Presence == diagnosis.Present {
			use, claim.BoundTo = c.use(ctx, d, p.Node), key.VolumeName()
		}
	case claim.BoundTo != "":
		var bound corev1.PersistentVolume
		claim.Opaque = c.get(ctx, "PersistentVolumes", dataset.Key{Name: claim.BoundTo}, &bound) == diagnosis.Unread
		if served, ours := servedBy(&bound); ours {
			use = c.use(ctx, c.dataset(ctx, served), p.Node)
		}
	}
	if claim.Presence == diagnosis.Present && object.Status.Phase != corev1.ClaimBound {
		claim.BoundTo = ""
	}
	use.Claim = claim
	return use
}

// use adds a guest's owner, and the pod's node.
func (c *cluster) use(ctx context.Context, d diagnosis.Dataset, node string) diagnosis.Use {
	use, serving := diagnosis.Use{Dataset: &d}, &d
	if ref, invalid := d.Spec.Reference(); d.Spec.IsGuest() && invalid == nil {
		serving = new(c.dataset(ctx, ref.Owner))
		use.Owner = serving
	}
	if node != "" {
		serving.Nodes = []diagnosis.NodeState{c.nodeState(ctx, serving.Key, node)}
	}
	return use
}
