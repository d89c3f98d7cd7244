package relay_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/relay"
)

func TestAnAgentCannotAskForALongerWaitThanAMountCan(t *testing.T) {
	assert.Equal(t, time.Minute, relay.KeptFor(time.Minute))
	assert.Equal(t, 24*time.Hour, relay.KeptFor(math.MaxInt64))
	assert.Zero(t, relay.KeptFor(-time.Second))
}

func TestTheLargestJournalsAreGivenUp(t *testing.T) {
	const half = relay.MaxKeptJournalBytes / 2
	assert.Empty(t, relay.ExcessJournals(map[string]int64{"a": half, "b": half}))
	assert.Equal(t, []string{"b", "a"},
		relay.ExcessJournals(map[string]int64{"a": math.MaxInt64, "b": half + 1, "c": half, "d": 1}))
}
