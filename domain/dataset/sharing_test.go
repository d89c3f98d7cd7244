package dataset_test

import (
	"cmp"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

var view = dataset.Key{Namespace: "team", Name: "view"}

func spec(source string) dataset.Spec {
	return dataset.Spec{Mounts: []dataset.Mount{{Source: source}}, AccessModes: []string{"ReadWriteMany"}}
}

// owner is bound, writable and shared with the guest.
func owner() dataset.Owner {
	return dataset.Owner{
		Key: photos, Presence: dataset.Present, Spec: spec("s3://a"), Engine: "thin",
		Consent: dataset.Consent{List: new("team")}, FileSystemType: "rclone",
	}
}

func TestConsent(t *testing.T) {
	for list, want := range map[string]bool{
		"team": true, "a, Team\n": true, "a,*": true, "": false, "teams,tea": false, "te*": false, "team/view": false,
	} {
		for _, open := range []bool{false, true} {
			consent := dataset.Consent{List: &list, OpenByDefault: open}
			assert.Equal(t, want, consent.Admits(photos, "team"), list)
			assert.True(t, consent.Admits(photos, "lab"), "its own namespace needs none")
			assert.Equal(t, open, dataset.Consent{OpenByDefault: open}.Admits(photos, "team"))
		}
	}
}

func TestAGuestWithNoConsentCountsOnlyWhileItHasItsVolume(t *testing.T) {
	counts := func(r dataset.Reader) bool { return owner().Consent.Counts(photos, r) }
	assert.True(t, counts(dataset.Reader{Namespace: "team", Guest: "team.view"}))
	assert.False(t, counts(dataset.Reader{Namespace: "other", Guest: "other.view"}))
	assert.True(t, counts(dataset.Reader{Namespace: "other", Guest: "other.view", Mounted: true}))
	assert.True(t, counts(dataset.Reader{Namespace: "other"}), "a hand-written volume needs no consent")
}

func FuzzConsent(f *testing.F) {
	for _, seed := range []string{"team", "a,\tTEAM", "*", "**", "my-team", "team;a", "\u212a"} {
		f.Add(seed)
	}
	named := regexp.MustCompile(`(^|[, \t\r\n])([tT][eE][aA][mM]|\*)($|[, \t\r\n])`)
	f.Fuzz(func(t *testing.T, list string) {
		assert.Equal(t, named.MatchString(list),
			dataset.Consent{List: &list, OpenByDefault: true}.Admits(photos, "team"))
	})
}

func TestAdmit(t *testing.T) {
	for name, tc := range map[string]struct {
		change func(*dataset.Owner)
		want   fault.Reason
	}{
		"consent":                {func(*dataset.Owner) {}, ""},
		"an owner that is going": {func(o *dataset.Owner) { o.Presence = dataset.Terminating }, ""},
		"itself":                 {func(o *dataset.Owner) { o.Key = view }, dataset.ReasonCycle},
		"no owner": {
			func(o *dataset.Owner) { o.Presence = dataset.Absent }, dataset.ReasonOwnerMissing,
		},
		"no consent": {func(o *dataset.Owner) { o.Consent.List = nil }, dataset.ReasonNotShared},
		"each other": {
			func(o *dataset.Owner) { o.Spec = spec("dataset://team/view") }, dataset.ReasonCycle,
		},
		"a chain":                   {func(o *dataset.Owner) { o.Spec = spec("dataset://a/b") }, dataset.ReasonChain},
		"a bucket of the same name": {func(o *dataset.Owner) { o.Spec = spec("s3://team/view") }, ""},
		"no consent hides the reason": {
			func(o *dataset.Owner) { o.Spec, o.Consent.List = spec("dataset://a/b"), nil }, dataset.ReasonNotShared,
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := owner()
			tc.change(&o)
			problem := o.Admit(view)
			assert.Equal(t, tc.want, cmp.Or(problem, &fault.Fault{}).Reason)
		})
	}
}
