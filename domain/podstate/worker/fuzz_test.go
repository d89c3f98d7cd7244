package worker_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/podstate/worker"
)

func FuzzStrategy(f *testing.F) {
	f.Add("inplace ")
	f.Add("RollingUpdate")
	f.Fuzz(func(t *testing.T, text string) {
		if strategy, problem := worker.ParseStrategy(text); problem != nil {
			assert.Equal(t, worker.OnDelete, strategy, "a mistake restarts nothing")
		} else {
			assert.True(t, strings.EqualFold(cmp.Or(strings.TrimSpace(text), "InPlaceIfPossible"), string(strategy)),
				strategy)
		}
	})
}
