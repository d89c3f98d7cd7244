package vineyard

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
)

const (
	// DataDir is where etcd keeps its data.
	DataDir  = "/etcd-data"
	etcdUser = 1001
)

func (e Engine) etcd(in engine.Inputs) engine.Component {
	key, ports := in.Dir.Dataset, e.ports(in.UID)
	var members []string
	for i, url := range hosts(key, dataset.Master, e.Masters, "http://%s:%d", ports.peer) {
		members = append(members, key.PodName(dataset.Master, i)+"="+url)
	}
	own := "http://$(MY_POD_NAME)." + key.ComponentName(dataset.Master) + "." + key.Namespace
	c := e.Master.Container(in.Dir, dataset.Master, e.Image)
	c.User, c.EnvBefore = new(int64(etcdUser)),
		append(c.EnvBefore, engine.Variable{Name: "MY_POD_NAME", Field: "metadata.name"})
	c.Command = []string{
		"etcd", "--name=$(MY_POD_NAME)", "--data-dir=" + DataDir, "--initial-cluster-token=" + key.Name,
		"--initial-cluster-state=new", "--initial-cluster=" + strings.Join(members, ","),
		fmt.Sprint("--listen-peer-urls=http://0.0.0.0:", ports.peer.Number),
		fmt.Sprint("--initial-advertise-peer-urls=", own, ":", ports.peer.Number),
		fmt.Sprint("--listen-client-urls=http://0.0.0.0:", ports.client.Number),
		fmt.Sprint("--advertise-client-urls=", own, ":", ports.client.Number),
	}
	c.Volumes = []engine.Volume{{Name: "etcd-data", Path: DataDir, Yields: true}}
	c.Service = key.ComponentName(dataset.Master)
	c.Listener = engine.Listener{
		Ports: []engine.Port{ports.client, ports.peer}, ReadyPort: ports.client.Number, ReadyPath: "/health",
	}
	return engine.Component{Container: c, Invalid: e.checkPorts(in.UID)}
}

// etcdFlags lead a vineyardd to etcd. It would start one of its own if that does not answer, so it is given a program
// that fails.
func (e Engine) etcdFlags(in engine.Inputs) []string {
	own := hosts(in.Dir.Dataset, dataset.Master, e.Masters, "http://%s:%d", e.ports(in.UID).client)
	return []string{"--etcd_endpoint=" + engine.Literal(cmp.Or(e.Endpoint, strings.Join(own, ","))), "--etcd_cmd=false"}
}

// etcdInstance changes when a lone etcd has lost its data with its pod. A vineyardd does not register again, so it must
// be replaced then.
func (e Engine) etcdInstance(in engine.Inputs) engine.Variable {
	instance := engine.Variable{Name: "SLUICE_ETCD_POD"}
	if pod, _ := in.Servers.Masters.Pod(0); e.Masters == 1 && !e.KeepsMetadata {
		instance.Value = pod.UID
	}
	return instance
}
