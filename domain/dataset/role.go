package dataset

// Role is what a pod does for a dataset.
type Role int

// The roles.
const (
	// Worker holds a cache, in as many pods as the runtime asks for.
	Worker Role = iota
	// Master holds an engine's metadata.
	Master
	// Client mounts the dataset, in a FUSE pod on each reader's node or in a sidecar.
	Client
	// Loader runs one DataLoad, for an engine that needs a pod for that.
	Loader
)

func (r Role) String() string { return [...]string{"worker", "master", "client", "load"}[r] }
