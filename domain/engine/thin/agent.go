package thin

import (
	"strings"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode"
)

// agentComponents gives the agent its options and keys in a plan, so that they change without a new pod. A worker with
// no image of its own only holds a node, on which a FUSE pod is started ahead.
func (e Engine) agentComponents(in engine.Inputs) engine.Components {
	fuse := e.client(in)
	fuse.Container.Mounter, fuse.Container.Writable = mountmode.Agent, true
	fuse.Config, fuse.Caching = e.agentConfig, e.agentCaching()
	if own := Merge(e.Profile.Worker, e.Worker); strings.TrimSpace(own.Image) != "" {
		return engine.Components{dataset.Client: fuse, dataset.Worker: e.worker(in, own)}
	}
	worker := e.worker(in, Merge(e.Profile.Fuse, e.Fuse))
	worker.Container.Mounter = mountmode.Agent
	worker.Config = func(engine.Inputs) (fuseconfig.Config, *fault.Fault) { return fuseconfig.EmptyPlan(), nil }
	return engine.Components{dataset.Client: fuse, dataset.Worker: worker}
}

// agentConfig refuses single mounts rather than the whole config, so that one bad mount holds up no other.
func (e Engine) agentConfig(in engine.Inputs) (fuseconfig.Config, *fault.Fault) {
	config := fuseconfig.Config{Files: map[string][]byte{}}
	in.Mounted = nil // its pod mounts no Secret
	if files, problem := e.configFiles(in); problem == nil {
		config.Files = files
	}
	var sources []client.Source
	for _, m := range in.Spec.Mounts {
		sources = append(sources, agentSource(in, m))
	}
	disk, _ := e.disk(in.Dir.Dataset) // agentCaching gives the warning
	defaults := client.Defaults{Profile: e.Profile.Fuse.Options, Runtime: e.Fuse.Options, Disk: disk}
	plan := client.Compile(*e.Profile.Client, defaults, sources)
	for _, m := range plan.Mounts {
		config.Mounts = append(config.Mounts, dataset.MountPath{Name: m.Name, Path: m.Path})
		config.WritesBack = config.WritesBack || m.WritesBack()
		config.Warnings = append(config.Warnings, m.Warnings()...)
		if m.Problem != nil {
			config.Refused = append(config.Refused, m.Problem)
		}
	}
	config.Secrets = in.SecretUses(config.Mounts)
	tooLarge := config.SetRevision(&plan)
	return config, tooLarge
}

func agentSource(in engine.Inputs, m dataset.Mount) client.Source {
	source := client.Source{
		Name: m.Name, Path: m.Path, MountPoint: m.Source, ReadOnly: m.ReadOnly || in.Spec.ReadOnly(),
		Options: in.Spec.Options(m), SecretOptions: map[string]string{},
	}
	for _, option := range in.Spec.SecretOptions(m) {
		value, problem := in.Secrets.Value(m.Describe(), in.Dir.Dataset.Namespace, option)
		if problem != nil {
			source.Refusal = problem
			break
		}
		source.SecretOptions[option.Name] = string(value)
	}
	return source
}
