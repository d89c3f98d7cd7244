package ports

import (
	"context"
	"time"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/health"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/domain/node/nodemount"
)

// The node plugin's ports. Every method returns in bounded time, whatever a FUSE client does.

// MountSpace is one mount namespace: the host's, or a container's. The source of a change is always a host path.
type MountSpace interface {
	Table() (mount.Table, error)
	Apply(ctx context.Context, change mount.Change) error
}

// HostMounts is the node's own mounts.
type HostMounts interface {
	MountSpace
	// Protect makes the mount's whole file system read-only.
	Protect(ctx context.Context, e mount.Entry) error
	// NewProber returns a prober that calls late when an answer comes after Ask has returned.
	NewProber(late func()) Prober
}

// Prober keeps at most one probe under way for each mount.
type Prober interface {
	// Probe returns one answer for each mount. It probes those not asked since since, or not heard from for interval.
	Probe(mounts mount.Table, since time.Time, interval time.Duration) []health.ProbeResult
}

// DatasetFiles is what the files in and around a dataset's directory say.
type DatasetFiles struct {
	RootExists bool
	Agent      *client.Report
	Delivered  string
}

// DatasetDirs is the datasets' directories below the mount root.
type DatasetDirs interface {
	// Watch makes the directory, and calls changed when its files change, until Remove.
	Watch(ctx context.Context, dir dataset.Dir, podUID string, changed func()) error
	MakeRoot(ctx context.Context, dir dataset.Dir) error
	Read(ctx context.Context, dir dataset.Dir, podUID string) (DatasetFiles, error)
	WriteExit(ctx context.Context, dir dataset.Dir, signal nodemount.ExitSignal) error
	// Remove unmounts everything in the directory and deletes it, and never anything that is mounted there.
	Remove(ctx context.Context, dir dataset.Dir) error
	List() ([]dataset.Dir, error)
}

// Agents talks to the agents of a dataset's pods.
type Agents interface {
	// Workers returns the workers' reports by UID, and calls changed when one changes, until the next call. A worker
	// whose agent has said nothing has nil. One that kubelet has not set up yet is left out, and is not watched.
	Workers(ctx context.Context, dir dataset.Dir, uids []string, changed func()) (map[string]*client.Report, error)
	// Order replaces the orders of a worker's agent, or of the FUSE pod's if the UID is empty.
	Order(ctx context.Context, dir dataset.Dir, workerUID string, orders []warm.Order) error
}

// DescriptorStores keeps agents' FUSE connections, so that they outlive their agents.
type DescriptorStores interface {
	// Open needs the dataset's directory. It calls changed when a connection loses or finds its agent.
	Open(dir dataset.Dir, changed func()) (DescriptorStore, error)
}

// DescriptorStore is one dataset's. A connection that has no agent is closed when its timeout ends.
type DescriptorStore interface {
	// Paused returns the mounts whose calls wait for an agent. Unless they are wanted, it closes them.
	Paused(wanted bool) []mount.Device
	// Offer also listens in exactly these directories, for any user, so only one pod may be able to reach each. Peers
	// that have connected stay. A directory that fails holds up no other, and is tried again by the next call.
	Offer(dirs []string) error
	Close()
}

// Caches is the clients' caches on the node.
type Caches interface {
	// Purge removes the copies of remote data, and with discard also what waits for its upload.
	Purge(ctx context.Context, dir cache.Dir, discard bool) error
}

// Targets is the paths at which pods get their volumes.
type Targets interface {
	// Prepare makes the directory of the publication's view.
	Prepare(p mount.Publication) error
	// Link points a symlinked target at its view.
	Link(p mount.Publication) error
	// Clear removes the target and its view, in whatever state they are.
	Clear(ctx context.Context, target string) error
	// LastStart returns when kubelet last started a container of the publication's pod.
	LastStart(p mount.Publication) time.Time
}

// Ledger keeps, across restarts of the plugin, what the mount table does not say.
type Ledger interface {
	Load() ([]mount.Publication, mount.Origins, error)
	Save(p mount.Publication) error
	Erase(target string) error
	SaveOrigins(origins mount.Origins) error
}

// Cluster answers a node's questions from live state.
type Cluster interface {
	// HasNodeMount reports whether the node has a NodeMount of the dataset.
	HasNodeMount(ctx context.Context, key dataset.Key) (bool, error)
	// User returns the UID that a pod of Sluice's runs its agent as.
	User(ctx context.Context, pod dataset.Key) (int64, error)
	// Uses returns a pod's mounts of a claim.
	Uses(ctx context.Context, pod dataset.Key, claim string) ([]mount.Use, error)
}

// Containers reaches the processes of the node's pods.
type Containers interface {
	// Each calls visit for each running container of the pods.
	Each(podUIDs []string, visit func(podUID, name string, space MountSpace)) error
	// Clients takes hold of the FUSE container's present processes, and calls exited when a client among them ends.
	Clients(podUID, container string, exited func()) (Clients, error)
}

// Clients is the processes that a FUSE container had at one moment. It never reaches a later process.
type Clients interface {
	Traffic(mounts mount.Table) health.Traffic
	Kill()
	// KillStopped kills those that a signal has stopped, and reports whether there were any.
	KillStopped() bool
	Close()
}
