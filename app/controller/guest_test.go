package controller_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/explain/status"
)

// refer edits the Dataset into a guest of a bound one, which consents.
func (c *cluster) refer() {
	c.sharing.Owner = &dataset.Owner{
		Key: dataset.Key{Namespace: "home", Name: "photos"}, Presence: dataset.Present, Engine: "thin",
		Consent: dataset.Consent{List: new("lab")}, FileSystemType: "fuse",
		Conditions: []dataset.Condition{{Type: status.Ready, True: true}},
	}
	c.declared.Runtime = dataset.Absent
	c.declared.Engine = nil
	c.declared.Spec.Mounts = []dataset.Mount{{Source: "dataset://home/photos"}}
}

var binding = []string{"create claim", "create volume", "touch claim"}

func TestAGuestIsBoundWhileItsOwnerConsents(t *testing.T) {
	c := declared()
	c.refer()
	c.fail = map[string]error{"read secrets": assert.AnError}
	assert.Equal(t, binding, c.settle(t))
	assert.True(t, c.condition(status.Ready).True)

	c.sharing.Owner.Consent.List, c.sharing.GuestReaders = nil, []dataset.Reader{{Name: "app"}}
	assert.Empty(t, c.settle(t), "its reader goes on")
	assert.Equal(t, dataset.ReasonNotShared, c.condition(status.Ready).Reason)
	c.sharing.GuestReaders = nil
	assert.Equal(t, []string{"unbind"}, c.settle(t))

	c.sharing.Owner.Consent.List = new("*")
	assert.Equal(t, binding, c.settle(t))
}

func TestAGuestsDeletionWaitsForItsReaders(t *testing.T) {
	c := declared()
	c.refer()
	c.settle(t)
	c.declared.Dataset, c.sharing.GuestReaders = dataset.Terminating, []dataset.Reader{{Name: "app"}}
	assert.Empty(t, c.settle(t))
	c.sharing.GuestReaders = nil
	assert.Equal(t, []string{"unbind", "remove finalizers"}, c.settle(t))
}

func TestADatasetEditedIntoAGuestRetiresItsPodsOnceIdle(t *testing.T) {
	c := serving(t)
	c.refer()
	c.settle(t)
	require.NotNil(t, c.nodes["n1"].Pod)
	c.nodes["n1"].Readers = nil
	assert.Subset(t, c.settle(t), []string{"stop n1", "forget n1", "delete config"})
}

func TestAnOwnerAdmitsGuestsToANodeOnlyWhileItExistsAndConsents(t *testing.T) {
	for name, withdraw := range map[string]func(*cluster){
		"an annotation": func(c *cluster) { c.sharing.Consent.List = new("other") },
		// The annotation goes with the Dataset, which must not open what it had closed.
		"a forced deletion": func(c *cluster) { c.declared.Dataset = dataset.Absent },
	} {
		c := declared()
		c.sharing.Consent.OpenByDefault = true
		c.nodes["n1"].Readers = []dataset.Reader{{Namespace: "team", Guest: "team.view"}}
		c.settle(t)
		require.Equal(t, []string{"team.view"}, c.nodes["n1"].NodeMount.Spec.Guests)
		withdraw(c)
		c.settle(t)
		assert.Empty(t, c.nodes["n1"].NodeMount.Spec.Guests, name)
		assert.NotNil(t, c.nodes["n1"].Pod, name)
	}
}

func TestAnOwnersDeletionWaitsOnlyForGuestsThatItAdmits(t *testing.T) {
	c := declared()
	c.settle(t)
	c.declared.Dataset = dataset.Terminating
	c.sharing = dataset.Sharing{
		Guests: []dataset.Key{{Namespace: "team", Name: "view"}}, Consent: dataset.Consent{List: new("team")},
	}
	assert.Empty(t, c.settle(t))
	c.sharing.Consent.List = nil // the guest keeps its volume, with a finalizer or an invalid spec
	assert.Contains(t, c.settle(t), "remove finalizers")
}

func TestAnOwnerThatIsBeingDeletedKeepsItsGuestsAndTakesNoNewOne(t *testing.T) {
	old, late := declared(), declared()
	old.refer()
	old.settle(t)
	late.refer()
	for _, c := range []*cluster{old, late} {
		c.sharing.Owner.Deleting = true
		assert.Empty(t, c.settle(t))
	}
	assert.True(t, old.condition(status.Ready).True)
	assert.Contains(t, late.condition(status.Ready).Message, "takes no new guests")
}
