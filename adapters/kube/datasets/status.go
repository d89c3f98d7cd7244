package datasets

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// StatusOf returns a Dataset's conditions and problems.
func StatusOf(d *v1alpha1.Dataset) (conditions []dataset.Condition, problems []dataset.Problem) {
	for _, c := range d.Status.Conditions {
		conditions = append(conditions, dataset.Condition{
			Type: c.Type, True: c.Status == metav1.ConditionTrue, Reason: fault.Reason(c.Reason), Message: c.Message,
		})
	}
	for _, p := range d.Status.Problems {
		problems = append(problems, dataset.Problem{Condition: p.Condition, Fault: &fault.Fault{
			Reason: fault.Reason(p.Reason), Message: p.Message, Remedy: p.Remedy, Mount: p.Mount, Node: p.Node,
			Pod: p.Pod,
		}})
	}
	return conditions, problems
}
