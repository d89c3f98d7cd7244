package runtimes

import (
	"cmp"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/engine/vineyard"
	"github.com/sluice/sluice/domain/podstate/worker"
)

var vineyardKind = Kind{
	Name: "VineyardRuntime", Engine: vineyard.Name,
	New:     func() client.Object { return &v1alpha1.VineyardRuntime{} },
	NewList: func() client.ObjectList { return &v1alpha1.VineyardRuntimeList{} },
	view: func(object client.Object) Runtime {
		r, _ := object.(*v1alpha1.VineyardRuntime)
		return Runtime{
			Status: &r.Status, NodeSelector: r.Spec.Fuse.NodeSelector, translate: (*vineyardSpec)(&r.Spec).translate,
		}
	},
}

type vineyardSpec v1alpha1.VineyardRuntimeSpec

func (spec *vineyardSpec) translate(settings Settings, _ Named) (engine.Declaration, fusepod.Template) {
	all, master, fuse := allPods{spec.PodMetadata, spec.ImagePullSecrets, spec.Volumes}, spec.Master, spec.Fuse
	component := func(c v1alpha1.VineyardComponent) vineyard.Settings {
		return vineyard.Settings{Pod: all.pod(c.VersionSpec, c.EnginePod), Ports: c.Ports, Options: c.Options}
	}
	e := vineyard.Engine{
		Master: component(master.VineyardComponent), Worker: component(spec.Worker),
		Fuse:    vineyard.Settings{Pod: all.pod(fuse.VersionSpec, fuse.EnginePod), Options: fuse.Options},
		Masters: int(cmp.Or(master.Replicas, 1)), Workers: int(spec.Replicas),
		Endpoint: strings.TrimSpace(master.Endpoint.URI), EndpointOptions: master.Endpoint.Options,
		Tiers: tiersOf(spec.TieredStore), Image: settings.VineyardImage,
		KeepsMetadata: slices.ContainsFunc(master.VolumeMounts, func(m corev1.VolumeMount) bool {
			return path.Clean(m.MountPath) == vineyard.DataDir &&
				!slices.ContainsFunc(spec.Volumes,
					func(v corev1.Volume) bool { return v.Name == m.Name && v.EmptyDir != nil })
		}),
	}
	declared := engine.Declaration{
		Engine: e, CleanPolicy: fuse.CleanPolicy,
		Workers: &worker.Spec{
			Replicas: e.Workers, Strategy: spec.UpdateStrategy, NodeSelector: spec.Worker.NodeSelector,
		},
		Ignored: whichAreSet(map[string]bool{
			"worker.replicas":                spec.Worker.Replicas != 0,
			"master.endpoint.encryptOptions": len(master.Endpoint.EncryptOptions) > 0,
			"volumeSource in tieredstore":    hasVolumeSource(spec.TieredStore),
		}),
	}
	if e.Endpoint == "" {
		declared.Masters = &worker.Spec{Replicas: e.Masters, Field: "master.replicas", Strategy: spec.UpdateStrategy}
	}
	return declared, all.template(master.EnginePod, spec.Worker.EnginePod, fuse.EnginePod)
}
