package controller

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/sluice/sluice/adapters/kube"
	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
)

// InstallProfiles makes the chart's ready profiles. The chart cannot hold them itself, because Helm cannot
// install an object in the release that defines its kind.
func InstallProfiles(
	ctx context.Context, reader client.Reader, writer client.Writer,
	profiles map[string]v1alpha1.ThinRuntimeProfileSpec,
) error {
	for name, spec := range profiles {
		seen, err := kube.Find[v1alpha1.ThinRuntimeProfile](ctx, reader, client.ObjectKey{Name: name})
		switch {
		case err != nil:
		case seen == nil:
			meta := metav1.ObjectMeta{Name: name, Labels: map[string]string{fusepod.BuiltInLabel: "true"}}
			err = writer.Create(ctx, &v1alpha1.ThinRuntimeProfile{ObjectMeta: meta, Spec: spec})
		case seen.Labels[fusepod.BuiltInLabel] != "true":
			log.FromContext(ctx).Info("leaving a profile alone that has the name of a built-in one", "profile", name)
		case !equality.Semantic.DeepEqual(seen.Spec, spec):
			seen.Spec = spec
			err = writer.Update(ctx, seen)
		}
		if err != nil {
			return fmt.Errorf("install profile %s: %w", name, err)
		}
	}
	return nil
}
