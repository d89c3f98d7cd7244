package class

import (
	"path"

	"github.com/sluice/sluice/domain/datapath/admin"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
)

// extrasFile changes with the class's ConfigMaps, so that an edit of one has kubelet refresh the pods' volumes.
const extrasFile = "configmaps-revision"

// config gives every component the same runtime.json. Masters and workers also get a plan for their agent.
func (e Engine) config(in engine.Inputs, role dataset.Role) (fuseconfig.Config, *fault.Fault) {
	spec, missing := e.adminSpec(in, role)
	if missing != nil {
		return fuseconfig.Config{}, missing // leaving the mount out would make the engine remove it
	}
	files := map[string][]byte{
		fuseconfig.RuntimeFile: e.runtimeJSON(in), extrasFile: []byte(dataset.Digest(fuseconfig.JSON(e.ConfigMaps))),
	}
	var paths []dataset.MountPath
	for _, m := range in.Spec.Mounts {
		paths = append(paths, dataset.MountPath{Path: path.Clean(place(m))})
	}
	if role != dataset.Client {
		return fuseconfig.AdminConfig(spec, files, in.SecretUses(paths))
	}
	config := fuseconfig.Config{Files: files, Mounts: []dataset.MountPath{{Path: "/"}}, Secrets: in.SecretUses(paths)}
	tooLarge := config.SetRevision(nil)
	return config, tooLarge
}

// adminSpec has the commands only while the engine is ready, so that they neither fail nor hang on one that starts.
func (e Engine) adminSpec(in engine.Inputs, role dataset.Role) (admin.Spec, *fault.Fault) {
	part, lead := e.Parts[role], dataset.Master
	if e.Parts[lead].Replicas == 0 {
		lead = dataset.Worker
	}
	spec := admin.Spec{Lead: in.Dir.Dataset.PodName(lead, 0), Keys: map[string][]byte{}}
	for _, m := range in.Spec.Mounts {
		if m.IsVolume() {
			spec.Unchecked = append(spec.Unchecked, path.Clean(place(m)))
			continue
		}
		spec.Mounts = append(spec.Mounts, admin.Mount{Path: path.Clean(place(m))})
		for _, option := range in.Spec.SecretOptions(m) {
			value, missing := in.Secrets.Value(m.Describe(), in.Dir.Dataset.Namespace, option)
			if missing != nil {
				return spec, missing
			} else if part.Secrets {
				spec.Keys[keyFile(option)], spec.Secrets = value, append(spec.Secrets, string(value))
			}
		}
		spec.Secrets = append(spec.Secrets, client.SecretsAmong(m.Source, in.Spec.Options(m))...)
	}
	if role != lead || !in.Servers.Ready() {
		return admin.Spec{}, nil
	}
	spec.Commands = &part.Commands
	if role != dataset.Master {
		spec.Commands.MountUFS = nil
	}
	return spec, nil
}
