package dataset_test

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/domain/dataset"
)

var photos = dataset.Key{Namespace: "lab", Name: "photos"}

// TestMain fixes the default seed, so that a run is repeatable. The -rapid.seed flag still overrides it.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func TestDistinctKeysShareNoName(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Cutting one list of words in two places gives the keys that a dash would confuse.
		words := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "fuse", "conf", "thin"}), 3, 7).Draw(t, "words")
		cuts := rapid.SliceOfNDistinct(rapid.IntRange(1, len(words)-1), 2, 2, rapid.ID).Draw(t, "cuts")
		var keys []dataset.Key
		for _, cut := range cuts {
			keys = append(keys, dataset.Key{
				Namespace: strings.Join(words[:cut], "-"), Name: strings.Join(words[cut:], "-"),
			})
		}
		owners := map[string]bool{}
		for _, key := range keys {
			names := []string{key.VolumeName(), key.ConfigName(), key.PublishSecretName()}
			for _, node := range []string{"a", "a.b", "conf"} {
				names = append(names, key.NodeMountName(node), key.FusePodName(node))
			}
			for _, name := range names {
				assert.False(t, owners[name], "%s is used twice", name)
				owners[name] = true
			}
			back, ok := dataset.KeyOfVolume(key.VolumeName())
			assert.True(t, ok)
			assert.Equal(t, key, back)
		}
	})
}

func TestLongestNamesFitKubernetes(t *testing.T) {
	key := dataset.Key{Namespace: strings.Repeat("n", 63), Name: strings.Repeat("d", 63)}
	node := strings.Repeat("h", 253)
	assert.True(t, key.Valid())
	for _, name := range []string{
		key.VolumeName(), key.NodeMountName(node), key.FusePodName(node), key.ConfigName(), key.PublishSecretName(),
	} {
		assert.Regexp(t, `^[a-z0-9][-.a-z0-9]{0,251}[a-z0-9]$`, name)
	}
}

func TestSecretsKeepFluidsNames(t *testing.T) {
	assert.Equal(t, "photos-fuse-conf", photos.ConfigName())
	assert.Equal(t, "photos-thin-publish-secret", photos.PublishSecretName())
}

func TestOtherVolumesHaveNoKey(t *testing.T) {
	for _, name := range []string{"pvc-1234", "a.b.c", ".b", "A.b", "a." + strings.Repeat("b", 64)} {
		_, ok := dataset.KeyOfVolume(name)
		assert.False(t, ok, name)
	}
}

func TestIDFallsBackToTheUIDAt63Characters(t *testing.T) {
	assert.Equal(t, "fluid.io/s-lab-photos", photos.ID("fluid.io/s-", "uid"))
	assert.Len(t, dataset.Key{Namespace: "n", Name: strings.Repeat("d", 60)}.ID("", "uid"), 62)
	assert.Equal(t, "p-uid", dataset.Key{Namespace: "n", Name: strings.Repeat("d", 59)}.ID("p-", "uid"))
}
