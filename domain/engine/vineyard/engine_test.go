package vineyard_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/engine/vineyard"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate/worker"
)

var (
	inputs = engine.Inputs{
		Dir: dataset.MountRoot("/mnt").Dir(vineyard.Name, dataset.Key{Namespace: "lab", Name: "v"}), UID: "uid",
	}
	memory = cache.Tier{Memory: true, Quota: new(int64(64 << 20))}
)

func onPodNetwork() vineyard.Engine {
	pod := vineyard.Settings{Pod: engine.Pod{NetworkMode: "ContainerNetwork"}}
	return vineyard.Engine{Master: pod, Worker: pod, Masters: 1, Workers: 2, Image: "vineyardd:1"}
}

func command(e vineyard.Engine) string {
	return strings.Join(e.Components(inputs)[dataset.Worker].Container.Command, " ")
}

func TestTheVolumeNamesTheSocketAndEveryWorker(t *testing.T) {
	const endpoints = "v-worker-0.v-worker.lab:9600,v-worker-1.v-worker.lab:9600"
	for size, socket := range map[string]string{"": "worker", "0Gi": "worker", "1Gi": "local"} {
		e := onPodNetwork()
		e.Fuse.Options = map[string]string{"size": size}
		config, invalid := e.Components(inputs)[dataset.Client].Config(inputs)
		require.Nil(t, invalid)
		var plan client.Plan
		require.NoError(t, json.Unmarshal(config.Files[fuseconfig.PlanFile], &plan))
		assert.Equal(t, map[string][]byte{
			"/mnt/vineyard/lab/v/vineyard-fuse/rpc-conf/VINEYARD_RPC_ENDPOINT": []byte(endpoints),
			"/mnt/vineyard/lab/v/vineyard-fuse/vineyard-config.yaml": []byte(
				"Vineyard:\n  IPCSocket: vineyard-" + socket + ".sock\n  RPCEndpoint: \"" + endpoints + "\"\n"),
		}, plan.Admin.Files)
		assert.Equal(t, socket == "local", plan.Admin.Socket != "", "only a local store is waited for")
	}
}

func TestOnlyADiskLevelTurnsSpillingOn(t *testing.T) {
	e := onPodNetwork()
	e.Tiers = []cache.Tier{memory}
	assert.Contains(t, command(e), "--size=67108864")
	assert.NotContains(t, command(e), "spill")

	e.Tiers = append(e.Tiers, cache.Tier{Path: "/var/spill"})
	assert.Contains(t, command(e), "--spill_lower_rate=0.3 --spill_upper_rate=0.8")
	assert.Equal(t, []string{"/var/spill"}, e.Cluster(inputs).CacheRoots)
}

func TestAnEndpointTakesThePlaceOfEtcdAndStaysText(t *testing.T) {
	e := onPodNetwork()
	e.Endpoint = "http://$(A):2379"
	assert.Contains(t, command(e), "--etcd_endpoint=http://$$(A):2379")
	assert.Len(t, e.Cluster(inputs).Objects, 1)
}

func TestWorkersFollowALoneEtcdThatHasLostItsData(t *testing.T) {
	follows := func(e vineyard.Engine) bool {
		in := inputs
		in.Servers.Masters.Pods = []worker.Pod{{UID: "new"}}
		return !assert.ObjectsAreEqual(e.Components(in)[dataset.Worker].Container,
			e.Components(inputs)[dataset.Worker].Container)
	}
	lone, three, stored := onPodNetwork(), onPodNetwork(), onPodNetwork()
	three.Masters, stored.KeepsMetadata = 3, true
	assert.Equal(t, []bool{true, false, false}, []bool{follows(lone), follows(three), follows(stored)})
}

func TestBadInput(t *testing.T) {
	type options = map[string]string
	for want, e := range map[string]vineyard.Engine{
		"at most one MEM level":   {Tiers: []cache.Tier{memory, memory}},
		"spills to one directory": {Tiers: []cache.Tier{{Path: "/a,/b"}}},
		"make low the smaller":    {Tiers: []cache.Tier{{Memory: true, Low: "0.9"}}},
		"counts bytes":            {Tiers: []cache.Tier{{Memory: true, Quota: new(int64(4))}}},
		"write true or false":     {Worker: vineyard.Settings{Options: options{"vineyardd.reserve.memory": "yes"}}},
		"a number of seconds":     {Worker: vineyard.Settings{Options: options{"wait.etcd.timeout": "2m"}}},
		"such as 1Gi, or 0":       {Fuse: vineyard.Settings{Options: options{"size": "1Gi; reboot"}}},
	} {
		assert.ErrorContains(t, e.Check(), want)
	}
}

func TestPortsClashOnlyOnOneNetwork(t *testing.T) {
	e := onPodNetwork()
	e.Master.Ports, e.Worker.Ports = map[string]int32{"client": 7000}, map[string]int32{"rpc": 7000}
	assert.Nil(t, e.Components(inputs)[dataset.Worker].Invalid)
	e.Master.NetworkMode, e.Worker.NetworkMode = "", ""
	assert.ErrorContains(t, e.Components(inputs)[dataset.Worker].Invalid,
		"master.ports.client and worker.ports.rpc are both 7000")
}
