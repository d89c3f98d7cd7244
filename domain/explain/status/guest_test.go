package status_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/explain/status"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/nodemount"
)

// asGuest refers to a Dataset of another namespace, which consents and has a failed edit.
func asGuest(f *facts) {
	f.Runtime, f.Container, f.Config, f.Pod, f.Nodes = dataset.Absent, nil, nil, nodemount.FusePod{}, nil
	f.Spec.Mounts = []dataset.Mount{{Source: "dataset://home/owner"}}
	f.Sharing.Owner = &dataset.Owner{
		Key: dataset.Key{Namespace: "home", Name: "owner"}, Presence: dataset.Present,
		Consent: dataset.Consent{List: new("lab")},
		Problems: []dataset.Problem{
			{Condition: status.MountsSynced, Fault: &fault.Fault{Reason: "MountFailed", Message: "private"}},
		},
		Conditions: []dataset.Condition{
			{Type: status.Ready, True: true, Message: "private"},
			{Type: status.MountsSynced, Reason: "MountFailed", Message: "private"},
			{Type: status.FuseUpToDate, True: true, Reason: status.ReasonUpToDate, Message: "private"},
		},
	}
}

func TestAGuestRepeatsItsOwnerOnlyWithConsent(t *testing.T) {
	for name, tc := range map[string]struct {
		change func(*facts)
		// want is the reasons of Ready, MountsSynced and FuseUpToDate.
		want string
	}{
		"a ready owner": {unchanged, "DatasetReady MountFailed UpToDate"},
		"one that is not": {
			func(f *facts) { f.Sharing.Owner.Conditions[0].True = false }, "OwnerNotReady MountFailed UpToDate",
		},
		"one with no status": {func(f *facts) { f.Sharing.Owner.Conditions = nil }, "OwnerNotReady NotReady NotReady"},
		"one that waits for it": {func(f *facts) {
			f.Sharing.Owner.Conditions[0].True, f.Sharing.Owner.Deleting = false, true
		}, "DatasetReady MountFailed UpToDate"},
		"an edit awaits a reader": {
			func(f *facts) { f.Binding.SpecDiffers, f.Sharing.GuestReaders = true, []dataset.Reader{{Name: "app"}} },
			"DatasetReady MountFailed ReadersAttached",
		},
		"no consent": {func(f *facts) {
			f.Sharing.Owner.Consent.List = nil
			f.Blocker = f.Sharing.Owner.Admit(f.Key)
		}, "NotShared NotReady NotReady"},
	} {
		t.Run(name, func(t *testing.T) {
			s := summary(func(f *facts) { asGuest(f); tc.change(f) })
			assert.Equal(t, tc.want,
				fmt.Sprint(s.Conditions[0].Reason, " ", s.Conditions[1].Reason, " ", s.Conditions[2].Reason))
			assert.Equal(t, name != "no consent", s.OwnersStats != nil)
			if s.OwnersStats == nil {
				assert.NotContains(t, fmt.Sprint(s), "private")
			}
		})
	}
}

func TestAFormerGuestSaysThatItsClaimStillLeadsElsewhere(t *testing.T) {
	s := summary(func(f *facts) {
		f.Nodes, f.Binding.SpecDiffers, f.Sharing.GuestReaders = nil, true, []dataset.Reader{{Name: "app"}}
	})
	assert.Equal(t, status.ReasonReadersAttached, condition(s.Conditions, status.FuseUpToDate).Reason)
}

func TestDeletionNamesGuestsVisitorsAndUploads(t *testing.T) {
	for says, change := range map[string]func(*facts){
		"refer to this one: team/view;": func(f *facts) {
			f.Sharing.Guests = []dataset.Key{{Namespace: "barred", Name: "view"}, {Namespace: "team", Name: "view"}}
			f.Sharing.Consent.List = new("team")
		},
		"can still read: lab/app": func(f *facts) {
			asGuest(f)
			f.Sharing.GuestReaders = []dataset.Reader{{Namespace: "lab", Name: "app"}}
		},
		"node n2 to upload": func(f *facts) {
			f.Nodes[0].Readers, f.Nodes[1].Readers, second(f).Cache = nil, nil, &cache.Stats{Staged: 1}
		},
	} {
		ready := condition(summary(func(f *facts) { f.Dataset = dataset.Terminating; change(f) }).Conditions,
			status.Ready)
		assert.Equal(t, status.ReasonDeletionBlocked, ready.Reason)
		assert.Contains(t, ready.Message, says)
	}
}
