package sidecar_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

type keys = map[string]string

const serverless, serverful, platform = "serverless.fluid.io/inject", "fuse.serverful.fluid.io/inject",
	"serverless.fluid.io/platform"

func assertRefused(t *testing.T, refusal *fault.Fault, says string) {
	t.Helper()
	require.NotNil(t, refusal)
	assert.Equal(t, fault.KindInvalid, refusal.Kind)
	assert.EqualValues(t, "Unservable", refusal.Reason)
	assert.Contains(t, refusal.Error(), says)
}

func TestTreatment(t *testing.T) {
	const optOut, done = "fluid.io/enable-injection", "done.sidecar.fluid.io/inject"
	for name, tc := range map[string]struct {
		labels keys
		want   sidecar.Mutation
	}{
		"a pod with no label is left":       {nil, sidecar.None},
		"the serverless label asks":         {keys{serverless: "true"}, sidecar.Inject},
		"case does not matter":              {keys{serverless: "True"}, sidecar.Inject},
		"only true asks":                    {keys{serverless: "yes"}, sidecar.None},
		"the deprecated alias does not ask": {keys{"fuse.sidecar.fluid.io/inject": "true"}, sidecar.None},
		"the serverful label gets hints":    {keys{serverful: "true"}, sidecar.ThroughCSI},
		"serverless wins over serverful":    {keys{serverless: "true", serverful: "true"}, sidecar.Inject},
		"opting out wins over serverless":   {keys{serverless: "true", optOut: "false"}, sidecar.None},
		"opting out wins over serverful":    {keys{serverful: "true", optOut: "false"}, sidecar.None},
		"a pod is injected only once":       {keys{serverless: "true", done: "true"}, sidecar.Injected},
		"an injected pod gets no hints either": {
			keys{serverless: "true", serverful: "true", done: "true"}, sidecar.Injected,
		},
	} {
		t.Run(name, func(t *testing.T) {
			choice, refusal := sidecar.Choose(tc.labels, nil)
			require.Nil(t, refusal)
			assert.Equal(t, sidecar.Choice{Mutation: tc.want}, choice)
		})
	}
}

func TestOptions(t *testing.T) {
	const unprivileged, postStart = "unprivileged.sidecar.fluid.io/inject", "fuse.sidecar.poststart.fluid.io/inject"
	for name, tc := range map[string]struct {
		label, value, platform string
		want                   sidecar.Choice
	}{
		"a label drops the privileges":            {unprivileged, "true", "", sidecar.Choice{Unprivileged: true}},
		"so does the platform, however it is set": {"", "", " Unprivileged ", sidecar.Choice{Unprivileged: true}},
		"the default platform changes nothing":    {"", "", "default", sidecar.Choice{}},
		"the default platform gives no privileges": {
			unprivileged, "true", "default", sidecar.Choice{Unprivileged: true},
		},
		"a label keeps the cache": {
			"cachedir.sidecar.fluid.io/inject", "true", "", sidecar.Choice{KeepCache: true},
		},
		"no postStart hook means no wait":    {postStart, "false", "", sidecar.Choice{SkipWait: true}},
		"asking for the hook keeps the wait": {postStart, "true", "", sidecar.Choice{}},
	} {
		t.Run(name, func(t *testing.T) {
			choice, refusal := sidecar.Choose(keys{serverless: "true", tc.label: tc.value}, keys{platform: tc.platform})
			require.Nil(t, refusal)
			tc.want.Mutation = sidecar.Inject
			assert.Equal(t, tc.want, choice)
		})
	}
}

func TestUnknownPlatformIsRefusedOnlyForASidecar(t *testing.T) {
	_, refusal := sidecar.Choose(keys{serverless: "true"}, keys{platform: "eci"})
	assertRefused(t, refusal, `"eci": use default or unprivileged`)
	_, refusal = sidecar.Choose(keys{serverful: "true"}, keys{platform: "eci"})
	assert.Nil(t, refusal)
}

func TestCacheVolumesAreDroppedUnlessAskedFor(t *testing.T) {
	for volume, kept := range map[string]bool{
		"cache-dir": false, "cache-dir-1": false, "mem": false, "ssd-0": false, "hdd": false, "datavolume-1": false,
		"volume-localtime": false,
		"thin-conf":        true, "my-cache-dir": true, "members": true, "ssd-keys": true, "cache-directory": true,
	} {
		assert.Equal(t, kept, sidecar.Choice{}.KeepsVolume(volume, true), volume)
		assert.True(t, sidecar.Choice{}.KeepsVolume(volume, false), "a ConfigMap or a Secret is never a cache")
		assert.True(t, sidecar.Choice{KeepCache: true}.KeepsVolume(volume, true), volume)
	}
}
