package engine

import (
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/podstate/worker"
)

// Renderer lays a container over the pod fields that no rule reads, and describes the pod. It has no effects.
type Renderer interface {
	FusePod(Container) (nodemount.FusePod, *fault.Fault)
	Worker(Container) (worker.Revision, *fault.Fault)
	// SetupPod returns the revision of the set-up pod that is made from the client's container.
	SetupPod(Container) (string, *fault.Fault)
	// CacheRoots returns the directories of the node in which the container keeps its cache.
	CacheRoots(dataset.Role, Container) []string
}

// Desired is what should exist for a declaration. The parts that a Blocker keeps from being worked out are nil.
type Desired struct {
	Declaration
	Settings Settings
	Blocker  *fault.Fault
	Volume   *dataset.Volume

	Dir dataset.Dir
	// Container and Config are the client's.
	Container *Container
	Config    *fuseconfig.Config
	// Pod describes the FUSE pod that would be made now. Its revision is empty if none can be.
	Pod     nodemount.FusePod
	Caching Caching

	Setup          DesiredSetup
	Worker, Master DesiredWorker
	// Cluster is that of a ClusterEngine. Awaited is the Blocker while only its servers hold clients back.
	Cluster *Cluster
	Awaited *fault.Fault
	// Shared is that of a SharedCacheEngine.
	Shared *SharedCache
	// NoClient is true if the engine has none, and so has no Container.
	NoClient bool
	// CacheRoots holds the directories of a node in which any component may keep its cache. It is nil while they
	// are not known.
	CacheRoots []string
}

// DesiredSetup is the work of a SetupEngine, and where that stands.
type DesiredSetup struct {
	podstate.Setup
	podstate.SetupDecision
}

// DesiredWorker is what every worker or master should be. While Revision is nil, they stay as they are.
type DesiredWorker struct {
	Container Container
	// Config is nil for a worker that takes none.
	Config   *fuseconfig.Config
	Revision *worker.Revision
	Invalid  *fault.Fault
}

// Desire returns what can be told from the declaration alone.
func Desire(declared Declaration) Desired {
	d := Desired{Declaration: declared, Settings: declared.Settings(), Blocker: declared.Check()}
	d.Setup.Done = d.SetupRevision
	return d
}

// Render returns d with its components, as far as they can be worked out. A missing Secret does not hold up the volume,
// so that a reader gets as far as its node and is told the cause there.
func (d Desired) Render(in Inputs, setupPod *podstate.SetupPod, r Renderer, now time.Time) Desired {
	components := d.Engine.Components(in)
	d.Dir = in.Dir
	d = d.withClient(components[dataset.Client], in, setupPod, r, now)
	e, clustered := d.Engine.(ClusterEngine)
	if d.Blocker != nil {
		if clustered {
			d.Volume = nil
		}
		return d
	}
	in.SetupRevision = d.Setup.Succeeded()
	if d.Workers != nil && d.Workers.Replicas > 0 {
		d.Worker = renderWorker(components[dataset.Worker], in, r)
	}
	if clustered {
		return d.withCluster(e.Cluster(in), components, in, r)
	}
	if shares, ok := d.Engine.(SharedCacheEngine); ok {
		d.Shared = new(shares.SharedCache(in))
	}
	if d.Worker.Invalid == nil { // workers that are scaled to none keep their caches
		d.CacheRoots = append([]string{}, r.CacheRoots(dataset.Client, *d.Container)...)
		d.CacheRoots = append(d.CacheRoots, r.CacheRoots(dataset.Worker, components[dataset.Worker].Container)...)
	}
	return d
}

func (d Desired) withClient(
	client Component, in Inputs, setupPod *podstate.SetupPod, r Renderer, now time.Time,
) Desired {
	d.Blocker = fault.First(in.Source.Check(d.Key), client.Invalid)
	if d.Blocker != nil {
		return d
	}
	var pod nodemount.FusePod
	if !client.Absent {
		pod, d.Blocker = r.FusePod(client.Container)
		if d.Blocker != nil {
			return d
		}
		d.Container = &client.Container
	}
	d.NoClient, d.Caching, d.Volume = client.Absent, client.Caching, d.volume(client.Container)
	if invalid := in.Secrets.Check(); invalid != nil {
		return d.Blocked(invalid)
	}
	d.Setup, d.Blocker = d.setup(in, setupPod, r, now)
	if d.Blocker != nil {
		return d
	}
	in.SetupRevision = d.Setup.Succeeded()
	config, invalid := client.Config(in)
	if invalid != nil {
		return d.Blocked(invalid)
	}
	d.Config, d.Pod = &config, pod
	return d
}

// Blocked returns d without its configs, and so without any pod to make.
func (d Desired) Blocked(cause *fault.Fault) Desired {
	d.Blocker, d.Config, d.Pod, d.CacheRoots = cause, nil, nodemount.FusePod{}, nil
	d.Worker, d.Master, d.Cluster, d.Awaited, d.Shared = DesiredWorker{}, DesiredWorker{}, nil, nil, nil
	return d
}

func (d Desired) volume(c Container) *dataset.Volume {
	if d.TearingDown() {
		return nil
	}
	volume := mountmode.Volume{
		Dir: c.Dir, FileSystemType: c.FileSystemType,
		Method: d.Settings.Method, SkipCheck: d.Settings.SkipCheck.MountPod,
	}
	return &dataset.Volume{
		Spec:       dataset.VolumeSpec{AccessModes: d.Spec.Modes(), NodeSelector: d.NodeSelector, Size: d.Size},
		Attributes: volume.Attributes(), Metadata: d.Settings.Metadata,
	}
}

// setup also returns what keeps clients from starting. Once one set-up has succeeded, a later one holds nothing up:
// the storage still works as it did.
func (d Desired) setup(in Inputs, pod *podstate.SetupPod, r Renderer, now time.Time) (DesiredSetup, *fault.Fault) {
	e, needed := d.Engine.(SetupEngine)
	if !needed {
		return d.Setup, nil
	}
	work, invalid := e.Setup(in)
	podRevision, invalidPod := r.SetupPod(*d.Container)
	if invalid != nil || invalidPod != nil {
		return d.Setup, fault.First(invalid, invalidPod)
	}
	want := podstate.SetupAttempt{Revision: work.Revision, PodRevision: podRevision}
	setup := DesiredSetup{work, podstate.NextSetup(d.Key, want, d.SetupRevision, pod, now)}
	if setup.Done == "" {
		return setup, setup.Problem
	}
	return setup, nil
}

func renderWorker(c Component, in Inputs, r Renderer) DesiredWorker {
	if c.Invalid != nil {
		return DesiredWorker{Invalid: c.Invalid}
	}
	revision, invalid := r.Worker(c.Container)
	if invalid != nil {
		return DesiredWorker{Invalid: invalid}
	}
	if c.Config == nil {
		return DesiredWorker{Container: c.Container, Revision: &revision}
	}
	config, invalid := c.Config(in)
	if invalid != nil {
		return DesiredWorker{Invalid: invalid}
	}
	revision.Options = config.Options
	return DesiredWorker{Container: c.Container, Config: &config, Revision: &revision}
}

// Goal returns what all nodes should have.
func (d Desired) Goal() podstate.Goal {
	strategy, _ := worker.ParseStrategy(d.UpdateStrategy) // it is reported for workers
	return podstate.Goal{
		Rolls:    strategy != worker.OnDelete && d.Pod.Mounter.Relays(),
		Revision: d.Pod.Revision, Policy: d.Settings.Policy, Selector: d.NodeSelector, Prestart: d.Prestart,
		OnWorkerNodes: d.Caching.InFusePods, TearingDown: d.RemovesPods(), Discard: d.RemovesPods() && d.Discard,
	}
}
