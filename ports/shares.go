package ports

import (
	"context"

	"github.com/sluice/sluice/domain/share"
)

// Shares tells the dataset's part in sharing.
type Shares interface {
	// Observe must follow that of Declarations.
	Observe(ctx context.Context) (share.Facts, error)
}
