package ports

import (
	"context"

	"github.com/sluice/sluice/domain/load"
)

// Loads manages the DataLoads that name the dataset.
type Loads interface {
	// Observe returns them by name. It leaves out those that are being deleted, and lets them go.
	Observe(ctx context.Context) ([]load.Load, error)
	// Report shows the state, with an event for a new outcome or wait. It writes nothing if nothing changed.
	Report(ctx context.Context, name string, state load.State) error
	Remove(ctx context.Context, name string) error
}
