package main

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheCheckFindsAStalePageAndLeavesIt(t *testing.T) {
	chart, dir := os.DirFS("../../deploy/helm/sluice"), t.TempDir()
	require.NoError(t, generate(chart, dir, false))
	require.NoError(t, generate(chart, dir, true))

	require.NoError(t, os.WriteFile(filepath.Join(dir, "api.md"), []byte("old"), 0o600))
	for range 2 {
		assert.ErrorContains(t, generate(chart, dir, true), "api.md is stale")
	}
}

func TestEveryValueNeedsADescription(t *testing.T) {
	chart := fstest.MapFS{
		"values.schema.json": {
			Data: []byte(`{"properties": {"a": {"properties": {"b": {"type": "integer", "description": "x|<y>"}}}}}`),
		},
		"values.yaml": {Data: []byte("a: {b: 1}")},
	}
	page, err := valuesPage(chart)
	require.NoError(t, err)
	assert.Contains(t, page, "| `a.b` | integer | `1` | x\\|\\<y> |\n")

	chart["values.yaml"].Data = []byte("a: {b: 1, c: 2}")
	_, err = valuesPage(chart)
	assert.ErrorContains(t, err, "a.c has no description")
}
