package client_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/fault"
)

type options = map[string]string

var (
	rclone, s3fs, ossfs = client.Profile{Preset: "rclone"}, client.Profile{Preset: " S3FS "},
		client.Profile{Preset: "ossfs"}
	dirs  = client.Dirs{Target: "/t", Files: "/f", Scratch: "/s"}
	sshfs = client.Profile{
		Command:        []string{"sshfs", "{source}", "{target}", "-o", "IdentityFile={file:key},port={option:port}"},
		Env:            map[string]string{"WHO": "{option:who} at {mountPoint}"},
		ReadOnlyArgs:   []string{"-o", "ro"},
		AllowedOptions: []string{"ServerAliveInterval", "reconnect"},
	}
)

func compileOne(profile client.Profile, defaults client.Defaults, source client.Source) client.Mount {
	source.Name = "data"
	if source.MountPoint == "" {
		source.MountPoint = "s3://bucket"
	}
	return client.Compile(profile, defaults, []client.Source{source}).Mounts[0]
}

func commandLine(t *testing.T, mount client.Mount) string {
	t.Helper()
	require.Empty(t, mount.Refusal)
	return strings.Join(dirs.Expand(mount.Process.Args), " ")
}

func TestPaths(t *testing.T) {
	type place struct{ name, path string }
	const refused = "!"
	for name, tc := range map[string]struct {
		places []place
		want   []string
	}{
		"the name is the default":         {[]place{{"a", ""}}, []string{"/a"}},
		"a path is cleaned":               {[]place{{"a", "x//y/./"}}, []string{"/x/y"}},
		"a lone slash is the root":        {[]place{{"a", "/"}}, []string{"/"}},
		"a slash in company is the name":  {[]place{{"a", "/"}, {"b", "/"}}, []string{"/a", "/b"}},
		"shell syntax is only a name":     {[]place{{"-a,'$(b)'", ""}}, []string{"/-a,'$(b)'"}},
		"a shared prefix is no overlap":   {[]place{{"a", ""}, {"ab", ""}}, []string{"/a", "/ab"}},
		"the later duplicate is refused":  {[]place{{"a", ""}, {"b", "/a"}}, []string{"/a", "!/a"}},
		"the later inner path is refused": {[]place{{"a", ""}, {"b", "/a/b"}}, []string{"/a", "!/a/b"}},
		"the later outer path is refused": {[]place{{"b", "/a/b"}, {"a", ""}}, []string{"/a/b", "!/a"}},
		"dots cannot leave the dataset":   {[]place{{"a", "/../x"}, {"..", ""}}, []string{refused, refused}},
		"a name is one directory":         {[]place{{"a/b", ""}, {"", ""}}, []string{refused, refused}},
		"only plain spaces":               {[]place{{"a\u3000b", ""}, {"b", "/b c"}}, []string{refused, "/b c"}},
		"no control characters":           {[]place{{"a\n", ""}, {"b", "/\x00"}}, []string{refused, refused}},
		"nothing that mkdir would refuse": {[]place{{strings.Repeat("a", 256), ""}}, []string{refused}},
	} {
		t.Run(name, func(t *testing.T) {
			var sources []client.Source
			for _, p := range tc.places {
				sources = append(sources, client.Source{Name: p.name, Path: p.path, MountPoint: "s3://b"})
			}
			var got []string
			for _, mount := range client.Compile(rclone, client.Defaults{}, sources).Mounts {
				if mount.Refusal != "" {
					mount.Path = refused + mount.Path
				}
				got = append(got, mount.Path)
			}
			assert.Equal(t, tc.want, got)
		})
	}
}

func TestACallersRefusalKeepsThePathAndDropsTheSecrets(t *testing.T) {
	mount := compileOne(rclone, client.Defaults{}, client.Source{
		Refusal: fault.Waiting("SecretMissing", "no Secret"), SecretOptions: options{"secret-key": "s"},
	})
	assert.Equal(t, client.Mount{Name: "data", Path: "/data", Refusal: "no Secret", Problem: mount.Problem}, mount)
	assert.Equal(t, &fault.Fault{
		Kind: fault.KindWaiting, Reason: "SecretMissing", Message: "no Secret", Mount: "/data",
	}, mount.Problem)
}

func TestOptionPrecedence(t *testing.T) {
	mount := compileOne(rclone,
		client.Defaults{
			Profile: options{"uid": "1", "gid": "1", "transfers": "1", "checkers": "1", "cache-dir": "/cache"},
			Runtime: options{"GID": "2", "transfers": "2", "checkers": "2"},
		},
		client.Source{Options: options{"transfers": "3", "checkers": "3"}, SecretOptions: options{"checkers": "4"}})
	assert.Subset(t, mount.Process.Env, options{
		"RCLONE_UID": "1", "RCLONE_GID": "2", "RCLONE_TRANSFERS": "3", "RCLONE_CHECKERS": "4",
		"RCLONE_CACHE_DIR": "/cache",
	})
}

func TestAnOptionCanOnlyAddReadOnly(t *testing.T) {
	assert.True(t, compileOne(s3fs, client.Defaults{}, client.Source{Options: options{"ro": ""}}).ReadOnly)
	assert.True(t, compileOne(rclone, client.Defaults{},
		client.Source{ReadOnly: true, Options: options{"read-only": "false"}}).ReadOnly)
	assert.False(t, compileOne(rclone, client.Defaults{},
		client.Source{Options: options{"read-only": "False"}}).ReadOnly)
}

func TestAVersionChangesWithItsKeysButNotItsName(t *testing.T) {
	with := func(name, secret string) client.Mount {
		source := client.Source{
			Name: name, Path: "/p", MountPoint: "s3://b",
			SecretOptions: options{"access-key": "id", "secret-key": secret},
		}
		return client.Compile(s3fs, client.Defaults{}, []client.Source{source}).Mounts[0]
	}
	assert.True(t, with("a", "one").SameVersion(with("b", "one\n")))
	assert.False(t, with("a", "one").SameVersion(with("a", "two")))
}

// An agent keeps its version while the controller is upgraded, so these names must never change.
func TestThePlansFormat(t *testing.T) {
	const stored = `{"revision":"r","mounts":[{"name":"a","path":"/a","refusal":"no"},{"name":"b","path":"/b",
	"readOnly":true,
		"process":{"args":["c","\u0000target","\u0000files/k","\u0000scratch"],"env":{"A":"1"},"unset":["B"],
		"files":{"k":"/w=="},"confirmEmpty":["d"],"spools":true,"secrets":["s"]}}]}`
	var plan client.Plan
	require.NoError(t, json.Unmarshal([]byte(stored), &plan))
	again, err := json.Marshal(plan)
	require.NoError(t, err)
	assert.JSONEq(t, stored, string(again))
	assert.Equal(t, "c /t /f/k /s", commandLine(t, plan.Mounts[1]))
	assert.Equal(t, []string{"C=3", "A=1"}, plan.Mounts[1].Process.Environ([]string{"A=0", "B=2", "C=3"}))
}

func TestValidate(t *testing.T) {
	command := []string{"c", "{target}"}
	for want, profile := range map[string]client.Profile{
		"set preset":          {},
		"ossfs, rclone, s3fs": {Preset: "goofys"},
		"preset excludes":     {Preset: "s3fs", Command: command},
		"add {target}":        {Command: []string{"c"}, ReadOnlyArgs: []string{"{target}"}},
		"name of a program":   {Command: []string{"{option:program}", "{target}"}},
		"{sorce} is unknown":  {Command: []string{"c", "{target}", "{sorce}"}},
		"{file:../x}":         {Command: command, Env: options{"A": "{file:../x}"}},
		"{option} is unknown": {Command: command, ReadOnlyArgs: []string{"{option}"}},
		"variable's name":     {Command: command, Env: options{"A=B": ""}},
		"NUL":                 {Command: []string{"c", "{target}", "\x00files"}},
		"optionStyle":         {Command: command, OptionStyle: "dashes"},
		"allowedOptions":      {Command: command, AllowedOptions: []string{"--x"}},
	} {
		t.Run(want, func(t *testing.T) {
			err := profile.Validate()
			require.ErrorContains(t, err, want)
			assert.Equal(t, fault.KindInvalid, fault.From(err).Kind)
			assert.Contains(t, compileOne(profile, client.Defaults{}, client.Source{}).Refusal, want)
		})
	}
	for _, profile := range []client.Profile{
		rclone, s3fs, ossfs, sshfs, {Command: []string{"c", `{"at":"{target}"}`}},
	} {
		assert.NoError(t, profile.Validate())
	}
}

func TestARefusalKeepsItsRemedyApart(t *testing.T) {
	mount := compileOne(rclone, client.Defaults{}, client.Source{MountPoint: "s3://a/../b"})
	assert.Equal(t, `mount "data": mountPoint has "." or ".." in its prefix`, mount.Problem.Message)
	assert.Equal(t, "write the prefix in full", mount.Problem.Remedy)
	assert.Equal(t, `mountPoint has "." or ".." in its prefix: write the prefix in full`, mount.Refusal)
}
