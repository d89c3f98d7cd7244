package fuseconfig_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
)

func TestSecretValue(t *testing.T) {
	secrets := fuseconfig.Secrets{
		{Name: "creds", Namespace: "lab"}:   {Data: map[string][]byte{"key": []byte("hunter2"), "id": nil}},
		{Name: "empty", Namespace: "lab"}:   {},
		{Name: "theirs", Namespace: "prod"}: {Data: map[string][]byte{"key": nil}},
	}
	value, problem := secrets.Value("mount a", "lab", dataset.SecretOption{Secret: "creds", Key: "key"})
	assert.Nil(t, problem)
	assert.Equal(t, "hunter2", string(value))

	for name, tc := range map[string]struct {
		secret, key, says string
		kind              fault.Kind
	}{
		"a missing key lists the others": {
			"creds", "token", `key "token" in Secret lab/creds, which has id, key`, fault.KindWaiting,
		},
		"an empty Secret says so":            {"empty", "key", "which has no keys", fault.KindWaiting},
		"another namespace is not looked in": {"theirs", "key", "mount a needs Secret lab/theirs", fault.KindWaiting},
		"a blank reference must change":      {"", "key", "names no Secret", fault.KindInvalid},
	} {
		t.Run(name, func(t *testing.T) {
			_, problem := secrets.Value("mount a", "lab", dataset.SecretOption{Secret: tc.secret, Key: tc.key})
			require.NotNil(t, problem)
			assert.Equal(t, tc.kind, problem.Kind)
			assert.Contains(t, problem.Message, tc.says)
			assert.NotContains(t, problem.Message, "hunter2")
		})
	}
}
