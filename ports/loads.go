package ports

import (
	"context"

	"github.com/sluice/sluice/domain/operation/load"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/reconcile"
)

// Loads manages the DataLoads that name the dataset.
type Loads interface {
	// Observe returns them by name. Of those that are being deleted, it returns only what Delete has yet to let go.
	Observe(ctx context.Context) ([]load.Load, error)
	// Report shows the state, with an event for a new outcome or wait.
	Report(ctx context.Context, name string, state load.State) error
	Delete(ctx context.Context, name string) error
}

// LoadPods manages the pods of the loads that run in one of their own.
type LoadPods interface {
	Observe(ctx context.Context) ([]podstate.LoadPod, error)
	Create(ctx context.Context, create reconcile.CreateLoadPod) error
	Delete(ctx context.Context, name string) error
}
