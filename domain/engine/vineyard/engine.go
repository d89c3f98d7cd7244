// Package vineyard is the engine for VineyardRuntimes: etcd as the master, a vineyardd in each worker, and a volume
// that is a plain directory with the node's socket and the client's config.
package vineyard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
)

// Name is the engine's name in paths and labels.
const Name = "vineyard"

// Engine is a VineyardRuntime.
type Engine struct {
	Master, Worker, Fuse Settings
	Masters, Workers     int
	// Endpoint is that of an etcd of the user's, and EndpointOptions are its options.
	Endpoint        string
	EndpointOptions map[string]string
	Tiers           []cache.Tier
	// KeepsMetadata is true if etcd has a volume of the user's.
	KeepsMetadata bool
	// Image is the install's default.
	Image string
}

// Settings holds the fields of a component that a rule reads.
type Settings struct {
	engine.Pod
	Ports   map[string]int32
	Options map[string]string
}

// Name returns the engine's name.
func (Engine) Name() string { return Name }

// Check says why the engine cannot serve any dataset.
func (e Engine) Check() *fault.Fault {
	_, badStore := e.store()
	_, badOption := e.workerFlags()
	_, badLocal := e.localFlags()
	return fault.First(badStore, badOption, badLocal)
}

// Components returns etcd, the workers, and the pod that fills the volume.
func (e Engine) Components(in engine.Inputs) engine.Components {
	return engine.Components{dataset.Master: e.etcd(in), dataset.Worker: e.worker(in), dataset.Client: e.client(in)}
}

// Cluster holds workers back for etcd, without which vineyardd exits.
func (e Engine) Cluster(in engine.Inputs) engine.Cluster {
	key, ports := in.Dir.Dataset, e.ports(in.UID)
	service := func(role dataset.Role, ports ...engine.Port) engine.Object {
		ref := engine.ObjectRef{Kind: engine.Service, Name: key.ComponentName(role)}
		return engine.Object{ObjectRef: ref, Role: role, Ports: ports}
	}
	c := engine.Cluster{
		MasterFirst: true, Objects: []engine.Object{service(dataset.Worker, ports.rpc)}, Ignored: e.ignored(),
	}
	if e.Endpoint == "" {
		c.Objects = append(c.Objects, service(dataset.Master, ports.client, ports.peer))
	}
	if s, _ := e.store(); s.spillRoot != "" {
		c.CacheRoots = []string{s.spillRoot}
	}
	if len(in.Spec.Mounts) > 0 {
		c.Ignored = append(c.Ignored, "the Dataset's mounts")
	}
	return c
}

func (e Engine) ignored() []string {
	return slices.Concat(
		engine.Unknown("master.ports", e.Master.Ports, "client", "peer"),
		engine.Unknown("worker.ports", e.Worker.Ports, "rpc"),
		engine.Unknown("master.options", e.Master.Options),
		engine.Unknown("master.endpoint.options", e.EndpointOptions, prefixOption),
		engine.Unknown("worker.options", e.Worker.Options, reserveOption, prefixOption, timeoutOption),
		engine.Unknown("fuse.options", e.Fuse.Options, localOptions...))
}

type ports struct{ client, peer, rpc engine.Port }

func (e Engine) ports(uid string) ports {
	// Below the range of NodePorts, and above that of Alluxio.
	first := engine.HostPorts(uid, 26000, 29000, 3)
	port := func(s Settings, name string, usual, onHost int) engine.Port {
		if s.OnHostNetwork() {
			usual = onHost
		}
		return engine.Port{Name: name, Number: cmp.Or(int(s.Ports[name]), usual)}
	}
	return ports{
		port(e.Master, "client", 2379, first), port(e.Master, "peer", 2380, first+1),
		port(e.Worker, "rpc", 9600, first+2),
	}
}

func (e Engine) checkPorts(uid string) *fault.Fault {
	p := e.ports(uid)
	etcd := []engine.Port{
		{Name: "master.ports.client", Number: p.client.Number}, {Name: "master.ports.peer", Number: p.peer.Number},
	}
	rpc := engine.Port{Name: "worker.ports.rpc", Number: p.rpc.Number}
	if e.Master.OnHostNetwork() && e.Worker.OnHostNetwork() {
		return engine.CheckPorts(append(etcd, rpc)...)
	}
	return fault.First(engine.CheckPorts(etcd...), engine.CheckPorts(rpc))
}

// hosts returns the names in DNS of a role's pods. They hold in every namespace.
func hosts(key dataset.Key, role dataset.Role, count int, format string, port engine.Port) []string {
	var all []string
	for i := range count {
		host := strings.Join([]string{key.PodName(role, i), key.ComponentName(role), key.Namespace}, ".")
		all = append(all, fmt.Sprintf(format, host, port.Number))
	}
	return all
}
