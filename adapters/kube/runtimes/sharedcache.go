package runtimes

import (
	"cmp"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/engine/class"
	"github.com/sluice/sluice/domain/engine/sharedcache"
)

// withPreset returns the engine of a class that has the preset, whose templates only supply images and pod fields.
func (spec *cacheSpec) withPreset(
	e class.Engine, definition *v1alpha1.CacheRuntimeClass, template *fusepod.Template,
) sharedcache.Engine {
	shared := sharedcache.Engine{
		Class: e, BuiltIn: definition.Labels[fusepod.BuiltInLabel] == "true",
		ClassOptions: cmp.Or(definition.Topology.Client, &v1alpha1.ComponentDefinition{}).Options,
		Options:      dataset.Overlay(spec.Options, spec.Client.Options),
		Unused:       engine.Unknown("worker.options", spec.Worker.Options),
	}
	for field, args := range map[string][]string{"client.args": spec.Client.Args, "worker.args": spec.Worker.Args} {
		if len(args) > 0 {
			shared.Unused = append(shared.Unused, field)
		}
	}
	if worker, has := e.Parts[dataset.Worker]; has && e.Invalid == nil {
		classPolicy := string(template.Workers.Layers[0].Pod.Containers[0].ImagePullPolicy)
		worker.Version.PullPolicy = cmp.Or(worker.Version.PullPolicy, classPolicy)
		e.Parts[dataset.Worker] = worker
	}
	asked := spec.Client.Resources
	if shared.BuiltIn && e.Invalid == nil && len(template.Layers) > 0 && len(asked.Requests)+len(asked.Limits) == 0 {
		own := &template.Layers[0].Pod.Containers[0].Resources
		template.DefaultRequests, own.Requests = own.Requests, nil
	}
	return shared
}
