package client_test

import (
	"path"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
)

func FuzzPresetOptions(f *testing.F) {
	for _, seed := range [][2]string{
		{"Dir_Cache-Time", "1m"}, {"uid", "0,allow_other"}, {"endpoint", "HTTP://a:1/"}, {"region", "a b"},
		{"ro", "no"}, {"--rc", ""},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, name, value string) {
		for _, profile := range []client.Profile{rclone, s3fs, ossfs} {
			source := client.Source{
				ReadOnly: true, Options: dataset.Overlay(options{"endpoint": "store.test"}, options{name: value}),
			}
			if m := compileOne(profile, client.Defaults{}, source); m.Refusal == "" {
				assert.True(t, m.ReadOnly)
				assert.False(t, strings.ContainsFunc(commandLine(t, m), unicode.IsControl))
			}
			const secret = "marked-secret"
			source.SecretOptions = options{name: value + secret}
			if m := compileOne(profile, client.Defaults{}, source); !strings.Contains(strings.ToLower(name+value),
				secret) {
				assert.NotContains(t, m.Refusal+strings.Join(m.Process.Args, " "), secret)
			}
		}
	})
}

func FuzzBucketAndPath(f *testing.F) {
	for _, seed := range [][2]string{
		{"s3://a/b//c/", "x/y"}, {"OSS://a", "/"}, {"s3://a/../b", "."}, {"-a", ""}, {"a,b", ".."},
		{"s3://a:b@c", "\n"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, mountPoint, at string) {
		plain := compileOne(rclone, client.Defaults{}, client.Source{}).Process.Args
		m := compileOne(rclone, client.Defaults{}, client.Source{MountPoint: mountPoint, Path: at})
		if m.Refusal != "" {
			require.Zero(t, m.Process)
			return
		}
		assert.Equal(t, path.Join("/", m.Path), m.Path)
		require.Len(t, m.Process.Args, len(plain))
		for i, arg := range m.Process.Args {
			assert.True(t, arg == plain[i] || !strings.HasPrefix(arg, "-") && !dataset.HasDotDot(arg),
				"a mountPoint gave the argument %q", arg)
		}
	})
}

func FuzzTemplate(f *testing.F) {
	for _, seed := range [][2]string{
		{"{source}", "a@b:/c"}, {"{option:x}", "-oProxyCommand=a"}, {"{option:x}", "{target}"},
		{`{"a":{file:x}}`, "a,b"}, {"{nonsense}", "a"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, word, value string) {
		profile := client.Profile{Command: []string{"client", "{target}", word, "{option:x}", "{source}"}}
		m := compileOne(profile, client.Defaults{},
			client.Source{MountPoint: "sftp://" + value, Options: options{"x": value}})
		if m.Refusal != "" {
			return
		}
		require.NoError(t, profile.Validate())
		require.Len(t, m.Process.Args, 5, "a value adds no argument")
		assert.Equal(t, strings.TrimSpace(value), m.Process.Args[3], "a value is not a template")
		for _, arg := range m.Process.Args[3:] {
			assert.NotRegexp(t, `^-|[,\\\x00]`, arg)
		}
	})
}
