package podstate

import (
	"time"

	"github.com/sluice/sluice/domain/fuseconfig"
)

// NextRefresh returns the refresh that the node's pod needs now, if any, and how soon to ask again. A refresh that
// overtakes the new config delivers nothing, so it is repeated until the node confirms the revision.
func NextRefresh(revision string, s NodeState, now time.Time) (*fuseconfig.Refresh, time.Duration) {
	if s.Pod == nil || s.Pod.Terminating() || s.Pod.Finished {
		return nil, 0
	}
	report, _ := s.Status()
	return s.Pod.Refresh.Due(revision, report.Delivered, now)
}
