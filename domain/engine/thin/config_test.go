package thin_test

import (
	"encoding/json"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/engine/thin"
	"github.com/sluice/sluice/domain/fuseconfig"
)

func keyID(secret, key string) []dataset.SecretOption {
	return []dataset.SecretOption{{Name: "key-id", Secret: secret, Key: key}}
}

func config(t *testing.T, e thin.Engine, in engine.Inputs) fuseconfig.Config {
	t.Helper()
	c, problem := fuse(e, in).Config(in)
	require.Nil(t, problem)
	return c
}

func firstOptions(t *testing.T, c fuseconfig.Config) options {
	t.Helper()
	var file struct{ Mounts []struct{ Options options } }
	require.NoError(t, json.Unmarshal(c.Files["config.json"], &file))
	return file.Mounts[0].Options
}

func TestConfigFileIsFluids(t *testing.T) {
	e, in := selfMounting(), inputs(
		dataset.Mount{
			Name: "photos", Path: "/raw", Source: "s3://photos/2025",
			Options: options{"endpoint": "store.example.test"}, SecretOptions: keyID("photo-creds", "id"),
		},
		dataset.Mount{Name: "bare", Source: "host:/export", ReadOnly: true, Shared: true},
	)
	e.Profile.Fuse.Options = options{"of": "profile"}
	e.Fuse.Options = options{"threads": "8"}
	in.Mounted = []string{"photo-creds"}
	assert.JSONEq(t, `{"mounts":[
		{"mountPoint":"s3://photos/2025","name":"photos","path":"/raw",
		"options":{"endpoint":"store.example.test","key-id":"/etc/fluid/secrets/photo-creds/id"}},
		{"mountPoint":"host:/export","name":"bare","readOnly":true,"shared":true}],
		"targetPath":"/runtime-mnt/thin/lab/photos/thin-fuse","runtimeOptions":{"threads":"8"},
		"accessModes":["ReadOnlyMany"]}`,
		string(config(t, e, in).Files["config.json"]))
}

func TestNoMountsIsAnEmptyList(t *testing.T) {
	assert.JSONEq(t,
		`{"mounts":[],"targetPath":"/runtime-mnt/thin/lab/photos/thin-fuse","accessModes":["ReadOnlyMany"]}`,
		string(config(t, selfMounting(), inputs()).Files["config.json"]))
}

func TestConfigFileIsOneLineAndVerbatim(t *testing.T) {
	const odd = "a\nb \"$(c)\", -d"
	c := config(t, selfMounting(), inputs(dataset.Mount{Source: "http://h/?a=1&b=<2>", Options: options{"odd": odd}}))
	assert.NotContains(t, string(c.Files["config.json"]), "\n")
	assert.Contains(t, string(c.Files["config.json"]), "?a=1&b=<2>")
	assert.Equal(t, options{"odd": odd}, firstOptions(t, c))
}

func TestOptionPrecedence(t *testing.T) {
	e := selfMounting()
	in := inputs(dataset.Mount{
		Options: options{"b": "own", "c": "own", "key-id": "own"}, SecretOptions: keyID("photo-creds", "id"),
	})
	in.Spec.SharedOptions, in.Mounted = options{"a": "shared", "b": "shared"}, []string{"photo-creds"}
	in.Spec.SharedSecretOptions = append(keyID("photo-creds", "pem"),
		dataset.SecretOption{Name: "c", Secret: "photo-creds", Key: "pem"})
	assert.Equal(t, options{
		"a": "shared", "b": "own", "c": "/etc/fluid/secrets/photo-creds/pem",
		"key-id": "/etc/fluid/secrets/photo-creds/id",
	},
		firstOptions(t, config(t, e, in)))
}

func TestNewlyNamedSecretTravelsWithTheConfig(t *testing.T) {
	for _, secret := range []string{"short", strings.Repeat("s", 253)} {
		in := inputs(dataset.Mount{Name: "a", SecretOptions: keyID(secret, "id")})
		in.Secrets[fuseconfig.SecretRef{Name: secret, Namespace: "lab"}] = fuseconfig.Secret{
			Data: map[string][]byte{"id": []byte("hunter2"), "unused": []byte("x")},
		}
		c := config(t, selfMounting(), in)
		dir, file := path.Split(firstOptions(t, c)["key-id"])
		assert.Equal(t, "/etc/fluid/config/", dir)
		assert.LessOrEqual(t, len(file), 253)
		assert.Equal(t, "hunter2", string(c.Files[file]))
		assert.Len(t, c.Files, 3, "config.json, the revision and the one key")
	}
}

func TestInlineValueLosesOnlyAStrayNewline(t *testing.T) {
	e := selfMounting()
	e.InlineSecrets = true
	for key, want := range map[string]string{"id": "hunter2", "pem": "begin\nend\n"} {
		assert.Equal(t, options{"key-id": want},
			firstOptions(t, config(t, e, inputs(dataset.Mount{SecretOptions: keyID("photo-creds", key)}))))
	}
}

func TestMissingSecretHoldsBackASelfMountingImagesWholeConfig(t *testing.T) {
	shared := inputs()
	shared.Spec.SharedSecretOptions = keyID("later", "id")
	for _, in := range []engine.Inputs{
		shared, inputs(dataset.Mount{Name: "a", SecretOptions: keyID("later", "id")}),
		inputs(dataset.Mount{SecretOptions: keyID("later", "")}),
	} {
		_, problem := fuse(selfMounting(), in).Config(in)
		assert.ErrorContains(t, problem, "needs Secret lab/later")
	}
}

func TestMissingSecretRefusesOnlyItsOwnMountOfAnAgent(t *testing.T) {
	keys := func(secret string) []dataset.SecretOption {
		return []dataset.SecretOption{
			{Name: "access-key", Secret: secret, Key: "id"}, {Name: "secret-key", Secret: secret, Key: "id"},
		}
	}
	in := inputs(dataset.Mount{Name: "bad", Source: "s3://b", SecretOptions: keys("later")}, dataset.Mount{
		Name: "good", Source: "s3://g", SecretOptions: keys("photo-creds"),
	})
	in.Spec.SharedOptions = options{"endpoint": "http://store.example.test"}
	c := config(t, agentRun(), in)
	require.Len(t, c.Refused, 1)
	assert.ErrorContains(t, c.Refused[0], `mount "bad" needs Secret lab/later`)
	assert.Equal(t, "/bad", c.Refused[0].Mount)
	assert.Equal(t, map[string]fuseconfig.SecretUse{"photo-creds": {UID: "u1", Version: "7", Paths: []string{"/good"}}},
		c.Secrets)

	var plan client.Plan
	require.NoError(t, json.Unmarshal(c.Files["plan.json"], &plan))
	assert.Empty(t, plan.Mounts[1].Refusal)
	assert.True(t, plan.Mounts[1].ReadOnly, "a Dataset is read-only by default")
}
