package inline_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/node/inline"
)

var (
	space = cache.Space{MaxSize: 1000}
	start = time.Unix(1000, 0)
)

func measured(tier inline.TierSize, inUse bool, sizes ...int64) inline.TierSize {
	for _, size := range sizes {
		tier = tier.After(inline.Measure, space, size, inUse, start, start)
	}
	return tier
}

func TestPodsAreEvictedAfterTwoMeasurementsInARow(t *testing.T) {
	assert.False(t, measured(inline.TierSize{}, true, 1001, 1000, 1001).Evicts())
	assert.True(t, measured(inline.TierSize{}, true, 1001, 1001).Evicts())
}

func TestATierIsMeasuredOnceMoreAfterItsLastPod(t *testing.T) {
	next := func(tier inline.TierSize) inline.TierStep {
		step, _ := tier.Next(false, start.Add(time.Hour))
		return step
	}
	used := measured(inline.TierSize{}, true, 0)
	assert.Equal(t, inline.Rest, next(inline.TierSize{}))
	assert.Equal(t, inline.Measure, next(used))
	assert.Equal(t, inline.Rest, next(measured(used, false, 1000)))
	assert.Equal(t, inline.Trim, next(measured(used, false, 1001)))
}

func TestUnsentDataGetsRoomThatShrinksWithIt(t *testing.T) {
	trimmed := inline.TierSize{}.After(inline.Trim, space, 1500, false, start, start)
	assert.False(t, measured(trimmed, true, 1600, 1600).Evicts())
	assert.True(t, measured(trimmed, true, 1601, 1601).Evicts())
	assert.True(t, measured(trimmed, true, 0, 1001, 1001).Evicts())
}

func TestASlowMeasurementIsRepeatedLessOften(t *testing.T) {
	now := start.Add(time.Minute)
	_, wait := inline.TierSize{}.After(inline.Measure, space, 0, true, start, now).Next(true, now)
	assert.Equal(t, 10*time.Minute, wait)
}
