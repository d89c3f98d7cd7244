// Package chart_test checks the chart with the real helm and kubectl, against an API server that runs no pod.
package chart_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/tests/integration/apiserver"
	"github.com/sluice/sluice/tests/integration/harness"
)

const chart = "../../../deploy/helm/sluice"

func TestMain(m *testing.M) { harness.Run(m) }

func render(t *testing.T, args ...string) (string, error) {
	t.Helper()
	harness.Need(t, "helm")
	output, err := exec.Command("helm",
		append([]string{"template", "sluice", chart, "--namespace=" + apiserver.Namespace}, args...)...).
		CombinedOutput()
	return string(output), err
}

func file(t *testing.T, content string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "file.yaml")
	require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
	return name
}
