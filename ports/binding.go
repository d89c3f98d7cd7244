package ports

import (
	"context"

	"github.com/sluice/sluice/domain/dataset"
)

// Bindings manages the dataset's volume and claim.
type Bindings interface {
	// Observe compares what exists with want, or only looks if want is nil.
	Observe(ctx context.Context, want *dataset.Volume) (dataset.Binding, error)
	Update(ctx context.Context, step dataset.BindStep, want *dataset.Volume) error
}
