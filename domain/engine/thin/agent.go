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
	relayed := e.Profile.Client.Relays(e.Profile.Fuse.Options)
	var tooLarge *fault.Fault
	if relayed {
		e, tooLarge = e.within(in.Namespace)
	}
	fuse := e.client(in)
	fuse.Container.Mounter, fuse.Container.Writable, fuse.Container.Relayed = mountmode.Agent, true, relayed
	fuse.Container.FixedHelpers = !e.Profile.Client.IsRclone()
	// The other clients have no stock image, and show their own user as the owner of files.
	fuse.Container.ChartImage = e.Profile.BuiltIn && e.Profile.Client.IsRclone() && e.Fuse.Image+e.Fuse.ImageTag == ""
	fuse.Container.Volumes = e.sourceVolumes(in)
	fuse.Config, fuse.Caching = e.agentConfig, e.agentCaching()
	if fuse.Caching.Warning == nil && len(fuse.Container.CacheDirs) > 0 {
		fuse.Caching.Warning = tooLarge
	}
	if own := Merge(e.Profile.Worker, e.Worker); strings.TrimSpace(own.Image) != "" {
		worker := e.worker(in, own)
		worker.Container.Relayed = relayed && in.Namespace.Restricted // elsewhere, its program may need privileges
		// The node plugin gives a tier only to a worker that reports to it.
		worker.Container.CacheInEmptyDir = worker.Container.CacheInEmptyDir || worker.Container.Relayed
		return engine.Components{dataset.Client: fuse, dataset.Worker: worker}
	}
	worker := e.worker(in, Merge(e.Profile.Fuse, e.Fuse))
	worker.Container.Mounter, worker.Container.Relayed = mountmode.Agent, relayed
	worker.Container.ChartImage = fuse.Container.ChartImage
	worker.Config = func(engine.Inputs) (fuseconfig.Config, *fault.Fault) { return fuseconfig.EmptyPlan(), nil }
	return engine.Components{dataset.Client: fuse, dataset.Worker: worker}
}

// within returns the engine with the network and the tier that the namespace allows.
func (e Engine) within(n engine.Namespace) (_ Engine, tooLarge *fault.Fault) {
	fuse := Merge(e.Profile.Fuse, e.Fuse)
	e.Fuse.NetworkMode = n.NetworkMode(fuse.NetworkMode)
	e.Worker.NetworkMode = n.NetworkMode(Merge(e.Profile.Worker, e.Worker).NetworkMode)
	e.Tier, tooLarge = n.Tier(e.Tier, fuse.MountPaths)
	return e, tooLarge
}

// agentConfig refuses single mounts rather than the whole config, so that one bad mount holds up no other.
func (e Engine) agentConfig(in engine.Inputs) (fuseconfig.Config, *fault.Fault) {
	config := fuseconfig.Config{Files: map[string][]byte{}}
	in.Mounted = nil // its pod mounts no Secret
	if files, problem := e.configFiles(in); problem == nil {
		config.Files = files
	}
	plan := e.Plan(in)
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

// Plan returns what the agent runs, for a profile that has spec.client.
func (e Engine) Plan(in engine.Inputs) client.Plan {
	var sources []client.Source
	for _, m := range in.Spec.Mounts {
		sources = append(sources, e.agentSource(in, m))
	}
	disk, _ := e.disk(in.Dir.Dataset) // agentCaching gives the warning
	defaults := client.Defaults{
		Profile: e.Profile.Fuse.Options,
		Runtime: e.Fuse.Options,
		Disk:    disk,
		Owner:   in.Spec.Owner,
	}
	plan := client.Compile(*e.Profile.Client, defaults, sources)
	plan.Workers = e.Workers
	return plan
}

func (e Engine) agentSource(in engine.Inputs, m dataset.Mount) client.Source {
	source := client.Source{
		Name: m.Name, Path: m.Path, MountPoint: m.Source, ReadOnly: m.ReadOnly || in.Spec.ReadOnly(),
		Options: in.Spec.Options(m), SecretOptions: map[string]string{}, Shared: in.Spec.SharedNames(m),
	}
	if e.Profile.Client.AnySource && m.IsVolume() {
		volume, problem := sourceVolume(in, m)
		source.Dir, source.Refusal = volume.Path, problem
		return source // it needs no Secret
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
