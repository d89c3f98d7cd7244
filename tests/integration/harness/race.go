package harness

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// RaceOptions is for the environment of the binary. With the race detector, it would otherwise wait a second at exit.
const RaceOptions = "GORACE=atexit_sleep_ms=0"

// AssertNoRace fails if the binary's log has a report of the race detector.
func AssertNoRace(t testing.TB, log string) {
	t.Helper()
	_, report, found := strings.Cut(log, "WARNING: DATA RACE")
	assert.False(t, found, "data race: %.6000s", report)
}
