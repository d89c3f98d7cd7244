package juicefs_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/domain/datapath/client"
)

// commands returns every argument list of the plans.
func (p plans) commands() (commands [][]string) {
	for _, process := range []client.Process{p.setup, p.fuse, p.worker} {
		commands = append(commands, process.Args)
		for _, step := range process.Before {
			commands = append(commands, step.Args)
		}
	}
	return commands
}

func assertNoSecretShows(t require.TestingT, g given) {
	p, problem := g.compile(t)
	if problem != nil {
		require.NotContains(t, problem.Message, mark)
	}
	for _, argument := range slices.Concat(p.commands()...) {
		if _, hidden := client.Reveal(argument); !hidden {
			require.NotContains(t, argument, mark)
		}
	}
}

func TestNoSecretIsInAVisibleArgument(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		require.NoError(t, flag.Set("rapid.seed", "1"))
	}
	noise := rapid.StringOfN(rapid.RuneFrom([]rune(`a1@:/%?#=&, "\$`)), 0, 3, -1)
	rapid.Check(t, func(t *rapid.T) {
		one := func(of ...string) string { return rapid.SampledFrom(of).Draw(t, "choice") }
		secret := func() string { return noise.Draw(t, "before") + mark + noise.Draw(t, "after") }
		address := one("redis://:%s@db/1", "rediss://ada:%s@m,s1:26379/2", "mysql://ada:%s@(db:3306)/jfs",
			"postgres://ada:%s@db/jfs", "etcd://ada:%s@e1,e2/jfs", "")
		changes := []change{
			enterprise, source("juicefs:///a"), option("quota", "1Gi"),
			option("bucket", one("b", "https://ada:"+mark+"@store/b")),
		}
		if address != "" {
			changes = append(changes, encrypted("metaurl", fmt.Sprintf(address, secret())))
		}
		for range rapid.IntRange(1, 3).Draw(t, "keys") {
			name := one("access-key", "secretkey", "secret_key", "session-token", "secret-key2", "password")
			value := secret()
			changes = append(changes, rapid.SampledFrom([]change{
				encrypted(name, value), encrypted("bucket", value), option(name, value), configs(name + "=" + value),
				forFuse(options{name: value}), forWorkers(options{name: value}),
			}).Draw(t, "place"))
		}
		assertNoSecretShows(t, declare(changes...))
	})
}

func FuzzMetadataURL(f *testing.F) {
	for address := range metaURLs {
		f.Add(address)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if p, problem := declare(encrypted("metaurl", text)).compile(t); problem == nil {
			assert.Contains(t, p.fuse.Args[len(p.fuse.Args)-2], "://")
		}
		if !strings.Contains(strings.ToUpper(text), mark) {
			assertNoSecretShows(t, declare(encrypted("metaurl", "redis://ada:"+text+mark+"@db/1")))
		}
	})
}

func FuzzOptions(f *testing.F) {
	for _, seed := range [][2]string{
		{"cache-size", "1.5Gi"}, {"--force", ""}, {" D", ""}, {"o", "a,b"}, {"cache-dir", "/a:../b"}, {"quota", "1e99"},
		{"a", "\x00target"}, {"", "\xff"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, name, value string) {
		for _, place := range []change{
			option(name, value), forFuse(options{name: value}), configs(name + "=" + value),
		} {
			p, _ := declare(option("bucket", "b"), place).compile(t)
			for _, argument := range slices.Concat(p.commands()...) {
				plain, _ := client.Reveal(argument)
				flagName, _, _ := strings.Cut(plain, "=")
				assert.NotContains(t, []string{"--force", "--background", "--d"}, flagName)
				assert.True(t, plain == client.TargetDir || plain == "--encrypt-rsa-key="+client.FilesDir+"/rsa.pem" ||
					!strings.ContainsAny(plain, "\x00\n"), "%q", plain)
			}
		}
	})
}
