package runtimes

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
)

func TestEveryKindIsNamedWhereThisListCannotReach(t *testing.T) {
	for _, kind := range Kinds {
		plural := strings.ToLower(kind.Name) + "s"
		for file, words := range map[string][]string{
			"rbac.yaml": {plural + ",", plural + "/status"}, "webhook.yaml": {plural},
		} {
			text, err := os.ReadFile("../../../deploy/helm/sluice/templates/" + file)
			require.NoError(t, err)
			for _, word := range words {
				assert.Contains(t, string(text), word, "the chart's %s lacks %s", file, word)
			}
		}
		assert.ErrorContains(t, engine.Declaration{Dataset: dataset.Present}.Check(), kind.Name)
	}
}

func TestEveryKindTranslatesForItsOwnEngine(t *testing.T) {
	for _, kind := range Kinds {
		declared, _ := kind.Of(kind.New()).Translate(Settings{}, Named{})
		assert.Equal(t, kind.Engine, declared.Engine.Name())
	}
}

func FuzzQuotaList(f *testing.F) {
	for _, seed := range []string{"10Gi, 1.5k", "1e999999999", "-1", "1Gi,,x", "999999999999999999999999Ei"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		sizes := quantities(text)
		assert.Len(t, sizes, strings.Count(text, ",")+1)
		assert.GreaterOrEqual(t, slices.Min(sizes), int64(-1))
	})
}
