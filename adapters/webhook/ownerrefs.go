package webhook

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"gomodules.xyz/jsonpatch/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
)

// ImportsPath is where the API server sends objects that were exported with their owner references.
const ImportsPath = "/mutate-exported"

// Imports removes references to a Dataset or claim of another cluster. The garbage collector would take such an owner
// for deleted, and delete the object before the controller could mend it.
type Imports struct{ Live client.Reader }

// Handle leaves owners of other kinds alone, because Fluid did not set them.
func (h Imports) Handle(ctx context.Context, req admission.Request) admission.Response {
	var object metav1.PartialObjectMetadata
	if err := json.Unmarshal(req.Object.Raw, &object); err != nil {
		return admission.Errored(http.StatusBadRequest, fmt.Errorf("decode the object: %w", err))
	}
	var removals []jsonpatch.Operation
	for i, ref := range slices.Backward(object.OwnerReferences) {
		var owner client.Object
		switch {
		case ref.APIVersion == v1alpha1.GroupVersion.String() && ref.Kind == "Dataset":
			owner = &v1alpha1.Dataset{}
		case ref.APIVersion == "v1" && ref.Kind == "PersistentVolumeClaim":
			owner = &corev1.PersistentVolumeClaim{}
		default:
			continue
		}
		err := h.Live.Get(ctx, client.ObjectKey{Namespace: req.Namespace, Name: ref.Name}, owner)
		if client.IgnoreNotFound(err) != nil {
			return admission.Errored(http.StatusInternalServerError,
				fmt.Errorf("look for owner %s %s: %w", ref.Kind, ref.Name, err))
		}
		if owner.GetUID() != ref.UID {
			removals = append(removals,
				jsonpatch.NewOperation("remove", fmt.Sprint("/metadata/ownerReferences/", i), nil))
		}
	}
	return admission.Patched("", removals...)
}
