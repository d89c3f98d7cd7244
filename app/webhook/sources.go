// Package admission is the use case that finds the datasets of a pod which is being created.
package webhook

import (
	"context"
	"time"

	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
	"github.com/sluice/sluice/ports"
)

const lookAgain = 100 * time.Millisecond

// Sources returns the datasets among the volumes, by claim. What is missing may be a moment behind the pod in the
// same apply, and a pod cannot get a sidecar later, so it is waited for as long as patience allows.
func Sources(
	ctx context.Context, claims ports.Claims, volumes []sidecar.Volume, wait time.Duration,
) (map[string]sidecar.Source, error) {
	sources, deadline := map[string]sidecar.Source{}, time.Now().Add(wait)
	for _, volume := range volumes {
		source, err := claims.Resolve(ctx, volume.Claim, false)
		for pause := time.Duration(0); fault.From(err) != nil; pause = lookAgain {
			if pause > 0 && (fault.From(err).Kind != fault.KindWaiting || time.Until(deadline) < pause) {
				break
			}
			select {
			case <-ctx.Done():
				return nil, err
			case <-time.After(pause):
			}
			source, err = claims.Resolve(ctx, volume.Claim, true)
		}
		if err != nil {
			return nil, err
		}
		if source != nil {
			sources[volume.Claim] = *source
		}
	}
	return sources, nil
}
