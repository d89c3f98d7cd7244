package chart_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/tests/integration/apiserver"
)

// chartWithout returns a copy of the chart whose Dataset lacks the field.
func chartWithout(t *testing.T, field string) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(chart)))
	crd := filepath.Join(dir, "files/crds/data.fluid.io_datasets.yaml")
	text, err := os.ReadFile(crd)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(crd, []byte(strings.ReplaceAll(string(text), " "+field+":", " earlier:")), 0o600))
	return dir
}

func TestUpgradeBringsNewFieldsAndUninstallKeepsTheNotesExample(t *testing.T) {
	api := apiserver.Empty(t)
	field := func() string {
		return api.Kubectl(t, "get", "crd", "datasets.data.fluid.io", "-o",
			"jsonpath={.spec.versions[0].schema.openAPIV3Schema.properties.status.properties.sidecars.type}")
	}
	notes := api.Helm(t, "install", "sluice", chartWithout(t, "sidecars"), "--create-namespace")
	require.Empty(t, field())
	api.Kubectl(t, "wait", "--for=condition=Established", "crd", "--all", "--timeout=90s")
	example := regexp.MustCompile(`(?s)<<EOF\n(.*)\nEOF\n`).FindStringSubmatch(notes)
	require.NotNil(t, example, notes)
	manifest := file(t, example[1])
	api.Kubectl(t, "apply", "-f", manifest)

	api.Helm(t, "upgrade", "sluice", chart)
	assert.Equal(t, "integer", field())

	api.Helm(t, "uninstall", "sluice")
	assert.Empty(t, api.Kubectl(t, "get", "deployments,daemonsets", "-A", "-o", "name"))
	assert.Empty(t, api.Kubectl(t, "get", "crd", "-o", "jsonpath={.items[*].metadata.deletionTimestamp}"))
	assert.Equal(t, "Dataset ThinRuntime", api.Kubectl(t, "get", "-f", manifest, "-o", "jsonpath={.items[*].kind}"))
}
