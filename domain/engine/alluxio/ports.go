package alluxio

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
)

// process is one of Alluxio's servers. Its value is the runtime's field.
type process string

const (
	master    process = "master"
	jobMaster process = "jobMaster"
	gateway   process = "apiGateway"
	worker    process = "worker"
	jobWorker process = "jobWorker"
)

// port is one that a server listens on.
type port struct {
	process process
	// key is its key in the runtime's ports, and name its name in the pod.
	key, name, property string
	number              int
}

type ports []port

var usualPorts = ports{
	{master, "rpc", "rpc", "alluxio.master.rpc.port", 19998}, {master, "web", "web", "alluxio.master.web.port", 19999},
	{jobMaster, "rpc", "job-rpc", "alluxio.job.master.rpc.port", 20001},
	{jobMaster, "web", "job-web", "alluxio.job.master.web.port", 20002},
	{gateway, "web", "rest", "alluxio.proxy.web.port", 39999},
	{worker, "rpc", "rpc", "alluxio.worker.rpc.port", 29999}, {worker, "web", "web", "alluxio.worker.web.port", 30000},
	{jobWorker, "rpc", "job-rpc", "alluxio.job.worker.rpc.port", 30001},
	{jobWorker, "data", "job-data", "alluxio.job.worker.data.port", 30002},
	{jobWorker, "web", "job-web", "alluxio.job.worker.web.port", 30003},
}

func (p process) inMaster() bool { return p == master || p == jobMaster || p == gateway }

// ports goes by the runtime's ports, then by its properties, and then by the network.
func (e Engine) ports(uid string) ports {
	all, first := slices.Clone(usualPorts), engine.HostPorts(uid, 20000, 26000, len(usualPorts))
	asked := map[process]Process{
		master: e.Master.Process, jobMaster: e.JobMaster, gateway: e.APIGateway, worker: e.Worker.Process,
		jobWorker: e.JobWorker,
	}
	for i, p := range all {
		pod := e.Worker
		if p.process.inMaster() {
			pod = e.Master
		}
		switch text := cmp.Or(pod.Properties[p.property], e.Properties[p.property]); {
		case asked[p.process].Ports[p.key] != 0:
			all[i].number = int(asked[p.process].Ports[p.key])
		case text != "":
			all[i].number, _ = strconv.Atoi(strings.TrimSpace(text)) // checkPorts refuses 0
		case pod.OnHostNetwork():
			all[i].number = first + i
		}
	}
	return slices.DeleteFunc(all, func(p port) bool { return p.process == gateway && !e.RunsGateway })
}

func (e Engine) checkPorts(uid string) *fault.Fault {
	byPod := map[bool][]engine.Port{}
	for _, p := range e.ports(uid) {
		shared := p.process.inMaster() || (e.Master.OnHostNetwork() && e.Worker.OnHostNetwork())
		byPod[shared] = append(byPod[shared], engine.Port{
			Name: fmt.Sprintf("%s.ports.%s (%s)", p.process, p.key, p.property), Number: p.number,
		})
	}
	return fault.First(engine.CheckPorts(byPod[true]...), engine.CheckPorts(byPod[false]...))
}

func (all ports) of(server process) (own []engine.Port) {
	for _, p := range all {
		if p.process == server {
			own = append(own, engine.Port{Name: p.name, Number: p.number})
		}
	}
	return own
}

func (all ports) number(server process, key string) int {
	return all[slices.IndexFunc(all, func(p port) bool { return p.process == server && p.key == key })].number
}

func (all ports) listener(server process, readyOn string) engine.Listener {
	return engine.Listener{Ports: all.of(server), ReadyPort: all.number(server, readyOn)}
}
