package client_test

import (
	"encoding/json"
	"flag"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/domain/datapath/client"
)

const secretMark = "S3CR3T"

// hostile joins pieces that mean something to a shell, an option parser or a path, and mostly harmless ones.
func hostile() *rapid.Generator[string] {
	pieces := rapid.SampledFrom([]string{"a", "b", "1", "/", "a", "1", "-", "--rc", ",", ",suid", "=", "..", " ", "\n",
		"\\",
		"'", `"`, "$(x)", "\x00", "\x00target", "{target}", "\xff", ":", "@"})
	return rapid.Map(rapid.SliceOfN(pieces, 0, 3), func(parts []string) string { return strings.Join(parts, "") })
}

func sources() *rapid.Generator[client.Source] {
	return rapid.Custom(func(t *rapid.T) client.Source {
		source := client.Source{
			Name: "n" + hostile().Draw(t, "name"), Path: hostile().Draw(t, "path"),
			MountPoint:    "s3://b" + hostile().Draw(t, "mountPoint"),
			Options:       options{"endpoint": "store"},
			SecretOptions: options{"access-key": secretMark, "secret-key": secretMark + hostile().Draw(t, "key")},
		}
		name := rapid.SampledFrom([]string{"uid", "uid", "region", "endpoint", "uid" + hostile().Draw(t, "option")}).
			Draw(t, "which")
		if value := hostile().Draw(t, "value"); rapid.Bool().Draw(t, "secret") {
			source.SecretOptions[name] = secretMark + value
		} else {
			source.Options[name] = value
		}
		return source
	})
}

func TestNoInputAddsAnOptionOrShowsASecret(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		require.NoError(t, flag.Set("rapid.seed", "1"))
	}
	custom := client.Profile{
		Command:        []string{"c", "{source}", "{target}", "-o", "url={option:endpoint}"},
		Env:            options{"ID": "{option:access-key}", "KEY": "{file:secret-key}"},
		AllowedOptions: []string{"uid", "region"},
	}
	ran := 0
	rapid.Check(t, func(t *rapid.T) {
		given := rapid.SliceOfN(sources(), 1, 6).Draw(t, "sources")
		for _, profile := range []client.Profile{rclone, s3fs, ossfs, custom} {
			plan := client.Compile(profile, client.Defaults{}, given)
			require.Equal(t, plan, client.Compile(profile, client.Defaults{}, given))
			var taken []string
			for _, mount := range plan.Mounts {
				assert.NotContains(t, mount.Refusal, secretMark)
				if mount.Refusal != "" {
					continue
				}
				ran++
				assert.Equal(t, path.Clean("/"+mount.Path), mount.Path)
				for _, other := range taken {
					assert.False(t, client.Overlap(other, mount.Path))
				}
				taken = append(taken, mount.Path)
				checkProcess(t, mount.Process)
			}
		}
	})
	assert.Greater(t, ran, 50, "too few inputs were accepted to show anything")
}

func checkProcess(t *rapid.T, process client.Process) {
	args := dirs.Expand(process.Args)
	for i, arg := range args {
		assert.NotContains(t, arg, secretMark)
		assert.NotRegexp(t, "[\x00\n]", arg)
		if strings.HasPrefix(arg, "-") {
			assert.Contains(t, []string{"-o", "-f", "--devname=rclone"}, arg)
		}
		if arg == "-o" {
			assert.Regexp(t,
				`^(url|endpoint|region|tmpdir|allow_other|umask|sigv4|use_path_request_style|uid)(=[^,\\]*)?$`,
				args[i+1])
		}
	}
	assert.NotContains(t, process.Redactor(nil).Redact(strings.Join(process.Environ(nil), "\n")), secretMark)

	stored, err := json.Marshal(process)
	require.NoError(t, err)
	var loaded client.Process
	require.NoError(t, json.Unmarshal(stored, &loaded))
	loaded.Secrets = process.Secrets // a binary one is only ever in a file
	assert.Equal(t, process, loaded)
}
