package engine

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/fault"
)

// Namespace is what a Dataset's namespace allows its pods.
type Namespace struct {
	// Restricted is true if they may use neither host paths nor the host's network.
	Restricted bool
	// User is the UID for a container that is not root. It is nil if the platform fills one in.
	User *int64
	// Space is where tiers go if it is Restricted.
	Space cache.Space
}

// NetworkMode returns the mode of a pod whose runtime asks for that. The host's network stays the default wherever it
// is allowed, since nothing tells whether a manifest relies on it.
func (n Namespace) NetworkMode(asked string) string {
	if asked == "" && n.Restricted {
		return "ContainerNetwork"
	}
	return asked
}

// Tier returns the tier as the namespace may have it. Mounted are the paths of the user's own volumes.
func (n Namespace) Tier(asked cache.Tier, mounted []string) (cache.Tier, *fault.Fault) {
	dirs, _ := asked.Dirs(":,") // the engine reports a bad path
	if !n.Restricted || (len(dirs) > 0 && slices.Contains(mounted, dirs[0])) {
		return asked, nil
	}
	return n.Space.Fit(asked)
}

// Privilege is what a container may do.
type Privilege int

// The levels, from the most to the least.
const (
	// Privileged mounts by itself, or is left as it has always been.
	Privileged Privilege = iota
	// Root has the node plugin mount. It has only the capabilities with which root reads and writes any file.
	Root
	// NonRoot passes Pod Security's restricted level, but for any host path or host network that it asks for.
	NonRoot
)

// Additions is what a profile or a runtime adds to a container, as far as that may rely on privileges.
type Additions struct {
	Volumes bool
	// HostPaths are those of the volumes, and Propagates is true if mounts are to leave the container through one.
	HostPaths  []string
	Propagates bool
	Hooks      bool
}

// Privilege returns the least with which the container does all that it did as a privileged one. Where the namespace is
// restricted no such container has ever run, so nothing relies on more than the least.
func (c Container) Privilege(n Namespace, added Additions, keepPrivileged bool) Privilege {
	isDevice := func(p string) bool { return strings.HasPrefix(p+"/", "/dev/") && !strings.HasPrefix(p, "/dev/shm") }
	switch {
	case !c.Relayed || added.Propagates:
		return Privileged
	case n.Restricted:
		return NonRoot
	case keepPrivileged || added.Hooks || slices.ContainsFunc(added.HostPaths, isDevice):
		return Privileged
	case !c.ChartImage || added.Volumes || len(c.Volumes) > 0 || (len(c.CacheDirs) > 0 && !c.CacheInEmptyDir):
		return Root
	}
	return NonRoot
}
