package health

import (
	"slices"

	"github.com/sluice/sluice/domain/node/nodemount"
)

// MaxBlockedCalls is how many calls the node plugin leaves waiting for one dataset's clients, besides one probe for
// each present mount. Each takes a thread, and ends only with its client's answer or connection.
const MaxBlockedCalls = 64

// TooManyBlocked says why a mount is not probed or changed.
const TooManyBlocked = "too many calls still wait for clients that do not answer, so new mounts are not checked: " +
	"delete the FUSE pod"

// withBlocked corrects a state that rests on probes which were not sent.
func withBlocked(state nodemount.State, detail string, mounts []Mount) (nodemount.State, string) {
	switch {
	case !slices.ContainsFunc(mounts, func(m Mount) bool { return m.TooManyBlocked }):
		return state, detail
	case state == nodemount.Serving:
		state = nodemount.Slow
	}
	return state, TooManyBlocked
}
