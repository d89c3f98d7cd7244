package cli

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/datasets"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/adapters/kube/nodemounts"
	"github.com/sluice/sluice/adapters/kube/runtimes"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/explain/diagnosis"
	"github.com/sluice/sluice/domain/mountmode"
)

// dataset reads a Dataset and its runtime, without its nodes.
func (c *cluster) dataset(ctx context.Context, key dataset.Key) diagnosis.Dataset {
	var object v1alpha1.Dataset
	if found := c.get(ctx, in("Datasets", key.Namespace), key, &object); found != diagnosis.Present {
		d := diagnosis.Dataset{Key: key, Presence: found}
		if found == diagnosis.Missing {
			d.Runtime = c.runtime(ctx, key)
		}
		return d
	}
	return c.withRuntime(ctx, datasetFacts(&object))
}

func datasetFacts(object *v1alpha1.Dataset) diagnosis.Dataset {
	d := diagnosis.Dataset{
		Key: keyOf(object), Presence: diagnosis.Present, Age: ageOf(object), Spec: datasets.SpecOf(object),
		Behind: object.Status.ObservedGeneration < object.Generation,
	}
	d.Conditions, d.Problems = datasets.StatusOf(object)
	return d
}

func (c *cluster) withRuntime(ctx context.Context, d diagnosis.Dataset) diagnosis.Dataset {
	if !d.Spec.IsGuest() {
		d.Runtime = c.runtime(ctx, d.Key)
	}
	return d
}

// runtime returns the one that serves. It looks no further than it must, since a user may be allowed only one kind.
func (c *cluster) runtime(ctx context.Context, key dataset.Key) diagnosis.Runtime {
	var found []*runtimes.Runtime
	none := diagnosis.Missing
	for _, kind := range runtimes.Kinds {
		object := kind.New()
		if presence := c.get(ctx, in("runtimes", key.Namespace), key, object); presence != diagnosis.Present {
			none = min(none, presence)
		} else {
			found = append(found, kind.Of(object))
			if kind.Of(object).Candidate().Serving {
				break
			}
		}
	}
	if len(found) == 0 {
		return diagnosis.Runtime{Presence: none}
	}
	r := slices.MinFunc(found, runtimes.Compare)
	return diagnosis.Runtime{
		Presence: diagnosis.Present, Kind: r.Kind.Name, Profile: r.Profile, SelectsNodes: len(r.NodeSelector) > 0,
	}
}

// nodeState reads the dataset's FUSE pod and NodeMount on one node.
func (c *cluster) nodeState(ctx context.Context, key dataset.Key, node string) diagnosis.NodeState {
	s := diagnosis.NodeState{Node: node}
	var pod corev1.Pod
	s.PodPresence = c.get(ctx, in("pods", key.Namespace),
		dataset.Key{Namespace: key.Namespace, Name: key.FusePodName(node)}, &pod)
	if s.PodPresence == diagnosis.Present {
		c.addPod(ctx, &s, &pod)
	}
	var r record.NodeMount
	if c.get(ctx, "NodeMounts", dataset.Key{Name: key.NodeMountName(node)}, &r) == diagnosis.Present {
		addNodeMount(&s, &r)
	}
	return s
}

func (c *cluster) addPod(ctx context.Context, s *diagnosis.NodeState, pod *corev1.Pod) {
	s.PodPresence, s.Pod, s.PodAge = diagnosis.Present, fusepod.Observe(pod), ageOf(pod)
	if s.Pod.Container.NeverRan {
		if warnings := c.warnings(ctx, pod); len(warnings) > 0 {
			s.PodWarning = warnings[0]
		}
	}
}

func addNodeMount(s *diagnosis.NodeState, r *record.NodeMount) {
	s.Status, s.Obstacle = new(nodemounts.StatusOf(r)), r.Spec.Obstacle
}

// servedBy returns the dataset that a volume leads to, whatever the mount root is.
func servedBy(volume *corev1.PersistentVolume) (dataset.Key, bool) {
	source := volume.Spec.CSI
	if source == nil || source.Driver != mountmode.Driver {
		return dataset.Key{}, false
	}
	return diagnosis.DatasetAt(source.VolumeAttributes[mountmode.AttributeRoot])
}
