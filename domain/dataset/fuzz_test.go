package dataset_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
)

func FuzzMetadataList(f *testing.F) {
	for _, seed := range []string{
		" ", "null", "[null]", "{}", `[{"labels":{"a":1}}]`,
		`[{"labels":{"a":"b"},"selector":{"kind":"persistentvolume"}}]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		list, problem := dataset.ParseMetadataList(text)
		if problem != nil {
			require.Zero(t, list)
			require.Equal(t, dataset.ReasonInvalidAnnotation, problem.Reason)
		} else if entries := strings.TrimSpace(text); strings.HasPrefix(entries, "[") &&
			strings.Contains(entries, "{") {
			later, _ := dataset.ParseMetadataList(strings.TrimSuffix(entries, "]") +
				`,{"labels":{"a":"last"},"selector":{"kind":"PersistentVolume"}}]`)
			assert.Equal(t, dataset.Overlay(list.Volume.Labels, map[string]string{"a": "last"}), later.Volume.Labels)
			assert.Equal(t, list.Claim, later.Claim)
		}
	})
}

func FuzzNames(f *testing.F) {
	for _, seed := range []string{
		"lab.photos", "a.b.c", "a/b.c", ".", "photos-worker-1", "photos-worker-01", "photos-worker--1", "7",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if key, ok := dataset.KeyOfVolume(name); ok {
			assert.Equal(t, name, key.VolumeName())
			assert.NotRegexp(t, `[./\s]`, key.Namespace+key.Name)
		}
		if ordinal, ok := (dataset.Key{Name: "photos"}).Ordinal(dataset.Worker, name); ok {
			assert.Equal(t, fmt.Sprint("photos-worker-", uint(ordinal)), name)
		}
	})
}
