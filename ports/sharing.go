package ports

import (
	"context"

	"github.com/sluice/sluice/domain/dataset"
)

// Sharing tells the dataset's owner and guests.
type Sharing interface {
	Observe(ctx context.Context) (dataset.Sharing, error)
}
