package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
)

func TestAwaitsPartner(t *testing.T) {
	moment := time.Unix(1000, 0)
	for name, tc := range map[string]struct {
		dataset, runtime dataset.Presence
		appeared         time.Time
		want             time.Duration
	}{
		"a new Dataset waits for its runtime": {
			dataset.Present, dataset.Absent, moment.Add(-time.Second), 500 * time.Millisecond,
		},
		"a new runtime waits for its Dataset":  {dataset.Absent, dataset.Present, moment, 1500 * time.Millisecond},
		"a pair goes ahead":                    {dataset.Present, dataset.Present, moment, 0},
		"a deletion goes ahead":                {dataset.Terminating, dataset.Absent, moment, 0},
		"one that has a status goes ahead":     {dataset.Present, dataset.Absent, time.Time{}, 0},
		"the wait ends":                        {dataset.Present, dataset.Absent, moment.Add(-2 * time.Second), 0},
		"a clock that lags does not extend it": {dataset.Present, dataset.Absent, moment.Add(time.Hour), 0},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, tc.want,
				engine.Declaration{
					Dataset: tc.dataset, Runtime: tc.runtime, Created: tc.appeared,
				}.AwaitsPartner(moment))
		})
	}
}
