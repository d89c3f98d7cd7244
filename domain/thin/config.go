package thin

import (
	"maps"

	"github.com/sluice/sluice/domain/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
	"github.com/sluice/sluice/domain/mount"
)

// Config returns the content of the container's config directory.
func (e Engine) Config(in fuse.Inputs) (fuse.Config, *fault.Fault) {
	if e.Profile.Client != nil {
		return e.agentConfig(in)
	}
	files, problem := e.configFiles(in)
	if problem != nil {
		return fuse.Config{}, problem // leaving the mount out would make the image remove it
	}
	config := fuse.Config{Files: files}
	for _, m := range in.Spec.Mounts {
		config.Mounts = append(config.Mounts, mount.Declared{Name: m.Name, Path: m.Place()})
	}
	// The pod mounts all of these Secrets, and cannot start without one.
	for _, ref := range in.NamedSecrets() {
		if _, missing := in.Secrets.Get("sharedEncryptOptions", ref); missing != nil {
			return fuse.Config{}, missing
		}
	}
	for _, ref := range e.Needs(in) {
		secret, missing := in.Secrets.Get("the volume of claim "+in.Source.Claim, ref)
		if missing != nil {
			return fuse.Config{}, missing
		}
		if e.Profile.PublishSecretPolicy == policyCopySecret {
			config.PublishSecret = map[string][]byte{} // not nil even for an empty Secret
			maps.Copy(config.PublishSecret, secret.Data)
		}
	}
	config.Secrets = in.SecretUses(config.Mounts)
	tooLarge := config.Seal(nil)
	return config, tooLarge
}

// agentConfig refuses single mounts rather than the whole config, so that one bad mount holds up no other.
func (e Engine) agentConfig(in fuse.Inputs) (fuse.Config, *fault.Fault) {
	config := fuse.Config{Files: map[string][]byte{}}
	if files, problem := e.configFiles(in); problem == nil {
		config.Files = files
	}
	var sources []client.Source
	for _, m := range in.Spec.Mounts {
		source, problem := agentSource(in, m)
		config.Missing = fault.First(config.Missing, problem)
		sources = append(sources, source)
	}
	disk, _ := e.disk(in.Home.Dataset) // Cache gives the warning
	plan := client.Compile(*e.Profile.Client, client.Defaults{Profile: e.Profile.Fuse.Options, Runtime: e.Fuse.Options, Disk: disk}, sources)
	for _, m := range plan.Mounts {
		config.Mounts = append(config.Mounts, mount.Declared{Name: m.Name, Path: m.Path})
		config.WritesBack, config.Warnings = config.WritesBack || m.WritesBack(), append(config.Warnings, m.Warnings()...)
		if m.Refusal != "" {
			config.Refused = append(config.Refused, mount.Problem{Name: m.Name, Path: m.Path, Error: m.Refusal})
		}
	}
	config.Secrets = in.SecretUses(config.Mounts)
	tooLarge := config.Seal(&plan)
	return config, tooLarge
}

func agentSource(in fuse.Inputs, m dataset.Mount) (client.Source, *fault.Fault) {
	source := client.Source{
		Name: m.Name, Path: m.Path, MountPoint: m.Source, ReadOnly: m.ReadOnly || in.Spec.ReadOnly(),
		Options: in.Spec.Options(m), SecretOptions: map[string]string{},
	}
	for _, option := range in.Spec.SecretOptions(m) {
		value, problem := in.Secrets.Value(m.Label(), in.Home.Dataset.Namespace, option)
		if problem != nil {
			source.Refusal = problem.Message
			return source, problem
		}
		source.SecretOptions[option.Name] = string(value)
	}
	return source, nil
}
