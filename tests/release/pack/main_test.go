package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBothVersionsAreStamped(t *testing.T) {
	chart := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(chart, "Chart.yaml"), []byte("version: 0.1.0\nappVersion: dev\n"),
		0o600))
	for version, want := range map[string]string{
		"v1.2.3": "1.2.3", "1.2.3-rc.1": "1.2.3-rc.1", "de49341-0a1b": "0.1.0-de49341-0a1b",
	} {
		output := t.TempDir()
		require.NoError(t, pack(os.DirFS(chart), version, output))
		metadata, err := exec.Command("tar", "-xzOf", filepath.Join(output, "sluice-"+want+".tgz"),
			"sluice/Chart.yaml").Output()
		require.NoError(t, err)
		assert.YAMLEq(t, "{version: "+want+", appVersion: "+version+"}", string(metadata))
	}
}

func TestAFolderThatIsNoChartIsRefused(t *testing.T) {
	assert.ErrorContains(t, pack(os.DirFS(t.TempDir()), "v1.0.0", t.TempDir()), "no Chart.yaml")
}
