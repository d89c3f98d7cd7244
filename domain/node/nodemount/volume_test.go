package nodemount_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/nodemount"
)

func TestLiveSettingsReplaceOurAttributesAndAddToOthers(t *testing.T) {
	plain, special := mountmode.Volume{Method: "bindMount"}, mountmode.Volume{Method: "symlink", SkipCheck: true}
	assert.Equal(t, special, (&nodemount.Spec{Method: "symlink", SkipCheck: true}).Apply(plain))
	assert.Equal(t, special, (&nodemount.Spec{Method: "bindMount"}).Apply(special))
	plain.Own, special.Own = true, true
	assert.Equal(t, plain, (&nodemount.Spec{Method: "bindMount"}).Apply(special))
}

func TestOnlyAVolumeThatNamesItselfIsAGuests(t *testing.T) {
	root := dataset.MountRoot("/mnt")
	attributes := mountmode.Volume{
		Dir:   root.Dir("thin", dataset.Key{Namespace: "lab", Name: "photos"}),
		Guest: dataset.Key{Namespace: "team", Name: "view"},
	}.Attributes()
	for id, guest := range map[string]bool{"team.view": true, "an-administrators.copy": false} {
		v, err := mountmode.ParseVolume(root, id, attributes)
		require.NoError(t, err)
		assert.Equal(t, []bool{guest, guest}, []bool{v.Own, nodemount.Spec{Guests: []string{"team.other"}}.Refuses(v)},
			id)
	}
}
