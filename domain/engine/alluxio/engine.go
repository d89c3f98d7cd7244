// Package alluxio is the engine for AlluxioRuntimes: one master, workers, their job processes, and a FUSE client behind
// the relay. Each JVM is started directly, because the image's entry point expands its options in a shell.
package alluxio

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
)

// Name is the engine's name in paths and labels.
const Name = "alluxio"

// Engine is an AlluxioRuntime.
type Engine struct {
	Master, Worker, Fuse             Settings
	JobMaster, JobWorker, APIGateway Process
	// Properties and JVMOptions are for every process.
	Properties map[string]string
	JVMOptions []string
	Tiers      []cache.Tier
	// MaxCopies is data.replicas, or 0.
	MaxCopies    int
	FuseArgs     []string
	HadoopConfig string
	RunsGateway  bool
	// SkipSizes leaves out the size and file count of the source, and Unmonitored the label that Prometheus looks for.
	SkipSizes, Unmonitored bool
	// Image and FuseImage are the install's defaults.
	Image, FuseImage string
}

// Settings holds the fields of a component that a rule reads.
type Settings struct {
	engine.Pod
	Process
	Properties map[string]string
}

// Process holds the fields of one JVM.
type Process struct {
	JVMOptions  []string
	Ports       map[string]int32
	MemoryLimit int64
}

// Name returns the engine's name.
func (Engine) Name() string { return Name }

// Check says why the engine cannot serve any dataset.
func (e Engine) Check() *fault.Fault {
	levels, invalid := e.levels()
	return fault.First(invalid, e.checkMemory(levels))
}

// Components returns the master, the workers and the client.
func (e Engine) Components(in engine.Inputs) engine.Components {
	e, tooLarge := e.within(in.Namespace)
	fuse := e.client(in)
	fuse.Caching.Warning = tooLarge
	return engine.Components{dataset.Master: e.master(in), dataset.Worker: e.worker(in), dataset.Client: fuse}
}

// within returns the engine with the networks and the tiers that the namespace allows.
func (e Engine) within(n engine.Namespace) (_ Engine, tooLarge *fault.Fault) {
	if !n.Restricted {
		return e, nil
	}
	e.Master.NetworkMode, e.Worker.NetworkMode = n.NetworkMode(
		e.Master.NetworkMode,
	), n.NetworkMode(
		e.Worker.NetworkMode,
	)
	// Java finds no name for a user that the image does not know.
	e.Properties = dataset.Overlay(map[string]string{"alluxio.security.login.username": "root"}, e.Properties)
	e.Tiers = slices.Clone(e.Tiers)
	onDisk := slices.DeleteFunc(slices.Clone(e.Tiers), func(t cache.Tier) bool { return t.Memory || t.EmptyDir })
	for i, tier := range e.Tiers {
		share := cache.Space{MaxSize: n.Space.MaxSize / int64(max(len(onDisk), 1))}
		tier.EmptyDir = tier.EmptyDir || tier.Memory // the node plugin's directories are on a disk
		if tier.Quota != nil || len(tier.QuotaList) > 0 {
			var warning *fault.Fault
			tier, warning = share.Fit(tier)
			tooLarge = fault.First(tooLarge, warning)
		}
		e.Tiers[i] = tier
	}
	return e, tooLarge
}

// Cluster holds workers back for the master, since a job worker can exit if it starts with its job master.
func (e Engine) Cluster(in engine.Inputs) engine.Cluster {
	e, _ = e.within(in.Namespace)
	key, ports := in.Dir.Dataset, e.ports(in.UID)
	service := engine.Object{
		ObjectRef: engine.ObjectRef{Kind: engine.Service, Name: key.PodName(dataset.Master, 0)}, Role: dataset.Master,
		Ports: slices.Concat(ports.of(master), ports.of(jobMaster), ports.of(gateway)),
	}
	if !e.Unmonitored {
		service.Labels = map[string]string{"monitor": "alluxio_runtime_metrics"}
	}
	c := engine.Cluster{
		Objects: []engine.Object{service}, MasterFirst: true, MountsSources: true, Ignored: e.ignored(),
		HCFS: fmt.Sprintf("alluxio://%s:%d%s",
			masterHost(key), ports.number(master, "rpc"), strings.TrimSuffix(root(in.Spec), "/")),
	}
	if e.RunsGateway {
		c.APIGateway = fmt.Sprintf("%s:%d", masterHost(key), ports.number(gateway, "web"))
	}
	switch onHost := []bool{e.Master.OnHostNetwork(), e.Worker.OnHostNetwork(), e.fuseOnHostNetwork()}; {
	case !slices.Contains(onHost, true):
		c.Objects = append(c.Objects, engine.Object{
			ObjectRef: engine.ObjectRef{Kind: engine.NetworkPolicy, Name: key.Name + "-alluxio"},
		})
	case !onHost[0] || !onHost[1]:
		c.Warning = fault.Invalid(ReasonUnprotected,
			"no NetworkPolicy guards Alluxio, since one cannot admit the components that are on the host's network").
			Advise("set networkMode to ContainerNetwork for master, worker and fuse")
	}
	levels, _ := e.levels()
	for _, dir := range caches(key, levels) {
		if in.Namespace.Restricted {
			dir = in.Namespace.Space.Dir(key, path.Join(dir.Root, dir.Name))
		}
		c.CacheRoots = append(c.CacheRoots, dir.Root)
	}
	return c
}

// ReasonUnprotected means that pods on the pod network are open to all others.
const ReasonUnprotected fault.Reason = "NoNetworkPolicy"

// fuseOnHostNetwork follows the servers unless it is stated, so that a NetworkPolicy can admit the client.
func (e Engine) fuseOnHostNetwork() bool {
	if e.Fuse.NetworkMode == "" {
		return e.Master.OnHostNetwork() || e.Worker.OnHostNetwork()
	}
	return e.Fuse.OnHostNetwork()
}

func (e Engine) ignored() []string {
	_, args := e.fuseOptions(dataset.Spec{})
	return slices.Concat(args, engine.Unknown("master.ports", e.Master.Ports, "rpc", "web"),
		engine.Unknown("jobMaster.ports", e.JobMaster.Ports, "rpc", "web"),
		engine.Unknown("worker.ports", e.Worker.Ports, "rpc", "web"),
		engine.Unknown("jobWorker.ports", e.JobWorker.Ports, "rpc", "web", "data"),
		engine.Unknown("apiGateway.ports", e.APIGateway.Ports, "web"))
}

func masterHost(key dataset.Key) string { return key.PodName(dataset.Master, 0) + "." + key.Namespace }
