package ports

import (
	"context"

	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/explain/status"
)

// Declarations gives the Dataset and its runtime.
type Declarations interface {
	Observe() engine.Declaration
	// AddFinalizers also makes the Dataset own the runtime.
	AddFinalizers(ctx context.Context) error
	// RemoveFinalizers lets those go that are being deleted. A Dataset takes its runtime with it.
	RemoveFinalizers(ctx context.Context) error
	// Report shows the status on both, with an event for each new problem. It writes nothing if nothing changed.
	Report(ctx context.Context, s status.Status) error
}
