package client

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Source is one Dataset mount, with the shared options merged in.
type Source struct {
	Name, Path, MountPoint string
	ReadOnly               bool
	Options                map[string]string
	// SecretOptions hold the Secrets' raw values, and win over Options.
	SecretOptions map[string]string
	// Refusal is set by a caller that already knows why the mount cannot run.
	Refusal string
}

// Defaults are the fuse.options that lie beneath every mount's own.
type Defaults struct {
	// Profile is an administrator's, so it may set any option.
	Profile map[string]string
	// Runtime wins over Profile, and is checked like a Dataset's options.
	Runtime map[string]string
	// Disk is split evenly among the mounts.
	Disk Disk
}

// request is what a recipe makes a process from.
type request struct {
	mountPoint string
	readOnly   bool
	options    options
	disk       Disk
}

// Compile returns one Mount for each source, in order. Of two mounts whose paths overlap, it refuses the later.
func Compile(profile Profile, defaults Defaults, sources []Source) Plan {
	plan := Plan{Mounts: make([]Mount, 0, len(sources))}
	if size := defaults.Disk.Size; size > 0 && len(sources) > 0 {
		defaults.Disk.Size = max(size/int64(len(sources)), 1)
	}
	for _, source := range sources {
		at, err := placeOf(source, len(sources) == 1)
		var mount Mount
		if err == nil {
			mount, err = compileMount(profile, defaults, source)
		}
		if err == nil {
			err = plan.checkFree(at)
		}
		if err != nil {
			mount = Mount{Refusal: err.Error()}
		}
		mount.Name, mount.Path = source.Name, at
		plan.Mounts = append(plan.Mounts, mount)
	}
	return plan
}

func (p Plan) checkFree(at string) error {
	for _, earlier := range p.Mounts {
		if earlier.Refusal == "" && Overlap(earlier.Path, at) {
			return fmt.Errorf("its path is equal to, inside or above that of mount %q: give each mount a directory of its own", earlier.Name)
		}
	}
	return nil
}

func compileMount(profile Profile, defaults Defaults, source Source) (Mount, error) {
	if source.Refusal != "" {
		return Mount{}, errors.New(source.Refusal)
	}
	recipe, err := profile.recipe()
	if err != nil {
		return Mount{}, fmt.Errorf("the profile's spec.client is invalid: %w", err)
	}
	mountPoint := strings.TrimSpace(source.MountPoint)
	if mountPoint == "" || !printable(mountPoint) {
		return Mount{}, errors.New("mountPoint is empty or has a control character: write it as one line of text")
	}
	options, err := mergeOptions(recipe.key, defaults, source)
	if err != nil {
		return Mount{}, err
	}
	secrets := append(options.secrets(), PasswordsIn(mountPoint)...)
	readOnly, err := options.takeReadOnly()
	if err != nil {
		return Mount{}, err
	}
	readOnly = readOnly || source.ReadOnly
	mount, err := recipe.mount(request{mountPoint, readOnly, options, defaults.Disk})
	if err != nil {
		return Mount{}, err
	}
	secrets = append(secrets, mount.Process.Secrets...)
	slices.Sort(secrets)
	mount.ReadOnly, mount.Process.Secrets = readOnly, slices.Compact(secrets)
	return mount, nil
}
