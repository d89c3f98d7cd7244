package dataset_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

type mounts = []dataset.Mount

func TestValidateRefuses(t *testing.T) {
	for name, tc := range map[string]struct {
		mounts mounts
		says   string
	}{
		"a path that climbs": {mounts{{Name: "a", Path: "/x/../.."}}, `mount "a" climbs out`},
		"a name that climbs": {mounts{{Name: ".."}}, "climbs out"},
		"a repeated name": {
			mounts{{Name: "a", Path: "/x"}, {Name: "a", Path: "/y"}}, `two mounts are named "a"`,
		},
		"two spellings of a path":     {mounts{{Name: "a", Path: "/x/"}, {Name: "b", Path: "./x"}}, `both at "/x"`},
		"a path that is another name": {mounts{{Name: "a"}, {Path: "/a"}}, `both at "/a"`},
		"a reference that climbs":     {mounts{{Name: "a", Source: "dataset://lab/b/../hunter2"}}, "with no '..'"},
		"a second claim": {
			mounts{{Name: "a", Source: "pvc://x"}, {Name: "b", Source: "pvc://hunter2"}}, "second pvc://",
		},
		"a sub path of a claim": {mounts{{Name: "a", Source: "pvc://x/hunter2"}}, "no sub path"},
		"a claim with no name":  {mounts{{Name: "a", Source: "pvc://"}}, "must be pvc://<claim>"},
	} {
		t.Run(name, func(t *testing.T) {
			spec := dataset.Spec{Mounts: tc.mounts}
			_, badClaim := spec.SourceClaim()
			invalid := fault.First(spec.Validate(), badClaim)
			require.NotNil(t, invalid)
			assert.Contains(t, invalid.Message, tc.says)
			assert.NotContains(t, invalid.Message, "hunter2", "a mountPoint can hold a password")
		})
	}
}

func TestValidateAccepts(t *testing.T) {
	for name, list := range map[string]mounts{
		"no mounts":                  nil,
		"several unnamed mounts":     {{Path: "/a"}, {Path: "/b"}},
		"dots within a name":         {{Name: "a..b"}},
		"a mountPoint that's no URI": {{Name: "a", Source: "10.0.0.1:/export"}},
		"a claim with a final slash": {{Name: "a", Source: "pvc://nfs.v4/"}},
	} {
		t.Run(name, func(t *testing.T) { assert.Nil(t, dataset.Spec{Mounts: list}.Validate()) })
	}
}

func TestReadOnlyManyIsTheDefaultAndWinsAnywhereInTheList(t *testing.T) {
	assert.Equal(t, []string{"ReadOnlyMany"}, dataset.Spec{}.Modes())
	assert.True(t, dataset.Spec{AccessModes: []string{"ReadWriteMany", "ReadOnlyMany"}}.ReadOnly())
	assert.False(t, dataset.Spec{AccessModes: []string{"ReadWriteMany"}}.ReadOnly())
}

func TestMountOptionsWinOverSharedOnes(t *testing.T) {
	spec := dataset.Spec{SharedOptions: map[string]string{"a": "shared", "b": "shared"}}
	assert.Equal(t, map[string]string{"a": "own", "b": "shared"},
		spec.Options(dataset.Mount{Options: map[string]string{"a": "own"}}))
	assert.Equal(t, "shared", spec.SharedOptions["a"])
}

func TestSecretsInUse(t *testing.T) {
	shared := []dataset.SecretOption{{Name: "key", Secret: "shared"}}
	own := dataset.Mount{SecretOptions: []dataset.SecretOption{{Name: "key", Secret: "own"}, {Name: "blank"}}}
	for name, tc := range map[string]struct {
		mounts mounts
		want   []string
	}{
		"shared ones are ready before any mount": {nil, []string{"shared"}},
		"an overridden one is not needed":        {mounts{own}, []string{"own"}},
		"each is listed once, sorted":            {mounts{{}, own, {}}, []string{"own", "shared"}},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, tc.want,
				dataset.SecretNames(dataset.Spec{Mounts: tc.mounts, SharedSecretOptions: shared}.UsedSecretOptions()))
		})
	}
}
