package webhook

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/mountmode/placement"
)

// placedAnnotation keeps a second call for the same pod from adding the terms again.
const placedAnnotation = fusepod.Prefix + "placed"

// place adds to the pod's affinity. Only required node terms are rewritten, since each must be narrowed.
func (p *patch) place(placement placement.Placement) {
	if p.pod.Annotations[placedAnnotation] != "" ||
		(len(placement.Preferences)+len(placement.Nodes)+len(placement.Beside) == 0) {
		return
	}
	p.addEntries("/metadata/annotations", p.pod.Annotations, map[string]string{placedAnnotation: "true"})
	affinity := ensure(p, "/spec/affinity", p.pod.Spec.Affinity)
	if len(placement.Preferences)+len(placement.Nodes) > 0 {
		p.placeOnNodes(placement, ensure(p, "/spec/affinity/nodeAffinity", affinity.NodeAffinity))
	}
	var beside []corev1.PodAffinityTerm
	for _, key := range placement.Beside {
		beside = append(beside, corev1.PodAffinityTerm{TopologyKey: corev1.LabelHostname,
			Namespaces: []string{key.Namespace}, LabelSelector: &metav1.LabelSelector{
				MatchLabels: map[string]string{fusepod.DatasetLabel: key.Name},
				MatchExpressions: []metav1.LabelSelectorRequirement{
					{Key: fusepod.WorkerLabel, Operator: metav1.LabelSelectorOpExists},
				},
			}})
	}
	if len(beside) > 0 {
		present := len(ensure(p, "/spec/affinity/podAffinity",
			affinity.PodAffinity).RequiredDuringSchedulingIgnoredDuringExecution)
		insert(p, "/spec/affinity/podAffinity/requiredDuringSchedulingIgnoredDuringExecution", present, present, beside)
	}
}

func (p *patch) placeOnNodes(placement placement.Placement, own *corev1.NodeAffinity) {
	var preferred []corev1.PreferredSchedulingTerm
	for _, preference := range placement.Preferences {
		requirement := corev1.NodeSelectorRequirement{
			Key: preference.Label, Operator: corev1.NodeSelectorOpIn, Values: preference.Values,
		}
		if preference.Avoid {
			requirement.Operator = corev1.NodeSelectorOpNotIn
		}
		preferred = append(preferred, corev1.PreferredSchedulingTerm{
			Weight:     int32(preference.Weight),
			Preference: corev1.NodeSelectorTerm{MatchExpressions: []corev1.NodeSelectorRequirement{requirement}},
		})
	}
	present := len(own.PreferredDuringSchedulingIgnoredDuringExecution)
	insert(p, "/spec/affinity/nodeAffinity/preferredDuringSchedulingIgnoredDuringExecution", present, present,
		preferred)
	var terms []corev1.NodeSelectorTerm
	for _, node := range placement.Nodes {
		terms = append(terms, fusepod.NamedNode(node))
	}
	if len(terms) > 0 {
		add(p, "/spec/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution",
			fusepod.Narrow(own.RequiredDuringSchedulingIgnoredDuringExecution, terms))
	}
}

// ensure adds an empty object at path if the pod has none there.
func ensure[T any](p *patch, path string, present *T) *T {
	if present == nil {
		present = new(T)
		add(p, path, struct{}{})
	}
	return present
}
