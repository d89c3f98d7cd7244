package juicefs_test

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/engine/juicefs"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
)

type options = map[string]string

// mark is a part of every password and key.
const mark = "S3CR3T"

// given is a runtime and its Dataset. It starts as a writable community volume in Redis.
type given struct {
	juicefs.Engine
	engine.Inputs
	encrypted options
}

func (g given) container(role dataset.Role) (engine.Container, *fault.Fault) {
	c := g.Components(g.Inputs)[role]
	return c.Container, c.Invalid
}

func (g given) plan(role dataset.Role) (fuseconfig.Config, *fault.Fault) {
	c := g.Components(g.Inputs)[role]
	if c.Invalid != nil {
		return fuseconfig.Config{}, c.Invalid
	}
	return c.Config(g.Inputs)
}

type change = func(*given)

func declare(changes ...change) given {
	g := given{
		Engine: juicefs.Engine{Defaults: juicefs.Defaults{CommunityImage: "mount:ce", EnterpriseImage: "mount:ee"}},
		Inputs: engine.Inputs{
			Dir: dataset.MountRoot("/mnt").Dir(juicefs.Name, dataset.Key{Namespace: "lab", Name: "photos"}), UID: "d1",
			Spec: dataset.Spec{
				AccessModes: []string{"ReadWriteMany"},
				Mounts:      []dataset.Mount{{Name: "vol", Source: "juicefs:///", Options: options{}}},
			},
		},
		encrypted: options{"metaurl": "redis://db/1"},
	}
	for _, apply := range changes {
		apply(&g)
	}
	secret := fuseconfig.Secret{UID: "s1", Data: map[string][]byte{}}
	for _, name := range slices.Sorted(maps.Keys(g.encrypted)) {
		secret.Data[name] = []byte(g.encrypted[name] + "\n")
		g.Spec.SharedSecretOptions = append(g.Spec.SharedSecretOptions,
			dataset.SecretOption{Name: name, Secret: "keys", Key: name})
	}
	g.Secrets = fuseconfig.Secrets{{Name: "keys", Namespace: "lab"}: secret}
	return g
}

func all(changes ...change) change {
	return func(g *given) {
		for _, apply := range changes {
			apply(g)
		}
	}
}

func option(name, value string) change {
	return func(g *given) { g.Spec.Mounts[0].Options[name] = value }
}

func encrypted(name, value string) change { return func(g *given) { g.encrypted[name] = value } }

func source(text string) change { return func(g *given) { g.Spec.Mounts[0].Source = text } }

func tier(t cache.Tier) change { return func(g *given) { g.Tier = t } }

func forFuse(o options) change { return func(g *given) { g.Fuse.Options = o } }

func forWorkers(o options) change { return func(g *given) { g.Replicas, g.Worker.Options = 1, o } }

func configs(entries ...string) change { return func(g *given) { g.Configs = entries } }

func enterprise(g *given) { g.encrypted = options{"token": "token" + mark} }

func readOnly(g *given) { g.Spec.AccessModes = nil }

func podNetwork(g *given) {
	g.Fuse.NetworkMode, g.Worker.NetworkMode = "ContainerNetwork", "ContainerNetwork"
}

func withKeys(g *given) {
	g.encrypted["access-key"], g.encrypted["secret-key"] = "access"+mark, "secret"+mark
}

func ownConfig(g *given) { g.encrypted, g.Fuse.MountPaths = nil, []string{"/root/.juicefs/"} }

// plans are the processes that the agents would read.
type plans struct {
	setup, fuse, worker    client.Process
	fuseRelay, workerRelay *relay.Spec
}

// compile calls the engine in the controller's order.
func (g given) compile(t require.TestingT) (p plans, problem *fault.Fault) {
	problem = g.Check()
	if problem != nil {
		return p, problem
	}
	_, badContainer := g.container(dataset.Client)
	setup, badSetup := g.Setup(g.Inputs)
	fuseConfig, badFuse := g.plan(dataset.Client)
	workerConfig, badWorker := g.plan(dataset.Worker)
	problem = fault.First(badContainer, badSetup, badFuse, badWorker)
	if problem != nil {
		return p, problem
	}
	if setup.Plan != nil {
		require.NoError(t, json.Unmarshal(setup.Plan, &p.setup))
	}
	only := func(config fuseconfig.Config) (client.Process, *relay.Spec) {
		var plan client.Plan
		require.NoError(t, json.Unmarshal(config.Files[fuseconfig.PlanFile], &plan))
		require.Len(t, plan.Mounts, 1)
		return plan.Mounts[0].Process, plan.Mounts[0].Relay
	}
	p.fuse, p.fuseRelay = only(fuseConfig)
	p.worker, p.workerRelay = only(workerConfig)
	return p, nil
}

func compiled(t *testing.T, changes ...change) plans {
	t.Helper()
	p, problem := declare(changes...).compile(t)
	require.Nil(t, problem)
	return p
}

func TestBadInputNamesTheField(t *testing.T) {
	inMemory := tier(cache.Tier{Path: "/dev/shm", Memory: true, Quota: new(int64(2 << 30))})
	for name, tc := range map[string]struct {
		change change
		reason fault.Reason
		says   string
	}{
		"no metadata server": {func(g *given) { g.encrypted = nil }, "InvalidMount", "add metaurl"},
		"a second mount": {
			func(g *given) { g.Spec.Mounts = append(g.Spec.Mounts, dataset.Mount{}) }, "InvalidMount",
			"spec.mounts has 2",
		},
		"no mount":                {func(g *given) { g.Spec.Mounts = nil }, "InvalidMount", "spec.mounts has 0"},
		"another scheme":          {source("s3://u:" + mark + "@b"), "InvalidMount", "mountPoint"},
		"a directory that climbs": {source("juicefs:///a/../.."), "InvalidMount", "no '..'"},
		"a name that is a flag": {
			func(g *given) { g.Spec.Mounts[0].Name = "--force" }, "InvalidMount", "spec.mounts[0].name",
		},
		"a quota on the root": {option("quota", "1Gi"), "InvalidMount", "needs a directory"},
		"a quota below 1Gi": {
			all(source("juicefs:///a"), option("quota", "1023Mi")), "InvalidMount", "at least 1Gi",
		},
		"an empty key":           {encrypted("secret-key", " "), "InvalidMount", `key "secret-key" of Secret keys`},
		"a key of two lines":     {encrypted("secret-key", mark+"\nb"), "InvalidMount", "one line"},
		"no name for a variable": {encrypted("a.b", mark), "InvalidMount", "cannot name a variable"},
		"a missing Secret": {func(g *given) {
			g.Spec.Mounts[0].SecretOptions = []dataset.SecretOption{{Name: "x", Secret: "gone", Key: "k"}}
		}, "SecretMissing", "lab/gone"},
		"a forced format": {configs("--force"), "InvalidRuntime", "spec.configs has \"force\""},
		"a forced format, shared": {
			func(g *given) { g.Spec.SharedOptions = options{"Force": ""} }, "InvalidRuntime", "reformat",
		},
		"a daemon":          {forWorkers(options{"d": ""}), "InvalidRuntime", "worker.options"},
		"a value in a name": {forFuse(options{"secret-key=" + mark: ""}), "InvalidRuntime", "malformed name"},
		"two spellings": {
			forFuse(options{"attrcacheto": "1", "attr-cache": "2"}), "InvalidRuntime", "twice",
		},
		"a control character": {option("prefetch", mark+"\x00"), "InvalidRuntime", "control character"},
		"no size": {
			forFuse(options{"cache-size": "lots"}), "InvalidRuntime", "cache-size in fuse.options",
		},
		"a relative cache": {tier(cache.Tier{Path: "cache"}), "InvalidRuntime", "absolute"},
		"no ratio":         {tier(cache.Tier{Low: "10%"}), "InvalidRuntime", "tieredstore low"},
		"above the FUSE limit": {
			all(inMemory, func(g *given) { g.Fuse.MemoryLimit = 1 << 30 }), "CacheAboveMemoryLimit",
			"fuse.resources.limits.memory",
		},
		"above the workers' limit": {
			all(inMemory, func(g *given) { g.Replicas, g.Worker.MemoryLimit = 1, 1<<30 }), "CacheAboveMemoryLimit",
			"worker.resources",
		},
		"a comma in a list":    {all(enterprise, option("prefetch", "1,suid")), "InvalidMount", "has a comma"},
		"a password in a list": {all(enterprise, option("password", mark)), "InvalidMount", "encryptOptions"},
	} {
		t.Run(name, func(t *testing.T) {
			_, problem := declare(tc.change).compile(t)
			require.NotNil(t, problem)
			assert.Equal(t, tc.reason, problem.Reason)
			assert.Contains(t, problem.Error(), tc.says)
			assert.NotContains(t, problem.Error(), mark)
		})
	}
}

func TestAClientsFailureGetsARemedy(t *testing.T) {
	community := compiled(t).setup
	for cause, field := range map[string]string{
		"dial tcp 127.0.0.1:6379: connect: connection refused":   "metaurl, and that the nodes can reach",
		"load setting: WRONGPASS invalid username-password pair": "password in the encrypt option metaurl",
		"database is not formatted, please run `juicefs format`": "storage and bucket",
		"is not configured correctly: StatusCode: 403, Forbidden": "correct the encrypt options access-key and " +
			"secret-key",
		"Storage s3://b/vol/ is not empty; please clean it up": "earlier volume",
		"unknown option: --no-such-flag":                       "fuse.options",
	} {
		assert.Contains(t, community.Advise(cause), field)
	}
	assert.Contains(t, compiled(t, enterprise).setup.Advise("401 Unauthorized"), "encrypt option token")
}

func TestATinyQuotaOnlyWarns(t *testing.T) {
	tiny := tier(cache.Tier{Quota: new(int64(40960))})
	assert.Contains(t, compiled(t, tiny).fuse.Args, "--cache-size=0")
	g := declare(tiny)
	assert.Equal(t, cache.ReasonTooSmall, g.Components(g.Inputs)[dataset.Client].Caching.Warning.Reason)
	g = declare(tiny, enterprise, forFuse(options{"cache-size": "1G"}), func(g *given) { g.SkipSizes = true })
	assert.Equal(t, cache.Style{Pooled: true, Counted: true}, g.Components(g.Inputs)[dataset.Client].Caching.Style)
	assert.Nil(t, g.Components(g.Inputs)[dataset.Client].Caching.Warning, "the quota is not in use")
}

func TestImageDefaultsEachPartByItself(t *testing.T) {
	for _, tc := range []struct{ preset, image, tag, want string }{
		{"mount:ce", "", "", "mount:ce"},
		{"mount:ce", "", "2", "mount:2"},
		{"mount:ce", "localhost:5000/own", "", "localhost:5000/own:ce"},
		{"mount:ce", "own:1", "", "own:1"},
		{"mount:ce", "own@sha256:a", "2", "own:2"},
		{"mount:ce@sha256:a", "", "", "mount:ce@sha256:a"},
		{"mount:ce@sha256:a", "own", "", "own:ce"},
	} {
		g := declare(func(g *given) {
			g.Defaults.CommunityImage, g.Fuse.Image, g.Fuse.ImageTag = tc.preset, tc.image, tc.tag
		})
		c, _ := g.container(dataset.Client)
		assert.Equal(t, tc.want, c.Image, "%+v", tc)
	}
}

func TestContainers(t *testing.T) {
	type facts struct {
		image       string
		hostNetwork bool
		port        int
		request     int64
	}
	inMemory := tier(cache.Tier{Path: "/dev/shm", Memory: true, Quota: new(int64(64 << 20))})
	for name, tc := range map[string]struct {
		change       change
		fuse, worker facts
	}{
		"the host network has no fixed port": {all(), facts{"mount:ce", true, 0, 0}, facts{"mount:ce", true, 0, 0}},
		"the pod network has": {
			podNetwork, facts{"mount:ce", false, 9567, 0}, facts{"mount:ce", false, 9567, 0},
		},
		"memory is requested": {
			inMemory, facts{"mount:ce", true, 0, 64 << 20}, facts{"mount:ce", true, 0, 0},
		},
		"unless the size is explicit": {
			all(inMemory, forFuse(options{"cache-size": "1"})), facts{"mount:ce", true, 0, 0},
			facts{"mount:ce", true, 0, 0},
		},
		"enterprise workers request it too": {
			all(inMemory, enterprise, podNetwork), facts{"mount:ee", false, 0, 64 << 20},
			facts{"mount:ee", false, 0, 64 << 20},
		},
	} {
		t.Run(name, func(t *testing.T) {
			of := func(c engine.Container, problem *fault.Fault) facts {
				require.Nil(t, problem)
				return facts{c.Image, c.HostNetwork, c.MetricsPort, c.MemoryRequest}
			}
			g := declare(tc.change)
			assert.Equal(t, tc.fuse, of(g.container(dataset.Client)))
			assert.Equal(t, tc.worker, of(g.container(dataset.Worker)))
		})
	}
}
