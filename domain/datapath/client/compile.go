package client

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// Source is one Dataset mount, with the shared options merged in.
type Source struct {
	Name, Path, MountPoint string
	ReadOnly               bool
	Options                map[string]string
	// SecretOptions hold the Secrets' raw values, and win over Options.
	SecretOptions map[string]string
	// Shared names those of both that every mount has.
	Shared []string
	// Dir is where the container has the volume of a pvc:// or local:// mount.
	Dir string
	// Refusal is set by a caller that already knows why the mount cannot run.
	Refusal *fault.Fault
}

// Defaults are the fuse.options that lie beneath every mount's own.
type Defaults struct {
	// Profile is an administrator's, so it may set any option.
	Profile map[string]string
	// Runtime wins over Profile, and is checked like a Dataset's options.
	Runtime map[string]string
	// Disk is split evenly among the mounts.
	Disk Disk
	// Owner is who files belong to unless options say so, or nil.
	Owner *dataset.User
}

// request is what a recipe makes a process from.
type request struct {
	mountPoint, dir string
	readOnly        bool
	options         options
	disk            Disk
	owner           *dataset.User
}

func (r request) suggestOwner() {
	if r.owner != nil {
		r.options.suggest("uid", fmt.Sprint(r.owner.UID))
		r.options.suggest("gid", fmt.Sprint(r.owner.GID))
	}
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
			mount = Mount{Refusal: err.Error(), Problem: refusalOf(source, at, err)}
		}
		mount.Name, mount.Path = source.Name, at
		plan.Mounts = append(plan.Mounts, mount)
	}
	return plan
}

func (p Plan) checkFree(at string) error {
	for _, earlier := range p.Mounts {
		if earlier.Refusal == "" && Overlap(earlier.Path, at) {
			return refuse(fmt.Sprintf("its path is equal to, inside or above that of mount %q", earlier.Name),
				"give each mount a directory of its own")
		}
	}
	return nil
}

func compileMount(profile Profile, defaults Defaults, source Source) (Mount, error) {
	if source.Refusal != nil {
		return Mount{}, source.Refusal
	}
	recipe, err := profile.recipe()
	if err != nil {
		return Mount{}, fmt.Errorf("the profile's spec.client is invalid: %w", err)
	}
	mountPoint := strings.TrimSpace(source.MountPoint)
	if mountPoint == "" || !printable(mountPoint) {
		return Mount{}, refuse("mountPoint is empty or has a control character", "write it as one line of text")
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
	mount, err := recipe.mount(request{mountPoint, source.Dir, readOnly, options, defaults.Disk, defaults.Owner})
	if err != nil {
		return Mount{}, err
	}
	secrets = append(secrets, mount.Process.Secrets...)
	slices.Sort(secrets)
	mount.ReadOnly, mount.Process.Secrets = readOnly || mount.ReadOnly, slices.Compact(secrets)
	return mount, nil
}

// ReasonMountRefused means that a mount's settings give no client to run.
const ReasonMountRefused fault.Reason = "MountRefused"

func refuse(cause, remedy string) error {
	return fault.Invalid(ReasonMountRefused, "%s", cause).Advise("%s", remedy)
}

// refusalOf names the mount, which the caller's own refusal already does.
func refusalOf(source Source, at string, err error) *fault.Fault {
	problem := cmp.Or(fault.From(err), fault.Invalid(ReasonMountRefused, "%v", err))
	prefix := fmt.Sprintf("mount %q: ", cmp.Or(source.Name, at))
	if problem == source.Refusal {
		prefix = ""
	}
	problem = problem.Wrap(problem.Reason, prefix)
	problem.Mount = at
	return problem
}
