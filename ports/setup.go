package ports

import (
	"context"

	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/reconcile"
)

// SetupPods manages the dataset's set-up pod.
type SetupPods interface {
	// Observe returns nil if there is no pod of ours.
	Observe(ctx context.Context) (*podstate.SetupPod, error)
	// Create makes the pod, in the place of one that does not run. It returns a fault.Fault while another dataset's
	// pod works on the same subject.
	Create(ctx context.Context, create reconcile.CreateSetupPod) error
	Delete(ctx context.Context) error
}
