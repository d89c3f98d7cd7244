package apiserver

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const auditPolicy = `
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
  - level: Metadata
    userGroups: ["system:serviceaccounts:` + Namespace + `"]
`

type request struct {
	Verb, RequestURI string
	ObjectRef        struct{ Namespace, Name string }
	Annotations      map[string]string
}

func (r request) writes() bool {
	return !slices.Contains([]string{"get", "list", "watch"}, r.Verb) && !strings.Contains(r.RequestURI, "dryRun=All")
}

func (s *Server) auditLog() string { return filepath.Join(s.dir, "audit.log") }

// requests returns those requests of Sluice's roles whose entry in the audit log holds the text.
func (s *Server) requests(t testing.TB, text string) (found []request) {
	t.Helper()
	log, err := os.ReadFile(s.auditLog())
	require.NoError(t, err)
	for line := range bytes.Lines(log) {
		if bytes.HasSuffix(line, []byte("\n")) && bytes.Contains(line, []byte(text)) {
			var r request
			require.NoError(t, json.Unmarshal(line, &r))
			found = append(found, r)
		}
	}
	return found
}

// Writes lists what Sluice has tried to write in the namespace, or to objects named after it.
// Unlike resource versions, it also shows writes that changed nothing.
func (s *Server) Writes(t testing.TB, namespace string) (writes []string) {
	t.Helper()
	for _, r := range s.requests(t, namespace) {
		concerned := r.ObjectRef.Namespace == namespace || strings.HasPrefix(r.ObjectRef.Name, namespace+".")
		if concerned && r.writes() {
			writes = append(writes, r.Verb+" "+r.RequestURI)
		}
	}
	return writes
}

// WritesTo counts the writes whose path holds the text, apart from the leader's lease and its events.
func (s *Server) WritesTo(t testing.TB, text string) (count int) {
	t.Helper()
	for _, r := range s.requests(t, text) {
		if r.writes() && strings.Contains(r.RequestURI, text) && r.ObjectRef.Namespace != Namespace {
			count++
		}
	}
	return count
}

// AssertRightsSuffice fails if RBAC has refused one of Sluice's requests.
func (s *Server) AssertRightsSuffice(t testing.TB) {
	t.Helper()
	assert.Empty(t, s.requests(t, `"authorization.k8s.io/decision":"forbid"`), "the chart grants too little")
}
