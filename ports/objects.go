package ports

import (
	"context"

	"github.com/sluice/sluice/domain/engine"
)

// Objects manages the Services, ConfigMaps and NetworkPolicies of the dataset's engine.
type Objects interface {
	// Observe says of each that the dataset has whether it is as in want. A ConfigMap that someone else has made counts
	// as such, for as long as it is wanted.
	Observe(ctx context.Context, want []engine.Object) (map[engine.ObjectRef]bool, error)
	Write(ctx context.Context, object engine.Object) error
	// Delete leaves a ConfigMap that another dataset uses.
	Delete(ctx context.Context, object engine.ObjectRef) error
}
