package inline

import (
	"time"

	"github.com/sluice/sluice/domain/datapath/agent"
	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
)

// measureEvery is longer than a client takes to evict, so that no two measurements in a row find it just behind.
const measureEvery = 10 * time.Second

// TierSize holds a dataset's own directories on a node to their size, as kubelet does an emptyDir: it measures them,
// and has their pods evicted. They are then trimmed before another pod gets them.
type TierSize struct {
	// Busy is true while a step is under way.
	Busy bool

	due time.Time
	// suspect is true after one measurement above the size, and exceeded from the second until the trim.
	suspect, exceeded bool
	// kept is what the last trim has left.
	kept      int64
	trimmedAt time.Time
}

// TierStep is work on the disk.
type TierStep int

// The steps.
const (
	Rest TierStep = iota
	Measure
	// Trim is followed by a measurement.
	Trim
)

// Next returns the step to take, or how soon to ask again. InUse is true while some pod has a directory.
func (t TierSize) Next(inUse bool, now time.Time) (TierStep, time.Duration) {
	switch {
	case t.Busy || (t.exceeded && inUse):
		return Rest, 0
	case now.Before(t.due):
		return Rest, t.due.Sub(now)
	case t.exceeded:
		return Trim, 0
	case !inUse && t.due.IsZero():
		return Rest, 0
	}
	return Measure, 0
}

// Bound is the size above which a step need not count.
func (t TierSize) Bound(step TierStep, space cache.Space) int64 {
	if step == Trim {
		return 2 * space.MaxSize
	}
	return space.Bound(t.kept)
}

// After takes in the size that a step has found. A large tier is measured less often, to spare the disk. One that no
// pod had when the step began is not measured again.
func (t TierSize) After(step TierStep, space cache.Space, size int64, inUse bool, began, now time.Time) TierSize {
	t.Busy, t.due = false, now.Add(max(measureEvery, 10*now.Sub(began)))
	if step == Trim {
		t.suspect, t.exceeded, t.kept, t.trimmedAt = false, false, size, now
		return t
	}
	above := size > space.Bound(t.kept)
	t.exceeded, t.suspect, t.kept = above && (t.suspect || !inUse), above, min(t.kept, size)
	switch {
	case t.exceeded || (!above && !inUse):
		t.due = time.Time{}
	case above:
		t.due = now.Add(measureEvery)
	}
	return t
}

// Failed takes in a step that has.
func (t TierSize) Failed(now time.Time) TierSize {
	t.Busy, t.due = false, now.Add(measureEvery)
	return t
}

// Evicts reports whether the pods that have a directory must go.
func (t TierSize) Evicts() bool { return t.exceeded }

// Withheld says why no new pod gets a directory, or returns "".
func (t TierSize) Withheld(space cache.Space) string {
	if t.exceeded {
		return "the tier is above " + cache.Bytes(space.MaxSize) + ", and is emptied once its pods have gone"
	} else if refusal := space.Refusal(t.kept); refusal != nil {
		return refusal.Error()
	}
	return ""
}

// Warning returns what a user should know, or nil, and how long that holds.
func (t TierSize) Warning(space cache.Space, now time.Time) (*client.Warning, time.Duration) {
	if refusal := space.Refusal(t.kept); refusal != nil {
		return &client.Warning{Reason: refusal.Reason, Message: refusal.Message, Remedy: refusal.Remedy}, 0
	} else if left := t.trimmedAt.Add(agent.WarnFor).Sub(now); t.exceeded || left > 0 {
		return new(client.AboveMaxSize(space.MaxSize)), max(left, 0)
	}
	return nil, 0
}
