// Package engine turns a Dataset and its runtime into components. Each engine is a package below this one.
package engine

import (
	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate"
)

// Engine is a kind of runtime. Engines differ only in the components that they make of a Dataset.
type Engine interface {
	// Name is the engine's name in paths and labels.
	Name() string
	// Check says why the engine cannot serve. The other methods may assume that it found nothing.
	Check() *fault.Fault
	// Components needs no Secret. It returns the client, and any other role that the engine has.
	Components(Inputs) Components
}

// SetupEngine is an engine whose storage must be set up before clients start.
type SetupEngine interface {
	Setup(Inputs) (podstate.Setup, *fault.Fault)
}

// LoadEngine is an engine whose loads run in a pod of their own.
type LoadEngine interface {
	Loader(dataset.Dir, warm.Order) Container
}

// SharedCacheEngine is an engine whose clients read through its workers, and do without them while there are none.
type SharedCacheEngine interface {
	SharedCache(Inputs) SharedCache
}

// SharedCache is what such an engine needs besides its pods.
type SharedCache struct {
	Objects []Object
	// Ignored lists the fields that are set and have no effect.
	Ignored []string
	Key     fuseconfig.CacheKey
}

// SecretsEngine is an engine that reads other Secrets than those that the Dataset names.
type SecretsEngine interface {
	Secrets(Inputs) []fuseconfig.SecretRef
}

// Components holds one component for each role of an engine.
type Components map[dataset.Role]Component

// Component is one kind of pod.
type Component struct {
	Container Container
	// Absent is true for a client that the engine does not have. Its Config is still written.
	Absent bool
	// Invalid says why there is no Container. It holds up no other component.
	Invalid *fault.Fault
	// Config renders the config, from inputs that have the Secrets. It is nil for a container that takes none.
	Config func(Inputs) (fuseconfig.Config, *fault.Fault)
	// Caching is set for the client.
	Caching Caching
}

// Caching describes an engine's cache, and how its stats are reported.
type Caching struct {
	Style cache.Style
	// InFusePods is true if the cache is of use only to a FUSE pod, so that one is started ahead beside each worker.
	InFusePods bool
	Warm       warm.Support
	Warning    *fault.Fault
}
