package podstate_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate"
)

// Whoever may edit a pod can write its nudge.
func FuzzNudge(f *testing.F) {
	for _, seed := range []string{
		"", "c1 2 1700000000000", "c1 -1 0", "c1 99999999999 0", "c1 1 9223372036854775807", " 0 0",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n := fuseconfig.ParseRefresh(text)
		assert.Equal(t, n, fuseconfig.ParseRefresh(n.String()))
		_, wait := n.Due(n.Revision, "another", time.Unix(1e9, 0))
		assert.True(t, wait >= 0 && wait <= 16*time.Second, wait)
	})
}

func FuzzCleanPolicy(f *testing.F) {
	f.Add(" ondemand\n")
	f.Add("Never")
	f.Fuzz(func(t *testing.T, text string) {
		if policy, problem := podstate.ParseCleanPolicy(text); policy != podstate.OnRuntimeDeleted {
			assert.True(t, problem == nil && strings.EqualFold(strings.TrimSpace(text), string(policy)),
				"only its name gives %s", policy)
		}
	})
}
