package architecture_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTopHoldsOnlyTheAgreedEntries(t *testing.T) {
	allowed := []string{
		"domain", "ports", "app", "adapters", "cmd", "deploy", "tests", "docs", "go.mod", "go.sum", "Makefile",
		"ARCHITECTURE.md", "README.md",
		"dist", // the build's output, which git ignores
	}
	entries, err := os.ReadDir(top)
	require.NoError(t, err)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			assert.Contains(t, allowed, entry.Name())
		}
	}
}

func TestModuleCanBeInstalled(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(top, "go.mod"))
	require.NoError(t, err)
	assert.NotRegexp(t, `(?m)^replace\b`, string(text), "go install refuses a module that has a replace")
}
