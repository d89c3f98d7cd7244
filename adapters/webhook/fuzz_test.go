package webhook

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/domain/fuseconfig"
)

// Admission comes before validation, so a pod can be anything that decodes.
func FuzzAdmission(f *testing.F) {
	for _, seed := range []string{
		labelled, "{}", "[]", serverful("", "agent"), serverful("fluid.io/dataset.agent.sched: required", "agent"),
		serverful("", `""`),
		withLabel(`unprivileged.sidecar.fluid.io/inject: "true"`),
		strings.ReplaceAll(labelled, "name: two", "name: one"), strings.ReplaceAll(labelled, "x$y", "../.."),
		strings.Replace(withLabel(`done.sidecar.fluid.io/inject: "true"`), "name: app,",
			`annotations: {sluice.dev/sidecars: '{"id":"a"}'},`, 1),
	} {
		f.Add(request(f, seed).Object.Raw)
	}
	h := cachedHandler(f)
	f.Fuzz(func(t *testing.T, text []byte) {
		req, pod := request(t, "{}"), &corev1.Pod{}
		req.Object.Raw = text
		if response := h.Handle(t.Context(), req); json.Unmarshal(text, pod) != nil {
			require.False(t, response.Allowed)
			return
		}
		req.Object.Raw = fuseconfig.JSON(pod) // as the API server spells it
		req.Object.Raw = patched(t, req.Object.Raw, h.Handle(t.Context(), req).Patches)
		require.NoError(t, json.Unmarshal(req.Object.Raw, &corev1.Pod{}))
		assert.JSONEq(t, string(req.Object.Raw), string(patched(t, req.Object.Raw, h.Handle(t.Context(), req).Patches)),
			"a second call")
	})
}
