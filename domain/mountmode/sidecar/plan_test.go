package sidecar_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

type sources = map[string]sidecar.Source

func whole(name string) sidecar.Source {
	source := sidecar.Source{SubPath: "/"}
	source.Dir.Dataset = dataset.Key{Namespace: "lab", Name: name}
	return source
}

// reader is a pod with one volume, of a writable dataset.
type reader struct {
	choice sidecar.Choice
	volume sidecar.Volume
	source sidecar.Source
}

func plan(change func(*reader), mounts ...sidecar.Mount) ([]sidecar.Sidecar, *fault.Fault) {
	r := reader{volume: sidecar.Volume{Name: "data", Claim: "photos", Mounts: mounts}, source: whole("photos")}
	change(&r)
	return sidecar.Plan(r.choice, "id", sidecar.Nodes{}, []sidecar.Volume{r.volume}, sources{"photos": r.source})
}

func plain(*reader) {}

func unprivileged(r *reader) { r.choice.Unprivileged = true }

func TestEachDatasetGetsOneSidecarInTheOrderOfNames(t *testing.T) {
	part := whole("zoo")
	part.SubPath = "/cats"
	got, refusal := sidecar.Plan(sidecar.Choice{}, "id", sidecar.Nodes{}, []sidecar.Volume{
		{Name: "all", Claim: "zoo"}, {Name: "other", Claim: "disk"}, {Name: "part", Claim: "a-part"},
		{Name: "art", Claim: "art"}, {Name: "again", Claim: "zoo"},
	}, sources{"zoo": whole("zoo"), "a-part": part, "art": whole("art")})
	require.Nil(t, refusal)
	require.Len(t, got, 2)
	assert.Equal(t, sidecar.Sidecar{
		Source: whole("art"), Name: "fluid-fuse-0", ID: "id-0", Wait: true, Views: []sidecar.View{{SubPath: "/"}},
		Volumes: []sidecar.Rewrite{{Volume: "art"}},
	}, got[0])
	assert.Equal(t, sidecar.Sidecar{
		Source: whole("zoo"), Name: "fluid-fuse-1", ID: "id-1", Wait: true,
		Views:   []sidecar.View{{SubPath: "/"}, {SubPath: "/cats"}},
		Volumes: []sidecar.Rewrite{{Volume: "all"}, {Volume: "part", View: 1}, {Volume: "again"}},
	}, got[1])
}

func TestViews(t *testing.T) {
	type mounts = []sidecar.Mount
	for name, tc := range map[string]struct {
		change func(*reader)
		mounts mounts
		views  string
		uses   []int
	}{
		"plain mounts share the volume's view": {plain, mounts{{}, {}}, "[rw:/]", []int{0, 0}},
		"a subPath gets a view of its own":     {plain, mounts{{SubPath: "a"}, {}}, "[rw:/ rw:/a]", []int{1, 0}},
		"spellings of one subPath share a view": {
			plain, mounts{{SubPath: "a/b"}, {SubPath: "./a//b/"}}, "[rw:/ rw:/a/b]", []int{1, 1},
		},
		"dots within a name do not climb":       {plain, mounts{{SubPath: "a..b"}}, "[rw:/ rw:/a..b]", []int{1}},
		"a reader never shares a writer's view": {plain, mounts{{ReadOnly: true}, {}}, "[rw:/ ro:/]", []int{1, 0}},
		"a read-only volume covers its mounts": {
			func(r *reader) { r.volume.ReadOnly = true }, mounts{{SubPath: "a"}}, "[ro:/ ro:/a]", []int{1},
		},
		"a read-only claim covers its mounts": {
			func(r *reader) { r.source.ReadOnly = true }, mounts{{SubPath: "a"}}, "[ro:/ ro:/a]", []int{1},
		},
		"a subPath lies within the claim's part": {
			func(r *reader) { r.source.SubPath = "/x" }, mounts{{SubPath: "a"}}, "[rw:/x rw:/x/a]", []int{1},
		},
		"without privileges kubelet does it all": {
			unprivileged, mounts{{SubPath: "a", ReadOnly: true}}, "[rw:/]", []int{0},
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, refusal := plan(tc.change, tc.mounts...)
			require.Nil(t, refusal)
			assert.Equal(t, tc.views, fmt.Sprint(got[0].Views))
			assert.Equal(t, []sidecar.Rewrite{{Volume: "data", Mounts: tc.uses}}, got[0].Volumes)
		})
	}
}

func TestEitherSideCanSkipTheWait(t *testing.T) {
	for name, change := range map[string]func(*reader){
		"the pod":     func(r *reader) { r.choice.SkipWait = true },
		"the runtime": func(r *reader) { r.source.SkipCheck = true },
	} {
		got, refusal := plan(change)
		require.Nil(t, refusal, name)
		assert.False(t, got[0].Wait, name)
	}
}

func TestPlanRefuses(t *testing.T) {
	for name, tc := range map[string]struct {
		change        func(*reader)
		subPath, says string
	}{
		"a subPath that climbs out":  {plain, "../x", `subPath "../x" of volume "data" must be relative`},
		"a subPath that climbs back": {plain, "a/../b", "have no '..'"},
		"an absolute subPath":        {plain, "/etc", "must be relative"},
		"an agent without privileges": {
			func(r *reader) { unprivileged(r); r.source.Mounter = mountmode.Agent }, "",
			"dataset lab/photos is run by the agent",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, refusal := plan(tc.change, sidecar.Mount{SubPath: tc.subPath})
			assertRefused(t, refusal, tc.says)
			assert.Empty(t, got)
		})
	}
}

func TestViewSurvivesTheCommandLine(t *testing.T) {
	for text, want := range map[string]sidecar.View{
		"rw:/": {SubPath: "/"}, "ro:/a/b": {SubPath: "/a/b", ReadOnly: true}, "rw:/ro:a, b": {SubPath: "/ro:a, b"},
	} {
		got, err := sidecar.ParseView(text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
		assert.Equal(t, text, want.String())
	}
}

func TestViewMustHaveAModeAndACleanPath(t *testing.T) {
	for _, text := range []string{"", "ro", "ro:", "/a", "rx:/a", "rw:a", "rw:/a/", "rw:/../a"} {
		_, err := sidecar.ParseView(text)
		assert.ErrorContains(t, err, "must be ro: or rw: and a clean absolute path", text)
	}
}

func TestOnlyANumberedNameIsASidecars(t *testing.T) {
	for name, want := range map[string]bool{
		"fluid-fuse-0": true, "fluid-fuse-12": true, "fluid-fuse-setup": false, "7": false,
	} {
		assert.Equal(t, want, sidecar.IsContainerName(name), name)
	}
}

func TestThePluginMountsForASidecarThatCannotMissIt(t *testing.T) {
	relayed, strict := sidecar.Source{Unprivileged: true}, sidecar.Source{Unprivileged: true, Restricted: true}
	for name, tc := range map[string]struct {
		source sidecar.Source
		nodes  sidecar.Nodes
		want   bool
	}{
		"all nodes have it":          {relayed, sidecar.Nodes{Possible: 2, WithPlugin: 2}, true},
		"one lacks it":               {relayed, sidecar.Nodes{Possible: 2, WithPlugin: 1}, false},
		"the node is yet to be made": {relayed, sidecar.Nodes{}, false},
		"no other would be admitted": {strict, sidecar.Nodes{Possible: 2, WithPlugin: 1}, true},
		"the client mounts itself": {
			sidecar.Source{Restricted: true}, sidecar.Nodes{Possible: 1, WithPlugin: 1}, false,
		},
	} {
		assert.Equal(t, tc.want, tc.source.ByPlugin(tc.nodes), name)
	}
}
