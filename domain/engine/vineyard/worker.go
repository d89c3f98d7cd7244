package vineyard

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/domain/datapath/admin"
	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode"
)

const (
	program = "/usr/local/bin/vineyardd"
	// socketDir is the volume's directory, as a worker sees it.
	socketDir    = "/var/run/vineyard"
	workerSocket = "vineyard-worker.sock"
	spillDir     = "/var/lib/vineyard-spill"
	defaultSize  = 4 << 30
	// overhead is the memory that vineyardd needs besides its store.
	overhead = 500 * cache.MiB
)

// The options of a worker.
const reserveOption, prefixOption, timeoutOption = "vineyardd.reserve.memory", "etcd.prefix", "wait.etcd.timeout"

// store is a worker's memory, and where it spills to.
type store struct {
	size int64
	// spills is true with a disk level. Its spillRoot is empty for an emptyDir.
	spills    bool
	spillRoot string
	low, high float64
}

func (e Engine) store() (store, *fault.Fault) {
	s, memories := store{size: defaultSize, low: 0.3, high: 0.8}, 0
	for _, tier := range e.Tiers {
		dirs, badPath := tier.Dirs(",")
		size, badSize := tier.Size(len(dirs))
		low, badLow := cache.Ratio("low", tier.Low)
		high, badHigh := cache.Ratio("high", tier.High)
		switch invalid := fault.First(badPath, badSize, badLow, badHigh); {
		case invalid != nil:
			return s, invalid
		case (tier.Memory && memories > 0) || (!tier.Memory && s.spills) || (!tier.Memory && len(dirs) > 1):
			return s, fault.Invalid(dataset.ReasonInvalidRuntime,
				"Vineyard has one store, and spills to one directory").
				Advise("give tieredstore at most one MEM level, and one SSD level with one path")
		case tier.Memory:
			s.size, s.low, s.high = *cmp.Or(size, &s.size), cmp.Or(low, s.low), cmp.Or(high, s.high)
			memories++
		case len(dirs) == 1 && !tier.EmptyDir:
			s.spills, s.spillRoot = true, dirs[0]
		default:
			s.spills = true
		}
	}
	if s.low >= s.high {
		return s, fault.Invalid(dataset.ReasonInvalidRuntime, "tieredstore low is %v, and high is %v", s.low, s.high).
			Advise("make low the smaller")
	}
	return s, cache.TooSmall(s.size)
}

func (e Engine) prefix() string {
	return cmp.Or(strings.TrimSpace(e.Worker.Options[prefixOption]), strings.TrimSpace(e.EndpointOptions[prefixOption]),
		"/vineyard")
}

func (e Engine) workerFlags() ([]string, *fault.Fault) {
	option := func(name, preset string) string { return cmp.Or(strings.TrimSpace(e.Worker.Options[name]), preset) }
	reserve, err := strconv.ParseBool(strings.ToLower(option(reserveOption, "true")))
	if err != nil {
		return nil, fault.Invalid(dataset.ReasonInvalidRuntime, "worker option %s is %.20q",
			reserveOption, option(reserveOption, "")).
			Advise("write true or false")
	}
	timeout, err := strconv.ParseUint(option(timeoutOption, "120"), 10, 31)
	if err != nil {
		return nil, fault.Invalid(dataset.ReasonInvalidRuntime, "worker option %s is %.20q",
			timeoutOption, option(timeoutOption, "")).
			Advise("write a number of seconds")
	}
	return []string{
		fmt.Sprint("--reserve_memory=", reserve), fmt.Sprint("--meta_timeout=", timeout),
		"--etcd_prefix=" + engine.Literal(e.prefix()),
	}, nil
}

// worker makes its socket right in the volume's directory, so that readers find that of a restarted one.
func (e Engine) worker(in engine.Inputs) engine.Component {
	key, rpc, socket := in.Dir.Dataset, e.ports(in.UID).rpc, path.Join(socketDir, workerSocket)
	s, _ := e.store()
	flags, _ := e.workerFlags()
	c := e.Worker.Container(in.Dir, dataset.Worker, e.Image)
	c.Mounter, c.MemoryRequest = mountmode.None, s.size+overhead
	c.Command = slices.Concat([]string{
		program, "--socket=" + socket, fmt.Sprint("--size=", s.size), fmt.Sprint("--rpc_socket_port=", rpc.Number),
	}, flags, e.etcdFlags(in))
	c.EnvBefore = append(c.EnvBefore, append(podVariables(key), e.etcdInstance(in))...)
	c.Volumes = []engine.Volume{
		{Name: "vineyard-socket", Path: socketDir, HostPath: in.Dir.MountPoint(), HostPathType: engine.MakeDirectory},
	}
	c.Server = engine.Server{
		Service: key.ComponentName(dataset.Worker), OnePerNode: true,
		Listener: engine.Listener{Ports: []engine.Port{rpc}, ReadyPort: rpc.Number},
		// A socket that is left would keep the node's readers from turning to another worker.
		Lives: []string{"ls", socket}, PreStop: []string{"rm", "-f", socket},
	}
	spec := admin.Spec{Vineyard: &admin.Vineyard{Socket: socket}}
	if s.spills {
		spill := engine.Volume{Name: "vineyard-spill", Path: spillDir}
		if s.spillRoot != "" {
			dir := cache.Dir{Kind: cache.Vineyard, Root: s.spillRoot, Name: path.Join(key.Namespace, key.Name)}
			spill.HostPath = path.Join(dir.Root, dir.Name)
			spill.HostPathType = engine.MakeDirectory
			spec.Caches = []cache.Dir{dir}
		}
		c.Volumes = append(c.Volumes, spill)
		c.Command = append(c.Command, "--spill_path="+spillDir+"/", fmt.Sprint("--spill_lower_rate=", s.low),
			fmt.Sprint("--spill_upper_rate=", s.high))
	}
	config := func(engine.Inputs) (fuseconfig.Config, *fault.Fault) { return fuseconfig.AdminConfig(spec, nil, nil) }
	return engine.Component{Container: c, Config: config, Invalid: e.checkPorts(in.UID)}
}

// podVariables are what vineyardd and the tools in its image know their pod by.
func podVariables(key dataset.Key) []engine.Variable {
	return []engine.Variable{
		{Name: "VINEYARDD_NAME", Value: key.Name + "-vineyardd"}, {Name: "VINEYARDD_NAMESPACE", Value: key.Namespace},
		{Name: "MY_NODE_NAME", Field: "spec.nodeName"}, {Name: "MY_POD_NAME", Field: "metadata.name"},
		{Name: "MY_POD_NAMESPACE", Field: "metadata.namespace"}, {Name: "MY_UID", Field: "metadata.uid"},
		{Name: "MY_POD_IP", Field: "status.podIP"}, {Name: "MY_HOST_NAME", Field: "status.podIP"},
		{Name: "USER", Field: "metadata.name"},
	}
}
