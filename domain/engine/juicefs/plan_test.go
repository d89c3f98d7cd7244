package juicefs_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuseconfig"
)

// line shows a hidden argument in angle brackets.
func line(args []string) string {
	words := client.Dirs{Target: "/t", Files: "/f"}.Expand(args)
	for i, word := range words {
		if plain, hidden := client.Reveal(word); hidden {
			words[i] = "<" + plain + ">"
		}
	}
	return strings.Join(words, " ")
}

func TestCommunityMount(t *testing.T) {
	const usual, dir = "--metrics=127.0.0.1:0 --no-agent --no-usage-report", "--cache-dir=/var/jfsCache "
	gib := new(int64(1 << 30))
	for name, tc := range map[string]struct {
		change change
		// An empty worker is the same as fuse.
		fuse, worker string
	}{
		"defaults":        {all(), dir + usual, ""},
		"the pod network": {podNetwork, dir + "--metrics=0.0.0.0:9567 --no-agent --no-usage-report", ""},
		"a directory":     {source("JuiceFS://a b/c/"), dir + usual + " --subdir=/a b/c", ""},
		"read-only": {
			all(readOnly, option("entrycacheto", "5")),
			"--attr-cache=7200 " + dir + "--entry-cache=5 " + usual + " --read-only", dir + usual,
		},
		"no option makes it writable": {
			all(readOnly, forFuse(options{"ro": "false", "rw": ""})),
			"--attr-cache=7200 " + dir + "--entry-cache=7200 " + usual + " --read-only", dir + usual,
		},
		"format options stay out": {all(withKeys, option("bucket", "b"), option("trash-days", "0")), dir + usual, ""},
		"the kernel's options": {
			forFuse(options{"allow_other": "", "noatime": "", "o": "max_read=9"}),
			dir + usual + " -o allow_other,noatime,max_read=9", dir + usual,
		},
		"the kernel's switches have no value": {
			forFuse(options{"writeback_cache": "true", "noatime": "false", "max_read": "1"}),
			dir + usual + " -o max_read=1,writeback_cache", dir + usual,
		},
		"the Dataset's size in the client's unit": {
			option("cache-size", "10Gi"), dir + "--cache-size=10240 " + usual, dir + usual,
		},
		"a tier": {
			tier(cache.Tier{Path: "/a, /b:/a/", Quota: new(int64(5<<20 + 1)), Low: "0.2", High: "0.9"}),
			"--cache-dir=/a:/b --cache-size=5 --free-space-ratio=0.2 " + usual, "",
		},
		"a list of quotas": {
			tier(cache.Tier{Path: "/a,/b", QuotaList: []int64{1 << 20, 2 << 20}}),
			"--cache-dir=/a:/b --cache-size=3 " + usual, "",
		},
		"the client's memory": {
			all(tier(cache.Tier{Path: "memory", Quota: gib}), forWorkers(nil)),
			"--cache-dir=memory --cache-size=1024 " + usual, "",
		},
		"a shared cache scans":  {forWorkers(nil), dir + "--cache-scan-interval=1m " + usual, ""},
		"an emptyDir is not so": {all(forWorkers(nil), tier(cache.Tier{EmptyDir: true})), dir + usual, ""},
		"the tier is over the Dataset": {
			all(option("cache-size", "1"), option("cache-dir", "/etc"), option("prefetch", "2"),
				tier(cache.Tier{Quota: gib})),
			dir + "--cache-size=1024 " + usual + " --prefetch=2", dir + "--cache-size=1024 " + usual,
		},
		"the component is over both": {
			all(option("prefetch", "2"), tier(cache.Tier{Quota: gib, EmptyDir: true}),
				forFuse(options{"--Prefetch": "3", "cache-size": "1.5G"}), forWorkers(options{"cache-dir": "/w"})),
			dir + "--cache-size=1536 " + usual + " --prefetch=3", "--cache-dir=/w --cache-size=1024 " + usual,
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := compiled(t, tc.change)
			assert.Equal(t, "juicefs mount "+tc.fuse+" redis://db/1 /t", line(p.fuse.Args))
			assert.Equal(t, "juicefs mount "+cmp.Or(tc.worker, tc.fuse)+" redis://db/1 /t", line(p.worker.Args))
			assert.Empty(t, slices.Concat(p.fuse.Before, p.worker.Before), "no client formats")
		})
	}
}

func TestHintsFitTheClientsWords(t *testing.T) {
	setup := compiled(t).setup
	for said, advice := range map[string]string{
		`Invalid value "1Gi" for "buffer-size": invalid unit`:                "correct it in the mount's options",
		`invalid boolean value "yes" for -writeback: parse error`:            "correct it in the mount's options",
		`invalid name: v, only alphabet, number and - are allowed, and the…`: "3 to 63",
	} {
		assert.Contains(t, setup.Advise(said), advice)
	}
}

func TestEnterpriseMount(t *testing.T) {
	const start, usual = "/sbin/mount.juicefs vol /t -o ", "cache-dir=/var/jfsCache,cache-group=lab-photos,conf-dir=/f,"
	for name, tc := range map[string]struct {
		change       change
		fuse, worker string
	}{
		"only workers share": {
			forWorkers(options{"no-sharing": ""}), usual + "foreground,no-sharing,no-update",
			usual + "foreground,no-update",
		},
		"a read-only directory": {
			all(readOnly, source("juicefs:///a")),
			"attrcacheto=7200," + usual + "entrycacheto=7200,foreground,no-sharing,no-update,ro,subdir=/a",
			usual + "foreground,no-update,subdir=/a",
		},
		"the user's group and configuration": {
			all(ownConfig, forFuse(options{"cache-group": "g"}), forWorkers(options{"cache-group": "g"})),
			"cache-dir=/var/jfsCache,cache-group=g,foreground,no-sharing,no-update",
			"cache-dir=/var/jfsCache,cache-group=g,foreground,no-update",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := compiled(t, enterprise, tc.change)
			assert.Equal(t, start+tc.fuse, line(p.fuse.Args))
			assert.Equal(t, start+tc.worker, line(p.worker.Args))
			assert.Equal(t, "vol", p.worker.Cache.Name)
		})
	}
}

func TestSetup(t *testing.T) {
	const cli, meta = "juicefs --no-agent ", " redis://db/1?max-retry-backoff=200ms"
	bucket, quota := option("bucket", "b"), all(source("juicefs:///a"), option("quota", "2.9Gi"))
	for name, tc := range map[string]struct {
		change change
		want   []string
	}{
		"with no bucket nothing is made or stored": {
			all(withKeys, option("storage", "s3")), []string{cli + "quota list" + meta},
		},
		"the Dataset is over configs": {
			all(bucket, option("compress", "lz4"), option("prefetch", "2"),
				configs("compress=zstd", " trash-days 0", "", "hash-prefix")),
			[]string{cli + "format --no-update --bucket=b --compress=lz4 --hash-prefix --trash-days=0" + meta + " vol"},
		},
		"keys are stored": {all(bucket, withKeys), []string{
			cli + "format --no-update --bucket=b" + meta + " vol",
			cli + "config <--access-key=accessS3CR3T> <--secret-key=secretS3CR3T> --session-token=" + meta,
		}},
		"an encrypted bucket and a private key": {
			all(encrypted("bucket", mark), encrypted("encrypt-rsa-key", "-----BEGIN\n"+mark)),
			[]string{cli + "format --no-update <--bucket=S3CR3T> --encrypt-rsa-key=/f/rsa.pem" + meta + " vol"},
		},
		"a quota": {
			quota, []string{cli + "quota list" + meta, cli + "quota set --create --path=/a --capacity=2" + meta},
		},
		"enterprise": {all(enterprise, withKeys, bucket, quota), []string{
			"/usr/bin/juicefs auth --conf-dir=/f --bucket=b vol",
			"/usr/bin/juicefs quota set vol --conf-dir=/f --path=/a --capacity=2",
		}},
		"enterprise with the user's configuration": {ownConfig, nil},
	} {
		t.Run(name, func(t *testing.T) {
			var steps []string
			for _, step := range compiled(t, tc.change).setup.Before {
				steps = append(steps, line(step.Args))
			}
			assert.Equal(t, tc.want, steps)
		})
	}
}

func TestCredentialsTravelInVariablesAndFiles(t *testing.T) {
	p := compiled(t, withKeys, option("bucket", "b"), encrypted("JFS-RSA-PASSPHRASE", mark))
	assert.Equal(t, options{"ACCESS_KEY": "access" + mark, "SECRET_KEY": "secret" + mark, "JFS_RSA_PASSPHRASE": mark},
		p.setup.Env)
	assert.Equal(t, options{"JFS_RSA_PASSPHRASE": mark, "JFS_SUPERVISOR": "sluice", "SLUICE_SETUP": ""}, p.fuse.Env)
	assert.JSONEq(t, `{"token":"tokenS3CR3T","accesskey":"accessS3CR3T","secretkey":"secretS3CR3T","bucket2":"S3CR3T"}`,
		string(compiled(t, enterprise, withKeys, encrypted("bucket2", mark)).fuse.Files["vol.conf"]))
}

var metaURLs = map[string]struct{ argument, password string }{
	"db:6379/1":            {"redis://db:6379/1", ""},
	"redis://:p%40ss@db/1": {"redis://@db/1", "p@ss"},
	"REDISS://ada:p@s/s:%@db/1?read-timeout=5s":     {"rediss://ada@db/1?read-timeout=5s", "p@s/s:%"},
	"redis://:pass@master,s1,s2:26379/2":            {"redis://@master,s1,s2:26379/2", "pass"},
	"redis://master,s1:26379/2?sentinel-password=s": {"<redis://master,s1:26379/2?sentinel-password=s>", ""},
	"mysql://ada:pass@(db:3306)/jfs":                {"mysql://ada@(db:3306)/jfs", "pass"},
	"mysql://ada:@unix(/run/db.sock)/jfs":           {"mysql://ada@unix(/run/db.sock)/jfs", ""},
	"postgres://ada:pass@db/jfs?sslmode=disable":    {"postgres://ada@db/jfs?sslmode=disable", "pass"},
	"postgres://db/jfs?user=ada&password=pass":      {"<postgres://db/jfs?user=ada&password=pass>", ""},
	"etcd://ada:pass@e1:2379,e2:2379/jfs":           {"<etcd://ada:pass@e1:2379,e2:2379/jfs>", ""},
	"tikv://pd1:2379,pd2:2379/jfs":                  {"tikv://pd1:2379,pd2:2379/jfs", ""},
}

func TestMetadataURLs(t *testing.T) {
	for address, want := range metaURLs {
		p := compiled(t, encrypted("metaurl", address)).fuse
		assert.Equal(t, want.argument+" /t", line(p.Args[len(p.Args)-2:]))
		assert.Equal(t, want.password, p.Env["META_PASSWORD"], address)
	}
}

func TestSetupsOfOneDatabaseShareASubject(t *testing.T) {
	subject := func(address string) string {
		g := declare(encrypted("metaurl", address))
		setup, problem := g.Setup(g.Inputs)
		require.Nil(t, problem)
		return setup.Subject
	}
	assert.Equal(t, subject("db/1"), subject("redis://ada:pass@DB/1/?read-timeout=5s"))
	assert.NotEqual(t, subject("db/1"), subject("db/2"))
}

func TestWorkersGetKeysAtOnceAndOptionsInTurn(t *testing.T) {
	config := func(c change) fuseconfig.Config {
		g := declare(c)
		config, problem := g.plan(dataset.Worker)
		require.Nil(t, problem)
		return config
	}
	before := config(all())
	for name, tc := range map[string]struct {
		change change
		inTurn bool
	}{
		"a password":   {encrypted("metaurl", "redis://:new@db/1"), false},
		"a new set-up": {func(g *given) { g.SetupRevision = "next" }, false},
		"an option":    {func(g *given) { g.Worker.Options = options{"prefetch": "2"} }, true},
		"a directory":  {source("juicefs:///a"), true},
		// Or else pods that are still on the host network would take the pod network's port.
		"the network": {podNetwork, true},
	} {
		after := config(tc.change)
		assert.NotEqual(t, before.Revision, after.Revision, name)
		assert.Equal(t, tc.inTurn, before.Options != after.Options, name)
	}
}

func TestTheAgentIsToldOfTheCache(t *testing.T) {
	p := compiled(t, tier(cache.Tier{Path: "/a", Quota: new(int64(1 << 30))}), forFuse(options{"writeback": ""}),
		forWorkers(options{"cache-size": "2G", "writeback": "false"}))
	assert.Equal(t, &cache.Spec{Kind: cache.JuiceFS, Roots: []string{"/a"}, Capacity: 1 << 30}, p.fuse.Cache)
	assert.EqualValues(t, 2<<30, p.worker.Cache.Capacity)
	assert.Equal(t, []bool{true, false}, []bool{p.fuse.Spools, p.worker.Spools})
}

func TestOnlyTheCommunityClientHasARelay(t *testing.T) {
	p := compiled(t, forFuse(options{"writeback": "", "client-timeout": "5m"}))
	assert.Equal(t, &relay.Spec{Kind: relay.JuiceFS, Timeout: 5 * time.Minute, WritesBack: true}, p.fuseRelay)
	assert.NotContains(t, line(p.fuse.Args), "client-timeout")
	assert.Equal(t, &relay.Spec{Kind: relay.JuiceFS, Timeout: relay.DefaultTimeout}, p.workerRelay)
	assert.Nil(t, compiled(t, enterprise).fuseRelay)

	_, problem := declare(forFuse(options{"client-timeout": "soon"})).compile(t)
	require.NotNil(t, problem)
	assert.Contains(t, problem.Message, `"client-timeout" is not a time`)
}
