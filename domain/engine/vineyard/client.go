package vineyard

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/admin"
	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode"
)

const localSocket = "vineyard-local.sock"

// localOptions are the flags of a vineyardd in the client's pod.
var localOptions = []string{
	"size", "etcd_endpoint", "etcd_prefix", "reserve_memory", "allocator", "compression", "coredump", "meta_timeout",
	"spill_path", "spill_lower_rate", "spill_upper_rate",
}

var (
	noSize = regexp.MustCompile(`^(0+(\.0*)?[a-zA-Z]{0,2})?$`)
	size   = regexp.MustCompile(`^\d{1,18}(\.\d{1,9})?([KMGTP]i?)?$`)
)

// localFlags returns none if no vineyardd is to run in the client's pod.
func (e Engine) localFlags() (flags []string, _ *fault.Fault) {
	switch asked := strings.TrimSpace(e.Fuse.Options["size"]); {
	case noSize.MatchString(asked):
		return nil, nil
	case !size.MatchString(asked):
		return nil, fault.Invalid(dataset.ReasonInvalidRuntime, "fuse option size is %.20q", asked).
			Advise("write a size such as 1Gi, or 0")
	}
	for _, name := range localOptions {
		if value, set := e.Fuse.Options[name]; set {
			flags = append(flags, "--"+name+"="+engine.Literal(strings.TrimSpace(value)))
		}
	}
	return flags, nil
}

// client runs the agent alone, or beside a local vineyardd. The workers' image has all that it needs.
func (e Engine) client(in engine.Inputs) engine.Component {
	c := e.Fuse.Container(in.Dir, dataset.Client, e.Worker.Image.Over(e.Image))
	c.Mounter, c.FileSystemType = mountmode.None, "vineyard-fuse"
	spec, socket := admin.Spec{}, workerSocket
	if flags, _ := e.localFlags(); flags != nil {
		socket, spec.Socket = localSocket, path.Join(in.Dir.MountPoint(), localSocket)
		c.Command = slices.Concat([]string{
			program, "--socket=" + spec.Socket, "--rpc=false", "--etcd_prefix=" + engine.Literal(e.prefix()),
		},
			e.etcdFlags(in), flags)
	}
	endpoints := strings.Join(hosts(in.Dir.Dataset, dataset.Worker, e.Workers, "%s:%d", e.ports(in.UID).rpc), ",")
	spec.Files = map[string][]byte{
		path.Join(in.Dir.MountPoint(), "rpc-conf/VINEYARD_RPC_ENDPOINT"): []byte(endpoints),
		path.Join(in.Dir.MountPoint(), "vineyard-config.yaml"): fmt.Appendf(nil,
			"Vineyard:\n  IPCSocket: %s\n  RPCEndpoint: %q\n", socket, endpoints),
	}
	return engine.Component{
		Container: c,
		Config: func(engine.Inputs) (fuseconfig.Config, *fault.Fault) {
			return fuseconfig.AdminConfig(spec, nil, nil)
		},
		Caching: engine.Caching{
			// A pod beside each worker keeps the directory that has its socket.
			Style: cache.Style{Pooled: true}, InFusePods: true,
			Warm: warm.Support{Refusal: "a VineyardRuntime has no source to load from: put objects from a pod"},
		},
	}
}
