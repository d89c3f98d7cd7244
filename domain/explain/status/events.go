package status

import (
	"slices"

	"github.com/sluice/sluice/domain/dataset"
)

// Events returns the conditions that deserve an event: each problem once, and becoming ready. Shown holds the
// messages of the previous status.
func Events(shown []string, now []dataset.Condition) []dataset.Condition {
	told := slices.Clone(shown)
	var events []dataset.Condition
	for _, c := range now {
		switch {
		case slices.Contains(told, c.Message):
		case IsWarning(c):
			events, told = append(events, c), append(told, c.Message)
		case c.Type == Ready && c.True:
			events = append(events, c)
		}
	}
	return events
}
