package fuseconfig_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/fuseconfig"
)

func TestACacheKeyRotatesWithAnOverlap(t *testing.T) {
	const month = 30 * 24 * time.Hour
	key := func(letter string) string { return strings.Repeat(letter, 26) }
	stored, now := `{"current":"edited; by hand"}`, time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, step := range []struct {
		why, asked, random string
		after              time.Duration
		want               []string
		again              time.Duration
	}{
		{"one that cannot be used is replaced", "", "a", 0, []string{key("a")}, month},
		{"it stays", "", "x", time.Hour, []string{key("a")}, month - time.Hour},
		{"the annotation asks for another", "1", "b", 0, []string{key("b"), key("a")}, 5 * time.Minute},
		{"the next waits", "2", "x", time.Minute, []string{key("b"), key("a")}, 4 * time.Minute},
		{"and then follows", "2", "c", 4 * time.Minute, []string{key("c"), key("b")}, 5 * time.Minute},
		{"the old one goes", "2", "x", 5 * time.Minute, []string{key("c")}, month - 5*time.Minute},
		{"to remove the annotation does nothing", "", "x", 0, []string{key("c")}, month - 5*time.Minute},
		{"it has grown old", "", "d", month, []string{key("d"), key("c")}, 5 * time.Minute},
	} {
		now = now.Add(step.after)
		next, again := fuseconfig.NextCacheKey(stored, step.asked, key(step.random), now)
		assert.Equal(t, step.want, next.Keys(), step.why)
		assert.Equal(t, step.again, again, step.why)
		stored = string(fuseconfig.JSON(next))
	}
}
