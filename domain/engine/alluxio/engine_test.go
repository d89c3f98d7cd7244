package alluxio_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/admin"
	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/engine/alluxio"
	"github.com/sluice/sluice/domain/fuseconfig"
)

func bucket() dataset.Mount {
	return dataset.Mount{
		Name: "a", Source: "S3://a/b",
		Options:       map[string]string{"alluxio.underfs.s3.endpoint": " https://s3.example "},
		SecretOptions: []dataset.SecretOption{{Name: "aws.secretKey", Secret: "creds", Key: "key"}},
	}
}

func inputs(key string, mounts ...dataset.Mount) engine.Inputs {
	return engine.Inputs{
		Dir: dataset.MountRoot("/mnt").Dir(alluxio.Name, dataset.Key{Namespace: "lab", Name: "d"}), UID: "uid",
		Spec: dataset.Spec{Mounts: mounts}, Claims: map[string]fuseconfig.SourceClaim{"there": {Exists: true}},
		Secrets: fuseconfig.Secrets{{Namespace: "lab", Name: "creds"}: {Data: map[string][]byte{"key": []byte(key)}}},
	}
}

func config(t *testing.T, e alluxio.Engine, in engine.Inputs, role dataset.Role) fuseconfig.Config {
	t.Helper()
	c, invalid := e.Components(in)[role].Config(in)
	require.Nil(t, invalid)
	return c
}

func mounts(t *testing.T, in engine.Inputs) []admin.Mount {
	t.Helper()
	var plan client.Plan
	require.NoError(t, json.Unmarshal(config(t, alluxio.Engine{}, in, dataset.Master).Files[fuseconfig.PlanFile],
		&plan))
	return plan.Admin.Mounts
}

func TestAKeyIsOnlyInTheMastersPlan(t *testing.T) {
	e, in := alluxio.Engine{}, inputs("hunter2\n", bucket())
	for role, component := range e.Components(in) {
		assert.NotContains(t, string(fuseconfig.JSON(component.Container)), "hunter2")
		for name, content := range config(t, e, in, role).Files {
			if role != dataset.Master || name != fuseconfig.PlanFile {
				assert.NotContains(t, string(content), "hunter2", name)
			}
		}
	}
	mount := mounts(t, in)[0]
	assert.Equal(t, []string{"s3://a/b", "hunter2", "s3.example:443"},
		[]string{mount.URI, mount.Options["aws.secretKey"], mount.Address})
}

func TestEditsOfMountsAndKeysLeaveThePodsAlone(t *testing.T) {
	moved := bucket()
	moved.Options["alluxio.underfs.s3.endpoint"] = "https://other.example"
	first, rotated, edited := inputs("1", bucket()), inputs("2", bucket()), inputs("1", moved)
	for role, component := range (alluxio.Engine{}).Components(first) {
		assert.Equal(t, component.Container, alluxio.Engine{}.Components(rotated)[role].Container)
		assert.Equal(t, component.Container, alluxio.Engine{}.Components(edited)[role].Container)
	}
	assert.Equal(t, mounts(t, first)[0].Source, mounts(t, rotated)[0].Source)
	assert.NotEqual(t, mounts(t, first)[0].Revision, mounts(t, rotated)[0].Revision)
	assert.NotEqual(t, mounts(t, first)[0].Source, mounts(t, edited)[0].Source, "another store has other blocks")
}

func TestOneBadMountHoldsUpNoOther(t *testing.T) {
	for source, want := range map[string]string{
		"/no/scheme": "names no store", "file:///etc": "names no store", "local://relative": "local:///<path>",
		"local:///a/../b": "no '..'", "pvc://absent": "needs PersistentVolumeClaim lab/absent",
		"pvc://d": "its own claim",
	} {
		in := inputs("1", dataset.Mount{Name: "bad", Source: source},
			dataset.Mount{Name: "good", Source: "pvc://there"})
		refused := config(t, alluxio.Engine{}, in, dataset.Client).Refused
		require.Len(t, refused, 1, source)
		require.ErrorContains(t, refused[0], want)
		planned := mounts(t, in)
		assert.Equal(t, []bool{true, false}, []bool{planned[0].Refused, planned[1].Refused})
	}
}

func TestPropertiesStayTextAndCannotMoveTheMaster(t *testing.T) {
	e := alluxio.Engine{Properties: map[string]string{"note": "a\nb=\\ é", "alluxio.master.hostname": "elsewhere"}}
	site := string(config(t, e, inputs(""), dataset.Worker).Files["alluxio-site.properties"])
	for _, line := range []string{
		`note=a\u000ab\u003d\u005c\u0020\u00e9`, "alluxio.master.hostname=d-master-0.lab",
		"alluxio.user.file.writetype.default=CACHE_THROUGH", "alluxio.master.update.check.enabled=false",
	} {
		assert.Contains(t, site, "\n"+line+"\n")
	}
}

func TestHeapsFollowTheLimitsLessTheCacheInMemory(t *testing.T) {
	e := alluxio.Engine{JVMOptions: []string{"-Da=$(B)"}}
	e.Master.MemoryLimit, e.Worker.MemoryLimit = 1<<30, 3<<29
	components := e.Components(inputs(""))
	assert.Subset(t, components[dataset.Master].Container.Command, []string{"-Xmx512m", "-Da=$$(B)"})
	assert.Contains(t, components[dataset.Worker].Container.Command, "-Xmx256m")
	require.Nil(t, e.Check())
	e.Worker.MemoryLimit = 1 << 30
	assert.ErrorContains(t, e.Check(), "raise it to 1.25GiB")
}

func TestANetworkPolicyNeedsEveryComponentOnThePodNetwork(t *testing.T) {
	const pod, host = "ContainerNetwork", "HostNetwork"
	for modes, want := range map[[3]string][2]bool{
		{"", "", ""}: {false, false}, {pod, pod, ""}: {true, false}, {pod, pod, host}: {false, true},
		{pod, "", ""}: {false, true},
	} {
		var e alluxio.Engine
		e.Master.NetworkMode, e.Worker.NetworkMode, e.Fuse.NetworkMode = modes[0], modes[1], modes[2]
		c := e.Cluster(inputs(""))
		guarded := slices.ContainsFunc(c.Objects, func(o engine.Object) bool { return o.Kind == engine.NetworkPolicy })
		assert.Equal(t, want, [2]bool{guarded, c.Warning != nil}, modes)
	}
}

func TestBadTiersAndPorts(t *testing.T) {
	tier := func(medium, path string) cache.Tier {
		return cache.Tier{Medium: medium, Path: path, Quota: new(int64(1 << 30))}
	}
	for want, tiers := range map[string][]cache.Tier{
		"two SSD levels":          {tier("SSD", "/a"), tier("SSD", "/b")},
		"the same path":           {tier("SSD", "/a"), tier("HDD", "/b,/a")},
		"lacks a path or a quota": {tier("SSD", "")}, "must be absolute": {tier("SSD", "a")},
	} {
		assert.ErrorContains(t, alluxio.Engine{Tiers: tiers}.Check(), want)
	}
	e := alluxio.Engine{Properties: map[string]string{"alluxio.worker.web.port": "7000"}}
	e.Master.Ports = map[string]int32{"rpc": 7000}
	assert.ErrorContains(t, e.Components(inputs(""))[dataset.Master].Invalid, "(alluxio.worker.web.port) are both 7000")
}

func TestOnlyAWholeBucketIsProbed(t *testing.T) {
	for source, probe := range map[string]string{
		"s3://a/": "s3a://a/.sluice-probe", "oss://a": "oss://a/.sluice-probe", "s3://a/b": "", "http://a": "",
		"local:///a": "",
	} {
		assert.Equal(t, probe, mounts(t, inputs("", dataset.Mount{Name: "m", Source: source}))[0].Probe, source)
	}
}

func TestAMountThatHoldsAnotherIsWritableInAlluxio(t *testing.T) {
	planned := mounts(t, inputs("", dataset.Mount{Path: "/", Source: "s3://a"},
		dataset.Mount{Name: "b", Source: "s3://b"}))
	assert.Equal(t, []bool{false, true}, []bool{planned[0].ReadOnly, planned[1].ReadOnly})
}

func TestAStoreIsDialledUnlessThereIsAProxy(t *testing.T) {
	in := inputs("", dataset.Mount{Name: "m", Source: "s3://a"})
	e := alluxio.Engine{Properties: map[string]string{"alluxio.underfs.s3.endpoint": "minio:9000"}}
	assert.Contains(t, string(config(t, e, in, dataset.Master).Files[fuseconfig.PlanFile]), `"address":"minio:9000"`)
	e.JVMOptions = []string{"-Dhttps.proxyHost=proxy"}
	assert.NotContains(t, string(config(t, e, in, dataset.Master).Files[fuseconfig.PlanFile]), `"address"`)
}
