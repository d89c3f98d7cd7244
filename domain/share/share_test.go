package share_test

import (
	"cmp"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
	"github.com/sluice/sluice/domain/mount"
	"github.com/sluice/sluice/domain/share"
	"github.com/sluice/sluice/domain/thin"
)

var photos, view = dataset.Key{Namespace: "lab", Name: "photos"}, dataset.Key{Namespace: "team", Name: "view"}

func spec(source string) dataset.Spec {
	return dataset.Spec{Mounts: []dataset.Mount{{Source: source}}, AccessModes: []string{"ReadWriteMany"}}
}

// owner is bound, writable and shared with the guest.
func owner() share.Owner {
	return share.Owner{
		Declaration: fuse.Declaration{Key: photos, Dataset: dataset.Present, Runtime: dataset.Present, Spec: spec("s3://a"), Engine: thin.Engine{}},
		Consent:     share.Consent{List: new("team")}, FileSystemType: "rclone",
	}
}

func guest() fuse.Blueprint {
	return fuse.Blueprint{Declaration: fuse.Declaration{Key: view, Spec: spec("dataset://lab/photos/a/b"), Size: "1Gi"}}
}

func TestConsent(t *testing.T) {
	for list, want := range map[string]bool{"team": true, "a, Team\n": true, "a,*": true, "": false, "teams,tea": false, "te*": false, "team/view": false} {
		for _, open := range []bool{false, true} {
			consent := share.Consent{List: &list, OpenByDefault: open}
			assert.Equal(t, want, consent.Admits(photos, "team"), list)
			assert.True(t, consent.Admits(photos, "lab"), "its own namespace needs none")
			assert.Equal(t, open, share.Consent{OpenByDefault: open}.Admits(photos, "team"))
		}
	}
}

func TestAGuestWithNoConsentCountsOnlyWhileItHasItsVolume(t *testing.T) {
	counts := func(r fuse.Reader) bool { return owner().Consent.Counts(photos, r) }
	assert.True(t, counts(fuse.Reader{Namespace: "team", Guest: "team.view"}))
	assert.False(t, counts(fuse.Reader{Namespace: "other", Guest: "other.view"}))
	assert.True(t, counts(fuse.Reader{Namespace: "other", Guest: "other.view", Mounted: true}))
	assert.True(t, counts(fuse.Reader{Namespace: "other"}), "a hand-written volume needs no consent")
}

func FuzzConsent(f *testing.F) {
	for _, seed := range []string{"team", "a,\tTEAM", "*", "**", "my-team", "team;a", "\u212a"} {
		f.Add(seed)
	}
	named := regexp.MustCompile(`(^|[, \t\r\n])([tT][eE][aA][mM]|\*)($|[, \t\r\n])`)
	f.Fuzz(func(t *testing.T, list string) {
		assert.Equal(t, named.MatchString(list), share.Consent{List: &list, OpenByDefault: true}.Admits(photos, "team"))
	})
}

func TestAdmit(t *testing.T) {
	for name, tc := range map[string]struct {
		change func(*share.Owner)
		want   fault.Reason
	}{
		"consent":                     {func(*share.Owner) {}, ""},
		"an owner that is going":      {func(o *share.Owner) { o.Dataset = dataset.Terminating }, ""},
		"itself":                      {func(o *share.Owner) { o.Key = view }, share.ReasonCycle},
		"no owner":                    {func(o *share.Owner) { o.Dataset = dataset.Absent }, share.ReasonOwnerMissing},
		"no consent":                  {func(o *share.Owner) { o.Consent.List = nil }, share.ReasonNotShared},
		"each other":                  {func(o *share.Owner) { o.Spec = spec("dataset://team/view") }, share.ReasonCycle},
		"a chain":                     {func(o *share.Owner) { o.Spec = spec("dataset://a/b") }, share.ReasonChain},
		"a bucket of the same name":   {func(o *share.Owner) { o.Spec = spec("s3://team/view") }, ""},
		"no consent hides the reason": {func(o *share.Owner) { o.Spec, o.Consent.List = spec("dataset://a/b"), nil }, share.ReasonNotShared},
	} {
		t.Run(name, func(t *testing.T) {
			o := owner()
			tc.change(&o)
			problem, evict := o.Admit(view)
			assert.Equal(t, []any{tc.want, tc.want != ""}, []any{cmp.Or(problem, &fault.Fault{}).Reason, evict})
		})
	}
}

func TestAGuestsVolumeLeadsIntoItsOwnerAndNeedsAdmission(t *testing.T) {
	o, layout := owner(), mount.Layout("/mnt")
	o.NodeSelector = map[string]string{"pool": "a"}
	volume, problem := o.Volume(guest(), layout, false)
	require.Nil(t, problem)
	assert.Equal(t, dataset.VolumeShape{AccessModes: []string{"ReadWriteMany"}, NodeSelector: o.NodeSelector, Size: "1Gi"}, volume.Shape)
	parsed, err := layout.ParseVolume("team.view", volume.Attributes)
	require.NoError(t, err)
	assert.Equal(t, []any{layout.Home("thin", photos), "/a/b", "view"}, []any{parsed.Home, parsed.SubPath, parsed.Claim()})

	site := fuse.Site{Readers: []fuse.Reader{{Namespace: "lab"}, {Namespace: "team", Guest: "team.view"}, {Namespace: "rival", Guest: "rival.view"}, {Namespace: "team", Guest: "team.view"}}}
	admitted := o.Consent.Admitted(photos, site)
	assert.Equal(t, []string{"team.view"}, admitted)
	assert.Equal(t, []dataset.Key{view}, share.Facts{Consent: o.Consent, Guests: []dataset.Key{{Namespace: "rival"}, view}}.Awaited(photos))
	assert.False(t, parsed.Barred(mount.Assignment{Guests: admitted}))
	assert.True(t, parsed.Barred(mount.Assignment{Guests: share.Consent{}.Admitted(photos, site)}))
}

func TestEitherSideMakesAGuestReadOnly(t *testing.T) {
	for name, change := range map[string]func(*share.Owner, *dataset.Spec){
		"the owner": func(o *share.Owner, _ *dataset.Spec) { o.Spec.AccessModes = nil },
		"its modes": func(_ *share.Owner, g *dataset.Spec) { g.AccessModes = append(g.AccessModes, dataset.ReadOnlyMany) },
		"its mount": func(_ *share.Owner, g *dataset.Spec) { g.Mounts[0].ReadOnly = true },
	} {
		o, g := owner(), guest()
		change(&o, &g.Spec)
		volume, _ := o.Volume(g, "/mnt", true)
		assert.Equal(t, []string{dataset.ReadOnlyMany}, volume.Shape.AccessModes, name)
	}
}

func TestAnOwnerTakesNewGuestsOnlyWhileItIsBoundAndStays(t *testing.T) {
	o := owner()
	o.Dataset = dataset.Terminating
	_, problem := o.Volume(guest(), "/mnt", false)
	assert.ErrorContains(t, problem, "takes no new guests")
	_, problem = o.Volume(guest(), "/mnt", true)
	assert.Nil(t, problem)
	o.FileSystemType = ""
	_, problem = o.Volume(guest(), "/mnt", true)
	assert.ErrorContains(t, problem, "not bound yet")
}
