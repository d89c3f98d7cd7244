package ports

import (
	"context"

	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate"
)

// Sidecars finds the pods that have the dataset's FUSE container in themselves.
type Sidecars interface {
	Observe(ctx context.Context) ([]podstate.Sidecar, error)
	Refresh(ctx context.Context, pod string, refresh fuseconfig.Refresh) error
	// ConfirmNone returns fault.ErrStale if, past any cache, there is one.
	ConfirmNone(ctx context.Context) error
}
