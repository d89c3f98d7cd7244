package contract

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/ports"
)

// AgentRoot takes an empty root, and the path of a mount to attach.
func AgentRoot(t *testing.T, root ports.AgentRoot, staged string) {
	expect := func(paths ...string) {
		t.Helper()
		mounted, err := root.Mounted()
		require.NoError(t, err)
		assert.ElementsMatch(t, paths, mounted)
	}
	expect()
	for _, path := range []string{"/a", "/deep/b", "/a"} {
		require.NoError(t, root.Attach(path, staged))
	}
	expect("/a", "/deep/b")
	require.NoError(t, root.Retain([]string{"/deep/b", "/not/mounted"}))
	expect("/deep/b")
	require.NoError(t, root.Close())
	expect()
}
