package thin

import (
	"cmp"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
)

// client returns what a FUSE container has whoever mounts in it.
func (e Engine) client(in engine.Inputs) engine.Component {
	merged := Merge(e.Profile.Fuse, e.Fuse)
	dirs, invalid := e.cacheDirs()
	return engine.Component{Invalid: invalid, Container: engine.Container{
		Dir: in.Dir, FileSystemType: strings.TrimSpace(e.Profile.FileSystemType),
		Image: imageReference(merged), PullPolicy: merged.PullPolicy, PullSecrets: merged.PullSecrets,
		HostNetwork: merged.NetworkMode != "ContainerNetwork", ServiceAccount: merged.ServiceAccount,
		Metadata: merged.Metadata, NodeSelector: in.NodeSelector, CacheDirs: dirs, CacheInEmptyDir: e.Tier.EmptyDir,
		EnvBefore: engine.RuntimeVariables(in.Dir),
		EnvLast:   []engine.Variable{{Name: "MOUNT_POINT", Value: in.Dir.MountPoint()}},
	}}
}

// worker returns a worker that runs the entrypoint of that image, beside the cache directories.
func (e Engine) worker(in engine.Inputs, image Settings) engine.Component {
	merged := Merge(e.Profile.Worker, e.Worker)
	dirs, invalid := e.cacheDirs()
	return engine.Component{Invalid: invalid, Container: engine.Container{
		Dir: in.Dir, HostNetwork: merged.NetworkMode != "ContainerNetwork", Metadata: merged.Metadata,
		NodeSelector: dataset.Overlay(e.Profile.Worker.NodeSelector, e.Worker.NodeSelector),
		CacheDirs:    dirs, CacheInEmptyDir: e.Tier.EmptyDir,
		Image: imageReference(image), PullSecrets: image.PullSecrets,
		// Kubernetes would derive the policy from the tag, and it cannot follow an image that changes in place.
		PullPolicy: cmp.Or(image.PullPolicy, "IfNotPresent"),
	}}
}

func (e Engine) cacheDirs() ([]engine.CacheDir, *fault.Fault) {
	paths, invalid := e.Tier.Dirs(",")
	dirs := engine.CacheDirs(paths)
	if len(dirs) > 0 {
		dirs[0].Volume = "cache-dir" // as in Fluid
	}
	return dirs, invalid
}

func imageReference(s Settings) string {
	image, tag := strings.TrimSpace(s.Image), strings.TrimSpace(s.ImageTag)
	if tag == "" {
		return image
	}
	return image + ":" + tag
}
