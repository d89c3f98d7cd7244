package podstate

import (
	"fmt"
	"time"

	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
)

// Sidecar is an unfinished pod that has the dataset's FUSE container in itself.
type Sidecar struct {
	Name string
	// Revision is that of the FUSE pod that the same spec would have given.
	Revision string
	// Secrets names the directories in SecretsDir.
	Secrets []string
	Refresh fuseconfig.Refresh
	// Scheduled is false while the pod has no node, and so no copy of the config.
	Scheduled bool
	// Container names the sidecar, or the installer that it waits for. State is its state while it waits to start.
	Container string
	State     ContainerState
}

// Problem says why the sidecar cannot start. One that is starting for the first time, or has ended with its pod, has
// none.
func (s Sidecar) Problem(namespace string) *fault.Fault {
	if s.State.Reason == "" {
		return nil
	}
	return s.State.Problem(fmt.Sprintf("the sidecar of pod %s/%s", namespace, s.Name), namespace,
		s.Name+" -c "+s.Container).At("", s.Name)
}

// Sent reports whether the sidecar has had all the refreshes that it gets for the revision.
func (s Sidecar) Sent(revision string) bool {
	return s.StartsWith(revision) ||
		(s.Refresh.Revision == revision && s.Refresh.Attempt >= fuseconfig.UnconfirmedRefreshes)
}

// StartsWith reports whether the sidecar has never had another revision, and so cannot be using older keys.
func (s Sidecar) StartsWith(revision string) bool {
	return !s.Scheduled || (s.Refresh.Revision == revision && s.Refresh.Attempt == 0)
}

// NextRefresh returns the refresh that the sidecar needs now, if any, and how soon to ask again.
func (s Sidecar) NextRefresh(revision string, now time.Time) (*fuseconfig.Refresh, time.Duration) {
	if s.Sent(revision) {
		return nil, 0
	}
	return s.Refresh.Next(revision, now)
}
