package engine

import (
	"fmt"
	"path"
	"slices"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
)

// Container is the part of a pod that rules produce. An adapter lays it over the fields that no rule reads.
type Container struct {
	Dir            dataset.Dir
	FileSystemType string
	Mounter        mountmode.Mounter
	// Writable is true unless the pod can never take a write.
	Writable           bool
	Image, PullPolicy  string
	PullSecrets        []string
	Command, Args      []string
	EnvBefore, EnvLast []Variable // around the user's variables
	HostNetwork        bool
	HostPID            bool
	ServiceAccount     string
	NodeSelector       map[string]string
	Metadata           dataset.Metadata
	HostVolumes        []HostVolume
	CacheDirs          []CacheDir
	CacheInEmptyDir    bool
	CacheInMemory      bool
	// WritesBack is true if the cache may hold the only copy of some data.
	WritesBack bool
	// MemoryRequest is the least memory to request, in bytes.
	MemoryRequest int64
	// MetricsPort is declared unless it is 0.
	MetricsPort int
	// PublishSecret holds the keys of a pvc:// source, if any.
	PublishSecret *SecretVolume
	// Secrets are mounted for convenience. The config also carries their keys, so a pod that lacks one is not outdated.
	Secrets []SecretVolume
}

// Variable is an environment variable whose value is literal text.
type Variable struct{ Name, Value string }

// RuntimeVariables tell a container which runtime it belongs to.
func RuntimeVariables(dir dataset.Dir) []Variable {
	return []Variable{
		{"FLUID_RUNTIME_TYPE", dir.Engine}, {"FLUID_RUNTIME_NS", dir.Dataset.Namespace},
		{"FLUID_RUNTIME_NAME", dir.Dataset.Name},
	}
}

// HostVolume is a host directory in the container.
type HostVolume struct {
	HostPath, Path string
	ReadOnly       bool
}

// SecretVolume shows the Secret at SecretsDir/<Dir>.
type SecretVolume struct{ Secret, Dir string }

// CacheDir is a cache directory in the container, and the name of its volume.
type CacheDir struct{ Volume, Path string }

// CacheDirs numbers the volumes as Fluid does.
func CacheDirs(paths []string) []CacheDir {
	var dirs []CacheDir
	for i, dir := range paths {
		dirs = append(dirs, CacheDir{fmt.Sprint("cache-dir-", i), dir})
	}
	return dirs
}

// CachesAt reports whether dir is one of the container's cache directories.
func (c Container) CachesAt(dir string) bool {
	return slices.ContainsFunc(c.CacheDirs, func(d CacheDir) bool { return d.Path == path.Clean(dir) })
}
