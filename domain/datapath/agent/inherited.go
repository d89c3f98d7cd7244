package agent

import (
	"time"

	"github.com/sluice/sluice/domain/datapath/client"
)

// WarnFor is how long a loss is shown. Its event stays longer.
const WarnFor = 10 * time.Minute

// Inherited is what the agent before this one had not stored when it was killed.
type Inherited struct {
	Left client.Unstored
	// Kept is true if its emptyDir is still there, as after a restart of the container in the same pod.
	Kept  bool
	Since time.Time
	// counted is true once the mounts have said how much of it they have found.
	counted bool
}

// Add returns the mounts' status with what was inherited. Complete is true if every mount has looked at its cache.
func (i *Inherited) Add(status client.Status, complete bool, now time.Time) client.Status {
	i.counted = i.counted || complete
	switch lost := i.Left.Volatile && !i.Kept; {
	case !i.Left.Any():
	case lost && now.Sub(i.Since) < WarnFor:
		status.Warnings = client.Warn(status.Warnings, client.Abandoned(i.Left))
	case !lost && !i.counted && !status.Unstored.Any():
		status.Unstored = i.Left
	}
	return status
}
