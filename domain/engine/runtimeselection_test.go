package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/engine"
)

func TestWhichRuntimeServes(t *testing.T) {
	early, late := time.Unix(1, 0), time.Unix(2, 0)
	for name, tc := range map[string]struct{ first, second engine.Candidate }{
		"the one that serves stays, though younger": {
			engine.Candidate{Serving: true, Created: late}, engine.Candidate{Created: early},
		},
		"of two that wait, the older": {
			engine.Candidate{Created: early}, engine.Candidate{Created: late},
		},
		"of two that claim to serve, the older": {
			engine.Candidate{Serving: true, Created: early}, engine.Candidate{Serving: true, Created: late},
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Negative(t, tc.first.Compare(tc.second))
			assert.Positive(t, tc.second.Compare(tc.first))
		})
	}
}
