package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/engine"
)

func TestAContainerKeepsOnlyWhatItsManifestMayRelyOn(t *testing.T) {
	stock := engine.Container{Relayed: true, ChartImage: true}
	tier, emptyDir := stock, stock
	tier.CacheDirs = engine.CacheDirs([]string{"/ssd"})
	emptyDir.CacheDirs, emptyDir.CacheInEmptyDir = tier.CacheDirs, true
	hostPath := func(p string) engine.Additions { return engine.Additions{Volumes: true, HostPaths: []string{p}} }
	for name, tc := range map[string]struct {
		container        engine.Container
		added            engine.Additions
		open, restricted engine.Privilege
	}{
		"the chart's image":     {stock, engine.Additions{}, engine.NonRoot, engine.NonRoot},
		"a tier in an emptyDir": {emptyDir, engine.Additions{}, engine.NonRoot, engine.NonRoot},
		"a root-owned cache":    {tier, engine.Additions{}, engine.Root, engine.NonRoot},
		"another image":         {engine.Container{Relayed: true}, engine.Additions{}, engine.Root, engine.NonRoot},
		"shared memory":         {stock, hostPath("/dev/shm/a"), engine.Root, engine.NonRoot},
		"a device":              {stock, hostPath("/dev"), engine.Privileged, engine.NonRoot},
		"a hook":                {stock, engine.Additions{Hooks: true}, engine.Privileged, engine.NonRoot},
		"a mount that leaves":   {stock, engine.Additions{Propagates: true}, engine.Privileged, engine.Privileged},
		"no relay":              {engine.Container{}, engine.Additions{}, engine.Privileged, engine.Privileged},
	} {
		assert.Equal(t, tc.open, tc.container.Privilege(engine.Namespace{}, tc.added, false), name)
		assert.Equal(t, engine.Privileged, tc.container.Privilege(engine.Namespace{}, tc.added, true), name)
		assert.Equal(t, tc.restricted, tc.container.Privilege(engine.Namespace{Restricted: true}, tc.added, true), name)
	}
}

func TestATrialPodSaysMoreThanALabel(t *testing.T) {
	const quota = "exceeded quota: pods"
	for _, tc := range []struct {
		refusal, label string
		want           bool
	}{
		{"", "", false}, {"", "restricted", false},
		{`pods "t" is forbidden: violates PodSecurity "baseline:latest"`, "", true},
		{`admission webhook "w" denied the request: It violates PodSecurity "baseline:latest"`, "", false},
		{"unable to validate against any security context constraint", "privileged", true},
		{quota, "", false}, {quota, "baseline", true},
	} {
		assert.Equal(t, tc.want, engine.IsRestricted(tc.refusal, tc.label), "%+v", tc)
	}
}

func TestFirstUID(t *testing.T) {
	for text, want := range map[string]*int64{
		"1000650000/10000": new(int64(1000650000)), "5000-5999": new(int64(5000)), "": nil, "0/10": nil, "x": nil,
	} {
		assert.Equal(t, want, engine.FirstUID(text), text)
		assert.Equal(t, want, engine.FirstUID(" "+text+"\n"), text)
	}
}
