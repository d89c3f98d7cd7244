package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
)

var photos, view = dataset.Key{Namespace: "lab", Name: "photos"}, dataset.Key{Namespace: "team", Name: "view"}

func spec(source string) dataset.Spec {
	return dataset.Spec{Mounts: []dataset.Mount{{Source: source}}, AccessModes: []string{"ReadWriteMany"}}
}

// owner is bound, writable and shared with the guest.
func owner() dataset.Owner {
	return dataset.Owner{
		Key: photos, Presence: dataset.Present, Spec: spec("s3://a"), Engine: "thin", FileSystemType: "rclone",
		Consent: dataset.Consent{List: new("team")},
	}
}

func guest() engine.Desired {
	return engine.Desired{
		Declaration: engine.Declaration{
			Key: view, Dataset: dataset.Present, Spec: spec("dataset://lab/photos/a/b"), Size: "1Gi",
		},
	}
}

func TestAGuestsVolumeLeadsIntoItsOwnerAndNeedsAdmission(t *testing.T) {
	o, mountRoot := owner(), dataset.MountRoot("/mnt")
	o.NodeSelector = map[string]string{"pool": "a"}
	volume := guest().AsGuest(o, mountRoot).Volume
	require.NotNil(t, volume)
	assert.Equal(t, dataset.VolumeSpec{
		AccessModes: []string{"ReadWriteMany"}, NodeSelector: o.NodeSelector, Size: "1Gi",
	}, volume.Spec)
	parsed, err := mountmode.ParseVolume(mountRoot, "team.view", volume.Attributes)
	require.NoError(t, err)
	assert.Equal(t, []any{mountRoot.Dir("thin", photos), "/a/b", "view"},
		[]any{parsed.Dir, parsed.SubPath, parsed.Claim()})

	state := podstate.NodeState{
		Readers: []dataset.Reader{
			{Namespace: "lab"}, {Namespace: "team", Guest: "team.view"}, {Namespace: "rival", Guest: "rival.view"},
			{Namespace: "team", Guest: "team.view"},
		},
	}
	admitted := o.Consent.Admitted(photos, state.Readers)
	assert.Equal(t, []string{"team.view"}, admitted)
	assert.Equal(t, []dataset.Key{view},
		dataset.Sharing{Consent: o.Consent, Guests: []dataset.Key{{Namespace: "rival"}, view}}.Awaited(photos))
	assert.False(t, nodemount.Spec{Guests: admitted}.Refuses(parsed))
	assert.True(t, nodemount.Spec{Guests: dataset.Consent{}.Admitted(photos, state.Readers)}.Refuses(parsed))
}

func TestEitherSideMakesAGuestReadOnly(t *testing.T) {
	for name, change := range map[string]func(*dataset.Owner, *dataset.Spec){
		"the owner": func(o *dataset.Owner, _ *dataset.Spec) { o.Spec.AccessModes = nil },
		"its modes": func(_ *dataset.Owner, g *dataset.Spec) {
			g.AccessModes = append(g.AccessModes, dataset.ReadOnlyMany)
		},
		"its mount": func(_ *dataset.Owner, g *dataset.Spec) { g.Mounts[0].ReadOnly = true },
	} {
		o, g := owner(), guest()
		change(&o, &g.Spec)
		volume := g.AsGuest(o, "/mnt").Volume
		assert.Equal(t, []string{dataset.ReadOnlyMany}, volume.Spec.AccessModes, name)
	}
}

func TestAGuestWaitsForItsOwnerToBeBound(t *testing.T) {
	o := owner()
	o.FileSystemType = ""
	desired := guest().AsGuest(o, "/mnt")
	assert.ErrorContains(t, desired.Blocker, "not bound yet")
	assert.Nil(t, desired.Volume)
}

func TestAGuestNeedsNoRuntimeAndKeepsNoPods(t *testing.T) {
	now := time.Unix(1, 0)
	d := engine.Declaration{
		Dataset: dataset.Present, Created: now,
		Spec: dataset.Spec{Mounts: []dataset.Mount{{Source: "dataset://lab/photos"}}},
	}
	assert.Nil(t, d.Check())
	assert.Equal(t, []any{false, true, time.Duration(0)}, []any{d.TearingDown(), d.RemovesPods(), d.AwaitsPartner(now)})

	d.Runtime = dataset.Present
	assert.ErrorContains(t, d.Check(), "uses its owner's runtime")
	d.NoProfile = true
	assert.Nil(t, d.Check(), "Fluid makes such a runtime")
	d.Spec.Mounts[0].Source += "/.."
	assert.ErrorContains(t, d.Check(), "no '..'")
}
