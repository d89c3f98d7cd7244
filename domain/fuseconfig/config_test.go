package fuseconfig_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/fuseconfig"
)

func TestRevisionCoversFilesPlanAndSecrets(t *testing.T) {
	revised := func(file, mount, uid string) fuseconfig.Config {
		c := fuseconfig.Config{
			Files:   map[string][]byte{"config.json": []byte(file)},
			Secrets: map[string]fuseconfig.SecretUse{"creds": {UID: uid}},
		}
		require.Nil(t, c.SetRevision(&client.Plan{Mounts: []client.Mount{{Name: mount}}}))
		return c
	}
	base := revised("{}", "a", "u1")
	assert.Equal(t, base.Revision, string(base.Files["revision"]))
	assert.Contains(t, string(base.Files["plan.json"]), `"revision":"`+base.Revision+`"`)
	assert.Equal(t, base, revised("{}", "a", "u1"))
	for _, other := range []fuseconfig.Config{
		revised("[]", "a", "u1"), revised("{}", "b", "u1"), revised("{}", "a", "u2"),
	} {
		assert.NotEqual(t, base.Revision, other.Revision)
	}
}

func TestConfigMustFitIntoASecret(t *testing.T) {
	c := fuseconfig.Config{Files: map[string][]byte{"config.json": make([]byte, 1<<20)}}
	assert.ErrorContains(t, c.SetRevision(nil), "the limit is 1024 KiB")
}
