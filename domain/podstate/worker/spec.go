package worker

import (
	"cmp"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// Spec is what a runtime asks of its workers or its masters.
type Spec struct {
	Replicas int
	// Field is where the runtime has Replicas, unless that is spec.replicas.
	Field        string
	Strategy     string
	NodeSelector map[string]string
}

// maxReplicas keeps a slip of the finger from flooding the cluster.
const maxReplicas = 1000

func (w *Spec) Check() *fault.Fault {
	if w == nil || (w.Replicas >= 0 && w.Replicas <= maxReplicas) {
		return nil
	}
	return fault.Invalid(dataset.ReasonInvalidRuntime, "%s is %d", cmp.Or(w.Field, "spec.replicas"), w.Replicas).
		Advise("set it to between 0 and %d", maxReplicas)
}
