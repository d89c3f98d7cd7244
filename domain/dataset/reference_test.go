package dataset_test

import (
	"path"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
)

func referring(sources ...string) (spec dataset.Spec) {
	for i, source := range sources {
		spec.Mounts = append(spec.Mounts, dataset.Mount{Name: strconv.Itoa(i), Source: source})
	}
	return spec
}

func TestReference(t *testing.T) {
	for source, subPath := range map[string]string{
		"dataset://lab/photos": "/", " Dataset://lab/photos/\n": "/", "dataset://lab/photos//a b/./..c/": "/a b/..c",
	} {
		ref, problem := referring(source).Reference()
		require.Nil(t, problem, source)
		assert.Equal(t, dataset.Reference{Owner: dataset.Key{Namespace: "lab", Name: "photos"}, SubPath: subPath}, ref)
	}
	for _, source := range []string{
		"dataset://", "dataset://photos", "dataset://lab/a.b", "dataset://../lab/photos", "dataset://lab/photos/a/../b",
		"dataset://lab/photos/\x00",
	} {
		assert.ErrorContains(t, referring(source).Validate(), "must be dataset://", source)
	}
	assert.ErrorContains(t, referring("s3://a", "dataset://lab/photos").Validate(), "only one")
}

func TestABucketNamedDatasetIsNoReference(t *testing.T) {
	for _, source := range []string{"dataset", "dataset/a", "s3://dataset"} {
		assert.False(t, referring(source).IsGuest(), source)
	}
}

func FuzzReference(f *testing.F) {
	for _, seed := range []string{
		"lab/photos", "lab/photos/a//b/", "lab/photos/..", "lab//photos", "Lab/photos", "a.b/c",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, rest string) {
		ref, problem := referring("dataset://" + rest).Reference()
		if problem != nil {
			require.Zero(t, ref)
			return
		}
		assert.True(t, ref.Owner.Valid() && strings.HasPrefix(rest, ref.Owner.String()), ref)
		assert.Equal(t, path.Join("/", ref.SubPath), ref.SubPath)
		again, _ := referring("dataset://" + ref.Owner.String() + ref.SubPath + "/").Reference()
		assert.Equal(t, ref, again)
	})
}
