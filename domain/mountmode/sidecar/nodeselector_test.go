package sidecar_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

func TestNodeSelector(t *testing.T) {
	gpu, cpu, east := keys{"pool": "gpu"}, keys{"pool": "cpu"}, keys{"zone": "east"}
	for name, tc := range map[string]struct {
		own, a, b, want keys
		refusal         string
	}{
		"no selector adds nothing":        {own: gpu, want: keys{}},
		"every dataset's selector counts": {a: gpu, b: east, want: keys{"pool": "gpu", "zone": "east"}},
		"what the pod has is not added":   {own: gpu, a: gpu, b: east, want: east},
		"datasets may agree":              {a: gpu, b: gpu, want: gpu},
		"a clash with the pod is refused": {
			own: cpu, a: gpu, refusal: "claim a needs nodes with pool=gpu, but the pod needs pool=cpu",
		},
		"a clash between datasets is refused": {a: gpu, b: cpu, refusal: "claim b needs nodes with pool=cpu"},
		"an empty value of the pod is a value": {
			own: keys{"pool": ""}, a: gpu, refusal: "claim a needs nodes with pool=gpu",
		},
	} {
		t.Run(name, func(t *testing.T) {
			added, refusal := sidecar.NodeSelector(tc.own, sources{
				"a": {NodeSelector: tc.a}, "b": {NodeSelector: tc.b},
			})
			assert.Equal(t, tc.want, added)
			if tc.refusal == "" {
				assert.Nil(t, refusal)
			} else {
				assertRefused(t, refusal, tc.refusal)
			}
		})
	}
}
