package load_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/operation/load"
)

func at(second int, done, total int64) load.Sample {
	return load.Sample{At: time.Unix(int64(second), 0), Done: warm.Count{Bytes: done}, Total: warm.Count{Bytes: total}}
}

func TestEstimate(t *testing.T) {
	type samples = []load.Sample
	for name, tc := range map[string]struct {
		samples samples
		want    load.Estimate
	}{
		"nothing yet":            {nil, load.Estimate{}},
		"one sample has no rate": {samples{at(0, 25, 100)}, load.Estimate{Fraction: .25}},
		"time left is rounded up": {
			samples{at(0, 0, 100), at(1, 30, 100)}, load.Estimate{Fraction: .3, Rate: 30, Left: 3 * time.Second},
		},
		"a fast start is forgotten": {
			samples{at(0, 0, 1000), at(1, 500, 1000), at(21, 600, 1000)},
			load.Estimate{Fraction: .6, Rate: 5, Left: 80 * time.Second},
		},
		"a stall promises nothing": {
			samples{at(0, 0, 100), at(1, 50, 100), at(30, 50, 100)}, load.Estimate{Fraction: .5},
		},
		"a count that goes back starts new": {
			samples{at(0, 90, 100), at(1, 0, 100), at(2, 50, 100)},
			load.Estimate{Fraction: .5, Rate: 50, Left: time.Second},
		},
		"a file that grew stops at all": {
			samples{at(0, 0, 100), at(1, 120, 100)}, load.Estimate{Fraction: 1, Rate: 120},
		},
		"ages are not estimated": {
			samples{at(0, 0, math.MaxInt64), at(1, 1, math.MaxInt64)},
			load.Estimate{Fraction: 1. / math.MaxInt64, Rate: 1},
		},
		"empty files are counted": {
			samples{{Done: warm.Count{Files: 1}, Total: warm.Count{Files: 4}}}, load.Estimate{Fraction: .25},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var meter load.Meter
			for _, s := range tc.samples {
				meter = meter.Add(s)
			}
			assert.Equal(t, tc.want, meter.Estimate())
		})
	}
}
