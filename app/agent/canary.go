package agent

import "errors"

// ErrCanaryFailed follows the log's account of a client that has not served.
var ErrCanaryFailed = errors.New("not every client of this pod has served: see the cause above")

// judge ends a canary once its clients serve, or one has failed.
func (s *session) judge() {
	if !s.Canary {
		return
	}
	if serve, failed := s.supervision.Outcome(); serve || failed {
		s.passed = serve
		s.stop()
	}
}
