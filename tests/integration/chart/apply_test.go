package chart_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/tests/integration/apiserver"
)

func TestTwoRendersAreIdentical(t *testing.T) {
	everything := []string{
		"--include-crds",
		"--set=metrics.podMonitor.enabled=true,metrics.alerts.enabled=true,metrics.dashboard.enabled=true",
	}
	first, err := render(t, everything...)
	require.NoError(t, err, first)
	second, err := render(t, everything...)
	require.NoError(t, err, second)
	assert.Contains(t, first, "kind: MutatingWebhookConfiguration")
	assert.Equal(t, first, second)
}

// A plain apply stores each object in an annotation, which limits the size of a CRD.
func TestTheRenderAppliesTwiceAndKeepsTheWebhooksCertificate(t *testing.T) {
	api := apiserver.Empty(t)
	text, err := render(t, "--include-crds")
	require.NoError(t, err, text)
	manifest := file(t, text)
	api.Kubectl(t, "create", "namespace", apiserver.Namespace)
	assert.Contains(t, api.Kubectl(t, "apply", "-f", manifest), "datasets.data.fluid.io created")
	api.Kubectl(t, "wait", "--for=condition=Established", "crd", "--all", "--timeout=90s")

	// What the webhook does when it starts.
	api.Kubectl(t, "-n", apiserver.Namespace, "patch", "secret", "sluice-webhook", "-p", `{"data": {"ca.crt": "Y2E="}}`)
	api.Kubectl(t, "patch", "mutatingwebhookconfiguration", "sluice-webhook", "--type=json", "-p",
		`[{"op": "add", "path": "/webhooks/0/clientConfig/caBundle", "value": "Y2E="}]`)

	// A generation counts changes of a spec, and a Secret has none.
	state := func() string {
		return api.Kubectl(t, "get", "-f", manifest, "-o",
			`jsonpath={range .items[*]}{.kind} {.metadata.name} {.metadata.generation} {.data}{"\n"}{end}`)
	}
	before := state()
	require.Contains(t, before, "Y2E=")
	api.Kubectl(t, "apply", "-f", manifest)
	assert.Equal(t, before, state())
}
