package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// PersistentPodState records the node of each of a runtime's workers, so that a new pod can return to its cache.
// Sluice makes and removes it; users only read it.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Updated",type=date,JSONPath=`.status.lastUpdateTime`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type PersistentPodState struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   PersistentPodStateSpec   `json:"spec,omitzero,omitempty"`
	Status PersistentPodStateStatus `json:"status,omitzero,omitempty"`
}

// PersistentPodStateList is a list of PersistentPodStates.
// +kubebuilder:object:root=true
type PersistentPodStateList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []PersistentPodState `json:"items"`
}

// PersistentPodStateSpec is empty.
type PersistentPodStateSpec struct{}

// PersistentPodStateStatus holds the nodes.
type PersistentPodStateStatus struct {
	// PodStates maps a worker's name to where it was last ready.
	PodStates map[string]PodState `json:"podStates,omitempty"`
	// LastUpdateTime is when podStates last changed.
	LastUpdateTime *metav1.Time `json:"lastUpdateTime,omitempty"`
}

// PodState is where a worker was last ready.
type PodState struct {
	// NodeName is the name of the Node object.
	NodeName string `json:"nodeName,omitempty"`
}
