package class_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/admin"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/engine/class"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate/worker"
)

var twoGi = &class.Quota{Bytes: 2 << 30, Text: "2Gi"}

func example() (class.Engine, engine.Inputs) {
	entries := admin.Commands{
		MountUFS: &admin.Command{Args: []string{"m"}}, ReportSummary: &admin.Command{Args: []string{"s"}},
	}
	e := class.Engine{ClassName: "c", Parts: map[dataset.Role]class.Part{
		dataset.Master: {Replicas: 3, Service: true, Secrets: true, Commands: entries},
		dataset.Worker: {
			Replicas: 2, Service: true, Commands: entries, Levels: []class.Level{{ProcessMemory: twoGi, High: "0.9"}},
		},
		dataset.Client: {Options: map[string]string{"threads": "4"}},
	}}
	in := engine.Inputs{
		Dir: dataset.MountRoot("/runtime-mnt").Dir(class.Name, dataset.Key{Namespace: "lab", Name: "scans"}),
		Spec: dataset.Spec{Mounts: []dataset.Mount{{
			Name: "raw", Source: "s3://scans/raw", Options: map[string]string{"zone": "b", "region": "a"},
			SecretOptions: []dataset.SecretOption{{Name: "key", Secret: "creds", Key: "id"}},
		}, {Name: "old", Source: "pvc://old", Path: "/x/y", ReadOnly: true}}},
		Secrets: fuseconfig.Secrets{
			{Namespace: "lab", Name: "creds"}: {Data: map[string][]byte{"id": []byte("hunter2")}},
		},
	}
	return e, in
}

func files(t *testing.T, e class.Engine, in engine.Inputs, role dataset.Role) map[string][]byte {
	t.Helper()
	config, invalid := e.Components(in)[role].Config(in)
	require.Nil(t, invalid)
	return config.Files
}

func TestEveryComponentGetsTheSameRuntimeJSONByteForByte(t *testing.T) {
	const want = `{"mounts":[{"mountPoint":"s3://scans/raw","options":{"region":"a","zone":"b"},` +
		`"encryptOptions":{"key":"/etc/fluid/secrets/creds/id"},"name":"raw","path":"/raw"},` +
		`{"mountPoint":"pvc://old","name":"old","path":"/x/y","readOnly":true}],` +
		`"accessModes":["ReadOnlyMany"],"targetPath":"/runtime-mnt/cache/lab/scans/cache-fuse",` +
		`"master":{"enabled":true,"name":"scans-master","replicas":3,"service":{"name":"svc-scans-master"}},` +
		`"worker":{"enabled":true,"name":"scans-worker","replicas":2,"service":{"name":"svc-scans-worker"},` +
		`"tieredStoreLevels":[{"mountPaths":["/dev/shm"],"mediumType":"MEM","quotas":["2Gi"],"high":"0.9"}]},` +
		`"client":{"enabled":true,"name":"scans-client","options":{"threads":"4"},"service":{"name":""}}}`
	e, in := example()
	for role := range e.Parts {
		//nolint:testifylint // the order counts
		assert.Equal(t, []byte(want), files(t, e, in, role)["runtime.json"], role)
	}
}

func TestOnlyTheLeadOfAReadyEngineRunsEntries(t *testing.T) {
	e, in := example()
	spec := func(role dataset.Role) admin.Spec {
		var plan client.Plan
		require.NoError(t, json.Unmarshal(files(t, e, in, role)[fuseconfig.PlanFile], &plan))
		return *plan.Admin
	}
	in.Servers.Masters.Replicas = 1
	assert.Zero(t, spec(dataset.Master))

	in.Servers.Masters.Pods = []worker.Pod{{KubeletReady: true}}
	assert.Equal(t, []admin.Mount{{Path: "/raw"}}, spec(dataset.Master).For("scans-master-0").Mounts)
	assert.Zero(t, spec(dataset.Master).For("scans-master-1"))
	assert.Equal(t, []string{"/x/y"}, spec(dataset.Master).Unchecked)
	assert.Zero(t, spec(dataset.Worker))

	delete(e.Parts, dataset.Master)
	lead := spec(dataset.Worker).For("scans-worker-0")
	assert.Equal(t, &admin.Commands{ReportSummary: &admin.Command{Args: []string{"s"}}}, lead.Commands)
	assert.Empty(t, lead.Keys, "a component with no secretMount gets no key")
}

func TestAMissingSecretLeavesTheConfigAsItWas(t *testing.T) {
	e, in := example()
	in.Secrets = nil
	_, invalid := e.Components(in)[dataset.Master].Config(in)
	assert.ErrorContains(t, invalid, "creds")
}

func TestBadInput(t *testing.T) {
	host := func(path string, quotas ...class.Quota) *class.HostPath {
		return &class.HostPath{Paths: []string{path}, Quotas: quotas}
	}
	for want, part := range map[string]class.Part{
		"levels[0] has 0 media":    {Levels: []class.Level{{}}},
		"levels[0] has 2 media":    {Levels: []class.Level{{ProcessMemory: twoGi, EmptyDir: twoGi}}},
		"levels[1] is a second":    {Levels: []class.Level{{ProcessMemory: twoGi}, {ProcessMemory: twoGi}}},
		"has the quota 0":          {Levels: []class.Level{{EmptyDir: &class.Quota{Text: "0"}}}},
		"has 1 paths and 0 quotas": {Levels: []class.Level{{HostPath: host("/a")}}},
		"is not absolute":          {Levels: []class.Level{{HostPath: host("/a/../b", *twoGi)}}},
		"has no command":           {Commands: admin.Commands{MountUFS: &admin.Command{}}},
		"class's extraResources":   {ConfigMaps: []class.ConfigMapMount{{Name: "absent", Path: "/a"}}},
	} {
		e := class.Engine{ClassName: "c", Parts: map[dataset.Role]class.Part{dataset.Worker: part}}
		assert.ErrorContains(t, e.Check(), want)
	}
	e, _ := example()
	e.ConfigMaps = []class.ConfigMap{{}}
	assert.ErrorContains(t, e.Check(), `a ConfigMap named ""`)
	assert.ErrorContains(t, class.Engine{}.Check(), "set spec.runtimeClassName")
	assert.ErrorContains(t, class.Engine{ClassName: "c", Missing: true}.Check(), `"c" does not exist`)
	assert.ErrorContains(t, class.Engine{ClassName: "c"}.Check(), "has no component")
}
