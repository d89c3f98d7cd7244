package juicefs

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
)

// ownConfigDir is where the enterprise client finds a configuration that a user supplies.
const ownConfigDir = "/root/.juicefs"

var (
	credentialOptions = []string{
		"metaurl", "token", "access-key", "secret-key", "session-token", "access-key2", "secret-key2", "passphrase",
	}
	formatOptions = []string{
		"storage", "bucket", "bucket2", "block-size", "compress", "encrypt-rsa-key", "encrypt-algo", "hash-prefix",
		"shards", "capacity", "inodes",
		"trash-days", "enable-acl", "ranger-rest-url", "ranger-service",
	}
	volumeName   = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,62}$`)
	variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
)

// volume is what the Dataset says of its JuiceFS volume.
type volume struct {
	name, subdir string
	community    bool
	quotaGiB     int64
	// credentials and format go to the set-up, and mount to FUSE clients.
	credentials, format, mount options
	// env holds the encrypt options that have no other place.
	env     map[string]string
	secrets []string
}

// volume checks the Dataset as far as it can without Secrets.
func (e Engine) volume(spec dataset.Spec) (volume, *fault.Fault) {
	if len(spec.Mounts) != 1 {
		return volume{}, fault.Invalid(dataset.ReasonInvalidMount,
			"spec.mounts has %d entries, and a JuiceFSRuntime serves exactly one", len(spec.Mounts)).
			Advise("keep one juicefs:// mount, and give any other a Dataset of its own")
	}
	m := spec.Mounts[0]
	source := strings.TrimSpace(m.Source)
	scheme, subdir, _ := strings.Cut(source, "://")
	v := volume{name: strings.TrimSpace(m.Name), subdir: path.Join("/", subdir)}
	switch {
	case !strings.EqualFold(scheme, Name) || dataset.HasDotDot(subdir) || !oneLine(subdir):
		return v, fault.Invalid(dataset.ReasonInvalidMount,
			"mountPoint of %s must be juicefs:///[<directory>], with no '..'", m.Describe()).
			Advise("correct it")
	case !volumeName.MatchString(v.name):
		return v, fault.Invalid(dataset.ReasonInvalidMount, "spec.mounts[0].name must be the JuiceFS volume's name").
			Advise("use letters, digits and '-'")
	}
	var problem *fault.Fault
	v.mount, problem = readOptions("the mount's options", spec.Options(m))
	if problem != nil {
		return v, problem
	}
	v.format, problem = e.formatConfigs()
	if problem != nil {
		return v, problem
	}
	maps.Copy(v.format, v.mount.take(slices.Concat(formatOptions, credentialOptions)...))
	v.credentials = v.format.take(credentialOptions...)
	given := func(name string) bool {
		return v.credentials.has(name) ||
			slices.ContainsFunc(spec.SecretOptions(m),
				func(o dataset.SecretOption) bool { return usualName(o.Name) == name })
	}
	suppliesConfig := slices.ContainsFunc(e.Fuse.MountPaths, func(dir string) bool {
		return strings.HasPrefix(path.Clean(dir)+"/", ownConfigDir+"/")
	})
	v.community = given("metaurl")
	if !v.community && !given("token") && !suppliesConfig {
		return v, fault.Invalid(dataset.ReasonInvalidMount, "%s names no metadata server", m.Describe()).
			Advise("add metaurl (community edition) or token (enterprise edition) to its encryptOptions")
	}
	if quota := v.mount.take("quota"); len(quota) > 0 {
		size, _ := parseSize(quota["quota"], 1)
		v.quotaGiB = size >> 30
		if v.quotaGiB == 0 || v.subdir == "/" {
			return v, fault.Invalid(dataset.ReasonInvalidMount,
				"option quota of %s must be at least 1Gi, and needs a directory in mountPoint", m.Describe()).
				Advise("correct or remove it")
		}
	}
	return v, nil
}

// withSecrets returns the volume with the values of its encrypt options.
func (e Engine) withSecrets(in engine.Inputs) (volume, *fault.Fault) {
	v, problem := e.volume(in.Spec)
	if problem != nil {
		return v, problem
	}
	m := in.Spec.Mounts[0]
	v.env = map[string]string{}
	for _, option := range in.Spec.SecretOptions(m) {
		raw, missing := in.Secrets.Value(m.Describe(), in.Dir.Dataset.Namespace, option)
		if missing != nil {
			return v, missing
		}
		name, value := usualName(option.Name), strings.TrimSpace(string(raw))
		variable := strings.ReplaceAll(strings.TrimSpace(option.Name), "-", "_")
		switch {
		case value == "" || !oneLine(strings.NewReplacer("\r", "", "\n", "").Replace(value)) ||
			(name != "encrypt-rsa-key" && slices.Contains(slices.Concat(credentialOptions, formatOptions), name) &&
				!oneLine(value)):
			return v, fault.Invalid(dataset.ReasonInvalidMount,
				"encrypt option %q of %s is empty or is not one line of text", name, m.Describe()).
				Advise("check key %q of Secret %s", option.Key, option.Secret)
		case slices.Contains(credentialOptions, name):
			v.credentials[name] = value
			continue
		case slices.Contains(formatOptions, name):
			v.format[name] = value
		case variableName.MatchString(variable):
			v.env[variable] = value
		default:
			return v, fault.Invalid(dataset.ReasonInvalidMount, "encrypt option %.40q of %s cannot name a variable",
				name, m.Describe()).
				Advise("use letters, digits, '-' and '_'")
		}
		v.secrets = append(v.secrets, value)
	}
	for name, value := range v.credentials {
		if name != "metaurl" {
			v.secrets = append(v.secrets, value)
		}
	}
	for _, set := range []options{v.credentials, v.format, v.mount} {
		for _, value := range set {
			v.secrets = append(v.secrets, client.PasswordsIn(value)...)
		}
	}
	slices.Sort(v.secrets)
	v.secrets = slices.Compact(v.secrets)
	return v, nil
}
