package kube

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
)

// AwaitKinds returns once no kind is missing. Helm starts the pods together with the kinds' definitions.
func AwaitKinds(ctx context.Context, c client.Client, log *slog.Logger) error {
	var logged sync.Once
	return wait.PollUntilContextCancel(ctx, 250*time.Millisecond, true, func(context.Context) (bool, error) {
		missing, err := MissingKinds(c)
		if len(missing) > 0 {
			logged.Do(func() {
				log.Warn("waiting for these kinds: if this lasts, install the chart's CRDs", "kinds", missing)
			})
		}
		return len(missing) == 0, err
	})
}

// MissingKinds names those of Sluice's kinds that the API server does not serve. Every user may ask.
func MissingKinds(c client.Client) (missing []string, _ error) {
	known := c.Scheme().AllKnownTypes()
	for kind := range known {
		_, listable := known[kind.GroupVersion().WithKind(kind.Kind+"List")]
		if !listable || (kind.GroupVersion() != v1alpha1.GroupVersion && kind.GroupVersion() != record.GroupVersion) {
			continue
		}
		if _, err := c.RESTMapper().RESTMapping(kind.GroupKind(), kind.Version); meta.IsNoMatchError(err) {
			missing = append(missing, kind.Kind)
		} else if err != nil {
			return nil, err
		}
	}
	slices.Sort(missing)
	return missing, nil
}
