package fuseconfig

import (
	"fmt"
	"strings"
	"time"
)

// Refresh is the value of a pod annotation. Changing it makes kubelet refresh the pod's volumes at once,
// instead of within a minute.
type Refresh struct {
	Revision string
	Attempt  int
	At       time.Time
	// Restored is true if the pod may have an edited config under the same revision, so that no node can confirm it.
	Restored bool
}

const (
	firstRefreshPause = 250 * time.Millisecond
	// maxRefreshes ends after about 16 s, and leaves the rest to kubelet's periodic refresh.
	maxRefreshes = 7
	// UnconfirmedRefreshes is how many a pod gets if nobody can confirm one.
	UnconfirmedRefreshes = 4
	restoredSuffix       = " restored"
)

func (r Refresh) String() string {
	text := fmt.Sprintf("%s %d %d", r.Revision, r.Attempt, r.At.UnixMilli())
	if r.Restored {
		return text + restoredSuffix
	}
	return text
}

// ParseRefresh is the inverse of String. Other text gives a refresh that matches no revision.
func ParseRefresh(text string) Refresh {
	var r Refresh
	var millis int64
	if _, err := fmt.Sscanf(text, "%s %d %d", &r.Revision, &r.Attempt, &millis); err != nil || r.Attempt < 0 {
		return Refresh{}
	}
	r.At, r.Restored = time.UnixMilli(millis), strings.HasSuffix(text, restoredSuffix)
	return r
}

// Due returns the refresh that follows r, for a pod that is known to have the delivered revision, or "" if none is
// known.
func (r Refresh) Due(revision, delivered string, now time.Time) (*Refresh, time.Duration) {
	done := delivered == "" || delivered == revision || r.Attempt >= maxRefreshes
	if r.Revision == revision && done && (!r.Restored || r.Attempt >= UnconfirmedRefreshes) {
		return nil, 0
	}
	return r.Next(revision, now)
}

// Next returns the refresh that follows r if its pause is over, and how soon to ask again.
func (r Refresh) Next(revision string, now time.Time) (*Refresh, time.Duration) {
	if r.Revision != revision {
		return &Refresh{revision, 1, now, r.Restored && r.Revision == ""}, firstRefreshPause
	}
	pause := firstRefreshPause << max(r.Attempt-1, 0)
	if wait := r.At.Add(pause).Sub(now); wait > 0 {
		return nil, min(wait, pause)
	}
	return &Refresh{revision, r.Attempt + 1, now, r.Restored}, 2 * pause
}
