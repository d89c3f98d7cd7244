package controller

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func FuzzSchedule(f *testing.F) {
	for _, seed := range []string{
		" 0 3 * * *\n", "@every 1ms", "@daily", "0 0 30 2 *", "TZ=", "CRON_TZ=UTC", "*/0 * * * *", ", , , , ,",
		"* * * * * *",
	} {
		f.Add(seed)
	}
	last := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, text string) {
		next, problem := parseSchedule(text)
		require.Equal(t, next == nil, problem != "" || strings.TrimSpace(text) == "")
		if next == nil {
			return
		}
		due := next(last)
		assert.True(t, due.IsZero() || due.Sub(last) >= time.Second, "two runs would share an ID")
		assert.True(t, due.Equal(next(last.In(time.FixedZone("east", 5*3600)))), "the controller's zone matters")
	})
}
