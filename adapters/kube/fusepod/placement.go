package fusepod

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/podstate/worker"
)

const (
	// WorkerLabel is on the workers of every dataset.
	WorkerLabel    = "fluid.io/dataset"
	placementLabel = "fluid.io/dataset-placement"
	exclusive      = "Exclusive"
)

func (t Template) placement() string { return cmp.Or(t.Workers.Dataset.Placement, exclusive) }

// affinity adds to that of a class's template, which may be nil. Masters are placed freely, unless they need the data.
func (t Template) affinity(c engine.Container, own *corev1.Affinity) *corev1.Affinity {
	ours := t.workerAffinity(c.Dir.Dataset)
	if c.Role == dataset.Master {
		ours.PodAffinity, ours.PodAntiAffinity = &corev1.PodAffinity{}, &corev1.PodAntiAffinity{}
		if !c.WithData {
			ours.NodeAffinity = nil
		}
	}
	apart := &ours.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	if c.OnePerNode {
		*apart = append(*apart, corev1.PodAffinityTerm{
			TopologyKey:   corev1.LabelHostname,
			LabelSelector: &metav1.LabelSelector{MatchLabels: Selector(c.Dir, c.Role)},
		})
	}
	if own == nil {
		return ours
	}
	if theirs := own.PodAntiAffinity; theirs != nil {
		prefers := &ours.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution
		*apart = append(*apart, theirs.RequiredDuringSchedulingIgnoredDuringExecution...)
		*prefers = append(*prefers, theirs.PreferredDuringSchedulingIgnoredDuringExecution...)
	}
	if theirs := own.NodeAffinity; theirs != nil && ours.NodeAffinity != nil {
		required := &theirs.RequiredDuringSchedulingIgnoredDuringExecution
		*required = Narrow(*required,
			ours.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms)
	}
	ours.PodAffinity, ours.NodeAffinity = cmp.Or(own.PodAffinity, ours.PodAffinity),
		cmp.Or(own.NodeAffinity, ours.NodeAffinity)
	return ours
}

// Selector returns the labels of a role's pods.
func Selector(dir dataset.Dir, role dataset.Role) map[string]string {
	return map[string]string{DatasetLabel: dir.Dataset.Name, RoleLabel: dir.ContainerOf(role)}
}

// workerAffinity keeps workers apart within their namespace, as Fluid does, and draws them to nodes that have readers.
func (t Template) workerAffinity(key dataset.Key) *corev1.Affinity {
	onNodeOf := func(selector metav1.LabelSelector) corev1.PodAffinityTerm {
		return corev1.PodAffinityTerm{TopologyKey: corev1.LabelHostname, LabelSelector: &selector}
	}
	anyWorker := onNodeOf(metav1.LabelSelector{
		MatchExpressions: []metav1.LabelSelectorRequirement{{Key: WorkerLabel, Operator: metav1.LabelSelectorOpExists}},
	})
	apart := &corev1.PodAntiAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{anyWorker},
	}
	if t.placement() != exclusive {
		apart.RequiredDuringSchedulingIgnoredDuringExecution[0] = onNodeOf(metav1.LabelSelector{
			MatchLabels: map[string]string{placementLabel: exclusive},
		})
		apart.PreferredDuringSchedulingIgnoredDuringExecution = []corev1.WeightedPodAffinityTerm{
			{Weight: 100, PodAffinityTerm: anyWorker},
		}
	}
	fusePods := onNodeOf(metav1.LabelSelector{
		MatchLabels: map[string]string{DatasetLabel: key.Name},
		MatchExpressions: []metav1.LabelSelectorRequirement{
			{Key: WorkerLabel, Operator: metav1.LabelSelectorOpDoesNotExist},
		},
	})
	affinity := &corev1.Affinity{
		PodAntiAffinity: apart,
		PodAffinity: &corev1.PodAffinity{
			PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{
				{Weight: 50, PodAffinityTerm: fusePods},
			},
		},
	}
	if asked := t.Workers.Dataset.NodeAffinity; asked != nil && asked.Required != nil {
		affinity.NodeAffinity = &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: asked.Required}
	}
	return affinity
}

// place goes by the node's name, which need not be its hostname label. It drops the other preferences, which could
// outweigh it.
func place(affinity *corev1.Affinity, pin worker.Affinity) {
	if pin.Node == "" {
		return
	}
	affinity.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution = nil
	affinity.PodAffinity.PreferredDuringSchedulingIgnoredDuringExecution = nil
	if len(affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution) == 0 {
		affinity.PodAffinity = nil
	}
	affinity.NodeAffinity = cmp.Or(affinity.NodeAffinity, &corev1.NodeAffinity{})
	nodes, term := affinity.NodeAffinity, NamedNode(pin.Node)
	if pin.Required {
		nodes.RequiredDuringSchedulingIgnoredDuringExecution = Narrow(
			nodes.RequiredDuringSchedulingIgnoredDuringExecution, []corev1.NodeSelectorTerm{term})
	} else {
		nodes.PreferredDuringSchedulingIgnoredDuringExecution = []corev1.PreferredSchedulingTerm{
			{Weight: 100, Preference: term},
		}
	}
}

// NamedNode returns the term that matches one node.
func NamedNode(name string) corev1.NodeSelectorTerm {
	return corev1.NodeSelectorTerm{
		MatchFields: []corev1.NodeSelectorRequirement{
			{Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpIn, Values: []string{name}},
		},
	}
}

// Narrow returns a selector for the nodes that match both the selector, if there is one, and any of the terms.
func Narrow(selector *corev1.NodeSelector, terms []corev1.NodeSelectorTerm) *corev1.NodeSelector {
	if selector == nil {
		return &corev1.NodeSelector{NodeSelectorTerms: terms}
	}
	narrowed := &corev1.NodeSelector{}
	for _, own := range selector.NodeSelectorTerms {
		for _, term := range terms {
			both := own.DeepCopy()
			if len(own.MatchExpressions)+len(own.MatchFields) > 0 { // an empty term matches no node, and must stay so
				both.MatchExpressions, both.MatchFields = append(both.MatchExpressions, term.MatchExpressions...),
					append(both.MatchFields, term.MatchFields...)
			}
			narrowed.NodeSelectorTerms = append(narrowed.NodeSelectorTerms, *both)
		}
	}
	return narrowed
}
