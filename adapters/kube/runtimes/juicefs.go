package runtimes

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/engine/juicefs"
	"github.com/sluice/sluice/domain/podstate/worker"
)

var juiceFSKind = Kind{
	Name: "JuiceFSRuntime", Engine: juicefs.Name,
	New:     func() client.Object { return &v1alpha1.JuiceFSRuntime{} },
	NewList: func() client.ObjectList { return &v1alpha1.JuiceFSRuntimeList{} },
	view: func(object client.Object) Runtime {
		r, _ := object.(*v1alpha1.JuiceFSRuntime)
		return Runtime{
			Status: &r.Status, NodeSelector: r.Spec.Fuse.NodeSelector, Prestart: r.Spec.Fuse.PrestartNodeSelector,
			updateStrategy: r.Spec.UpdateStrategy,
			translate:      (*juiceFSSpec)(&r.Spec).translate,
		}
	},
}

type juiceFSSpec v1alpha1.JuiceFSRuntimeSpec

func (spec *juiceFSSpec) translate(settings Settings, _ Named) (engine.Declaration, fusepod.Template) {
	template := fusepod.Template{
		DefaultRequests: corev1.ResourceList{
			corev1.ResourceCPU: resource.MustParse("10m"), corev1.ResourceMemory: resource.MustParse("256Mi"),
		},
		Layers: juiceFSLayers(spec.Fuse.JuiceFSContainer, spec.Volumes),
		Workers: fusepod.WorkerTemplate{
			Layers: juiceFSLayers(spec.Worker.JuiceFSContainer, spec.Volumes), Claims: spec.VolumeClaimTemplates,
		},
	}
	e := juicefs.Engine{
		Fuse:    juiceFSComponent(spec.Fuse.VersionSpec, spec.Fuse.JuiceFSContainer),
		Worker:  juiceFSComponent(spec.JuiceFSVersion, spec.Worker.JuiceFSContainer),
		Configs: spec.Configs, Metadata: dataset.Metadata(spec.PodMetadata), Replicas: int(spec.Replicas),
		Defaults: settings.JuiceFS, SkipSizes: skipsSizes(spec.Management),
	}
	e.Tier, template.CacheEmptyDir = tierOf(spec.TieredStore)
	workers := &worker.Spec{
		Replicas: int(spec.Replicas), Strategy: spec.UpdateStrategy, NodeSelector: spec.Worker.NodeSelector,
	}
	return engine.Declaration{Engine: e, CleanPolicy: spec.Fuse.CleanPolicy, Workers: workers}, template
}

func juiceFSLayers(c v1alpha1.JuiceFSContainer, volumes []corev1.Volume) []fusepod.Layer {
	container := v1alpha1.ThinContainer{Env: c.Env, Resources: c.Resources, VolumeMounts: c.VolumeMounts}
	return []fusepod.Layer{{Fuse: v1alpha1.ThinFuse{ThinContainer: container}, Volumes: volumes}}
}

func juiceFSComponent(version v1alpha1.VersionSpec, c v1alpha1.JuiceFSContainer) juicefs.Settings {
	return juicefs.Settings{
		Image: version.Image, ImageTag: version.ImageTag, PullPolicy: version.ImagePullPolicy,
		NetworkMode:    string(c.NetworkMode),
		ServiceAccount: c.ServiceAccountName, NodeSelector: c.NodeSelector, Options: c.Options,
		Metadata: dataset.Metadata(c.PodMetadata), MemoryLimit: bytesOf(*c.Resources.Limits.Memory()),
		MountPaths: mountPaths(c.VolumeMounts),
	}
}
