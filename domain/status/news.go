package status

import (
	"slices"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
	"github.com/sluice/sluice/domain/worker"
)

// News returns the conditions that deserve an event: each problem once, and becoming ready. Shown holds the
// messages of the previous status.
func News(shown []string, now []Condition) []Condition {
	told := slices.Clone(shown)
	var news []Condition
	for _, c := range now {
		switch {
		case slices.Contains(told, c.Message):
		case c.Alarming():
			news, told = append(news, c), append(told, c.Message)
		case c.Type == Ready && c.True:
			news = append(news, c)
		}
	}
	return news
}

// Alarming reports whether the condition deserves a warning event, rather than being a passing stage.
func (c Condition) Alarming() bool {
	passing := []fault.Reason{
		dataset.ReasonBinding, ReasonSyncing, ReasonReplacing, ReasonDeleting, ReasonNotReady,
		fuse.ReasonSettingUp, worker.ReasonStarting, ReasonRollingOut, ReasonUploading,
	}
	return !c.True && !slices.Contains(passing, c.Reason)
}
