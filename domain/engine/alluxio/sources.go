package alluxio

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/admin"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
)

const (
	// rootDir backs Alluxio's own root. It is read-only, since a file in it would be in no store.
	rootDir, rootVolume = "/underFSStorage", "alluxio-root"
	// writableRoot is the same directory for the agent, which makes the parents of mounts there.
	writableRoot = "/.sluice-ufs"
	// ownRoot is where the dataset lies in Alluxio if it has a mount at "/". Alluxio's own root cannot change while it
	// runs.
	ownRoot = "/dataset"
)

func root(spec dataset.Spec) string {
	if slices.ContainsFunc(spec.Mounts, func(m dataset.Mount) bool { return m.CleanPath() == "/" }) {
		return ownRoot
	}
	return "/"
}

// sources is the Dataset's mounts, as the master's agent takes them.
type sources struct {
	mounts  []admin.Mount
	paths   []dataset.MountPath
	refused []*fault.Fault
	secrets []string
}

// sourcesOf refuses single mounts, so that one bad mount holds up no other.
func (e Engine) sourcesOf(in engine.Inputs) (s sources) {
	for _, m := range in.Spec.Mounts {
		mount, secrets, problem := mountOf(in, m)
		mount.Address = e.addressOf(mount)
		if problem != nil {
			problem.Mount = m.CleanPath()
			mount, s.refused = admin.Mount{Path: m.CleanPath(), Refused: true}, append(s.refused, problem)
		}
		s.mounts, s.secrets = append(s.mounts, mount), append(s.secrets, secrets...)
		s.paths = append(s.paths, dataset.MountPath{Name: m.Name, Path: m.CleanPath()})
	}
	return s
}

func mountOf(in engine.Inputs, m dataset.Mount) (mount admin.Mount, secrets []string, _ *fault.Fault) {
	mount = admin.Mount{
		Path: m.CleanPath(), URI: strings.TrimSpace(m.Source), ReadOnly: readOnly(in.Spec, m),
		Shared: m.Shared,
	}
	if m.IsVolume() {
		volume, problem := in.SourceVolume(m)
		if problem != nil {
			return mount, nil, problem
		}
		mount.URI = volume.Path
	} else if scheme, rest, found := strings.Cut(mount.URI, "://"); found && scheme != "" &&
		!strings.EqualFold(scheme, "file") {
		mount.URI, mount.Options = strings.ToLower(scheme)+"://"+rest, trimmed(in.Spec.Options(m))
	} else {
		return mount, nil, fault.Invalid(dataset.ReasonInvalidMount, "%s names no store", m.Describe()).
			Advise("start its mountPoint with a scheme such as s3:// or local://")
	}
	secrets = client.SecretsAmong(mount.URI, mount.Options)
	// Both digests can be read from Alluxio, so the UIDs keep them from serving to test guesses at a key.
	salt := []string{in.UID}
	mount.Source = dataset.Digest(fuseconfig.JSON([]any{salt, root(in.Spec), mount.URI, withoutKeys(mount.Options)}))
	for _, option := range in.Spec.SecretOptions(m) {
		if m.IsVolume() {
			break
		}
		value, missing := in.Secrets.Value(m.Describe(), in.Dir.Dataset.Namespace, option)
		if missing != nil {
			return mount, secrets, missing
		}
		mount.Options[strings.TrimSpace(option.Name)] = strings.TrimSpace(string(value))
		secrets = append(secrets, string(value))
		salt = append(salt,
			in.Secrets[fuseconfig.SecretRef{Name: option.Secret, Namespace: in.Dir.Dataset.Namespace}].UID)
	}
	mount.Probe = probeOf(mount.URI)
	mount.Revision = dataset.Digest(fuseconfig.JSON([]any{salt, mount}))
	return mount, secrets, nil
}

// readOnly leaves a mount writable in Alluxio if another lies in it, as Alluxio demands. The client still refuses
// writes.
func readOnly(spec dataset.Spec, m dataset.Mount) bool {
	inside := func(other dataset.Mount) bool {
		return other.CleanPath() != m.CleanPath() && dataset.Within(m.CleanPath(), other.CleanPath())
	}
	return m.ReadOnly || (spec.ReadOnly() && !slices.ContainsFunc(spec.Mounts, inside))
}

// probeOf returns a path in a bucket that is mounted whole, which Alluxio does without asking the store. S3's other
// scheme keeps it from overlapping the mount itself.
func probeOf(uri string) string {
	scheme, bucket, _ := strings.Cut(strings.TrimRight(uri, "/"), "://")
	if bucket == "" || strings.Contains(bucket, "/") || strings.HasPrefix(scheme, "http") {
		return ""
	}
	return cmp.Or(map[string]string{"s3": "s3a", "s3a": "s3"}[scheme], scheme) + "://" + bucket + "/.sluice-probe"
}

func withoutKeys(options map[string]string) map[string]string {
	plain := maps.Clone(options)
	maps.DeleteFunc(plain, client.Confidential)
	return plain
}

var namesProxy = regexp.MustCompile(`(?i)proxy\.?host|https?_proxy`)

// addressOf returns "" unless the master is sure to speak HTTP there.
func (e Engine) addressOf(m admin.Mount) string {
	settings, address := dataset.Overlay(trimmed(e.Properties), trimmed(e.Master.Properties), m.Options), m.URI
	if namesProxy.MatchString(fmt.Sprint(settings, e.JVMOptions, e.Master.JVMOptions, e.Master.Env)) {
		return ""
	}
	if strings.HasPrefix(address, "s3") {
		address = settings["alluxio.underfs.s3.endpoint"]
	}
	if strings.Contains(address, ":") && !strings.Contains(address, "/") {
		return address
	}
	parsed, err := url.Parse(address)
	usual := map[string]string{"http": ":80", "https": ":443"}
	switch {
	case err != nil || usual[parsed.Scheme] == "":
		return ""
	case parsed.Port() == "":
		return parsed.Host + usual[parsed.Scheme]
	}
	return parsed.Host
}

// sourceVolumes returns what masters and workers need to reach the sources. Their directory is read-only, or a worker
// that has yet to get a new one would write into its own container.
func sourceVolumes(in engine.Inputs, role dataset.Role) []engine.Volume {
	const all = "alluxio-sources"
	volumes := []engine.Volume{
		{Name: rootVolume, Path: rootDir, ReadOnly: true}, {Name: all, Path: engine.SourcesDir, ReadOnly: true},
	}
	if role == dataset.Master {
		volumes = append(volumes, engine.Volume{Name: rootVolume, Path: writableRoot})
	}
	for _, m := range in.Spec.Mounts {
		if v, problem := in.SourceVolume(m); m.IsVolume() && problem == nil && !slices.Contains(volumes, v) {
			// The subPath has kubelet make the mount point.
			id := path.Base(v.Path)
			volumes = append(volumes, engine.Volume{Name: all, SubPath: id, Path: "/.sluice-" + id, ReadOnly: true}, v)
		}
	}
	return volumes
}
