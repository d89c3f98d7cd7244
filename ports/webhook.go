package ports

import (
	"context"

	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

// Claims tells what the claims of one pod are.
type Claims interface {
	// Resolve returns the dataset behind a claim, or nil for any other claim. It returns a fault.Fault if the claim
	// or a part of the dataset is missing. With fresh set, it looks past any cache.
	Resolve(ctx context.Context, claim string, fresh bool) (*sidecar.Source, error)
}
