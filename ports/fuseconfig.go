package ports

import (
	"context"

	"github.com/sluice/sluice/domain/fuseconfig"
)

// FuseConfigs reads what goes into the dataset's configs, and keeps the Secrets that carry them.
type FuseConfigs interface {
	// Source returns another claim of the namespace.
	Source(ctx context.Context, claim string) (fuseconfig.SourceClaim, error)
	// Secrets leaves out those that do not exist. A change to one of the latest refs brings another pass.
	Secrets(ctx context.Context, refs []fuseconfig.SecretRef) (fuseconfig.Secrets, error)
	// Observe returns, by name, the Secrets that Sluice has made.
	Observe(ctx context.Context) (map[string]fuseconfig.Stored, error)
	Write(ctx context.Context, secret fuseconfig.OwnSecret) error
	Delete(ctx context.Context, name string) error
}
