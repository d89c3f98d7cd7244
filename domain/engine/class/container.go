package class

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode"
)

func (e Engine) container(in engine.Inputs, role dataset.Role) engine.Container {
	part, key := e.Parts[role], in.Dir.Dataset
	tiers, _ := tiersOf(role, part.Levels) // Check has passed
	c := engine.Container{
		Dir: in.Dir, Role: role, Image: part.Version.Over(part.Image),
		PullPolicy: strings.TrimSpace(part.Version.PullPolicy), PullSecrets: part.PullSecrets,
		NodeSelector: part.NodeSelector, Writable: !in.Spec.ReadOnly(),
		Metadata: part.Metadata.With(dataset.Metadata{Labels: labels(key, role)}), EnvBefore: e.variables(in.Dir, role),
		Volumes: tiers.volumes, ExtraMemory: tiers.memory,
	}
	if role != dataset.Client {
		c.Mounter, c.Unprivileged, c.Service = mountmode.None, true, e.service(key, role)
	}
	for i, m := range part.ConfigMaps {
		c.Volumes = append(c.Volumes, engine.Volume{
			Name: fmt.Sprint("fluid-extra-", i), Path: m.Path, ConfigMap: m.Name, ReadOnly: true, Init: true,
		})
	}
	if part.Secrets {
		c.Volumes = append(c.Volumes, secretVolumes(in.Spec)...)
	}
	return c
}

func (e Engine) variables(dir dataset.Dir, role dataset.Role) []engine.Variable {
	return []engine.Variable{
		{Name: "FLUID_DATASET_NAME", Value: dir.Dataset.Name},
		{Name: "FLUID_DATASET_NAMESPACE", Value: dir.Dataset.Namespace},
		{Name: "FLUID_RUNTIME_CONFIG_PATH", Value: path.Join(fuseconfig.Dir, fuseconfig.RuntimeFile)},
		{Name: "FLUID_RUNTIME_MOUNT_PATH", Value: dir.MountPoint()},
		{Name: "FLUID_RUNTIME_COMPONENT_TYPE", Value: role.String()},
		{Name: "FLUID_RUNTIME_COMPONENT_SVC_NAME", Value: e.service(dir.Dataset, role)},
	}
}

func labels(key dataset.Key, role dataset.Role) map[string]string {
	return map[string]string{
		"cacheruntime.fluid.io/name": key.Name, "cacheruntime.fluid.io/component-name": key.ComponentName(role),
	}
}

// remoteMounts leaves out claims and host paths, which are passed on with nothing behind them.
func remoteMounts(spec dataset.Spec) []dataset.Mount {
	return slices.DeleteFunc(slices.Clone(spec.Mounts), dataset.Mount.IsVolume)
}

func secretVolumes(spec dataset.Spec) (volumes []engine.Volume) {
	spec.Mounts = remoteMounts(spec)
	for _, name := range dataset.SecretNames(spec.UsedSecretOptions()) {
		volumes = append(volumes, engine.Volume{
			Name: "fluid-secret-" + dataset.Digest([]byte(name)), Path: path.Join(fuseconfig.SecretsDir, name),
			Secret: name, ReadOnly: true, Yields: true,
		})
	}
	return volumes
}
