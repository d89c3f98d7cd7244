package worker

import (
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// Spec is what a runtime asks of its workers.
type Spec struct {
	Replicas     int
	Strategy     string
	NodeSelector map[string]string
}

// maxReplicas keeps a slip of the finger from flooding the cluster.
const maxReplicas = 1000

func (w *Spec) Check() *fault.Fault {
	if w == nil || (w.Replicas >= 0 && w.Replicas <= maxReplicas) {
		return nil
	}
	return fault.Invalid(dataset.ReasonInvalidRuntime, "spec.replicas is %d", w.Replicas).
		Advise("set it to between 0 and %d", maxReplicas)
}
