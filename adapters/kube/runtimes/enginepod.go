package runtimes

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
)

// allPods holds what a runtime says of all of its pods.
type allPods struct {
	metadata    v1alpha1.PodMetadata
	pullSecrets []corev1.LocalObjectReference
	volumes     []corev1.Volume
}

func (all allPods) pod(version v1alpha1.VersionSpec, p v1alpha1.EnginePod) engine.Pod {
	return engine.Pod{
		Image: imageOf(version), PullSecrets: names(slices.Concat(all.pullSecrets, p.ImagePullSecrets)),
		NetworkMode: string(p.NetworkMode), NodeSelector: p.NodeSelector, Env: p.Env,
		Metadata: dataset.Metadata(all.metadata).With(dataset.Metadata(p.PodMetadata)),
	}
}

func (all allPods) layers(p v1alpha1.EnginePod) []fusepod.Layer {
	container := v1alpha1.ThinContainer{Resources: p.Resources, VolumeMounts: p.VolumeMounts}
	return []fusepod.Layer{{Fuse: v1alpha1.ThinFuse{ThinContainer: container}, Volumes: all.volumes}}
}

func (all allPods) template(master, worker, fuse v1alpha1.EnginePod) fusepod.Template {
	return fusepod.Template{
		Layers:  all.layers(fuse),
		Workers: fusepod.WorkerTemplate{Layers: all.layers(worker), MasterLayers: all.layers(master)},
	}
}

func imageOf(version v1alpha1.VersionSpec) engine.Image {
	return engine.Image{Repository: version.Image, Tag: version.ImageTag, PullPolicy: version.ImagePullPolicy}
}

// whichAreSet returns the fields that are.
func whichAreSet(fields map[string]bool) (set []string) {
	for field, isSet := range fields {
		if isSet {
			set = append(set, field)
		}
	}
	return set
}

func hasVolumeSource(store v1alpha1.TieredStore) bool {
	return slices.ContainsFunc(store.Levels, func(l v1alpha1.Level) bool {
		return l.VolumeSource != nil && l.VolumeSource.EmptyDir != nil &&
			*l.VolumeSource.EmptyDir != (corev1.EmptyDirVolumeSource{})
	})
}
