package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// VineyardRuntime serves the Dataset of the same name as a Vineyard object store.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.currentWorkerNumberScheduled,selectorpath=.status.selector
// +kubebuilder:resource:shortName=v6d,categories=fluid
// +kubebuilder:printcolumn:name="Ready Masters",type=integer,JSONPath=`.status.masterNumberReady`,priority=10
// +kubebuilder:printcolumn:name="Desired Masters",type=integer,JSONPath=`.status.desiredMasterNumberScheduled`,priority=10
// +kubebuilder:printcolumn:name="Master Phase",type=string,JSONPath=`.status.masterPhase`
// +kubebuilder:printcolumn:name="Ready Workers",type=integer,JSONPath=`.status.workerNumberReady`
// +kubebuilder:printcolumn:name="Desired Workers",type=integer,JSONPath=`.status.desiredWorkerNumberScheduled`
// +kubebuilder:printcolumn:name="Worker Phase",type=string,JSONPath=`.status.workerPhase`
// +kubebuilder:printcolumn:name="Ready Fuses",type=integer,JSONPath=`.status.fuseNumberReady`,priority=10
// +kubebuilder:printcolumn:name="Desired Fuses",type=integer,JSONPath=`.status.desiredFuseNumberScheduled`,priority=10
// +kubebuilder:printcolumn:name="Fuse Phase",type=string,JSONPath=`.status.fusePhase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 48 && self.metadata.name.matches('^[a-z][-a-z0-9]*$')",message="the name must be the Dataset's, and goes into those of Services: start with a letter, and use at most 48 characters and no dots"
type VineyardRuntime struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   VineyardRuntimeSpec `json:"spec,omitzero,omitempty"`
	Status RuntimeStatus       `json:"status,omitzero,omitempty"`
}

// VineyardRuntimeList is a list of VineyardRuntimes.
// +kubebuilder:object:root=true
type VineyardRuntimeList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []VineyardRuntime `json:"items"`
}

// VineyardRuntimeSpec describes etcd, the workers, and the pods that fill the volume.
type VineyardRuntimeSpec struct {
	// Replicas is the number of workers, at most 1,000. A node takes one.
	// +kubebuilder:default=0
	Replicas int32 `json:"replicas,omitempty"`
	// UpdateStrategy says how masters and workers follow a change: InPlaceIfPossible (the default), InPlace, ReCreate
	// or OnDelete.
	UpdateStrategy string `json:"updateStrategy,omitempty"`
	// Master describes etcd.
	Master VineyardMaster `json:"master,omitzero,omitempty"`
	// Worker describes vineyardd.
	Worker VineyardComponent `json:"worker,omitzero,omitempty"`
	// Fuse describes the pod that fills the volume on each node.
	Fuse VineyardFuse `json:"fuse,omitzero,omitempty"`
	// TieredStore has a MEM level, the size of each worker's store (4Gi by default), and may have an SSD level to spill
	// to.
	TieredStore TieredStore `json:"tieredstore,omitzero,omitempty"`
	// Volumes can be named by volumeMounts.
	Volumes []corev1.Volume `json:"volumes,omitempty"`
	// PodMetadata is added to all pods. That of a component wins.
	PodMetadata PodMetadata `json:"podMetadata,omitzero,omitempty"`
	// ImagePullSecrets are for all pods.
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`
	// DisablePrometheus is accepted and has no effect: no exporter runs.
	DisablePrometheus bool `json:"disablePrometheus,omitempty"`
}

// VineyardComponent describes etcd's pods or the workers.
type VineyardComponent struct {
	VersionSpec `json:",inline"`
	EnginePod   `json:",inline"`

	// Replicas is the number of etcd members, 1 by default. For workers, see spec.replicas.
	// +kubebuilder:validation:Minimum=1
	Replicas int32 `json:"replicas,omitempty"`
	// Ports sets client and peer for etcd, and rpc for workers.
	Ports map[string]int32 `json:"ports,omitempty"`
	// Options of a worker are vineyardd.reserve.memory, etcd.prefix and wait.etcd.timeout. etcd has none.
	Options map[string]string `json:"options,omitempty"`
}

// VineyardMaster describes etcd.
type VineyardMaster struct {
	VineyardComponent `json:",inline"`

	// Endpoint names an etcd of your own, so that none is started.
	Endpoint ExternalEndpoint `json:"endpoint,omitzero,omitempty"`
}

// ExternalEndpoint names an etcd.
type ExternalEndpoint struct {
	// URI is its address, or several joined by commas.
	URI string `json:"uri,omitempty"`
	// Options can have etcd.prefix.
	Options map[string]string `json:"options,omitempty"`
	// EncryptOptions is reported as ignored.
	EncryptOptions []EncryptOption `json:"encryptOptions,omitempty"`
}

// VineyardFuse describes the pod that fills the volume.
type VineyardFuse struct {
	VersionSpec `json:",inline"`
	EnginePod   `json:",inline"`

	// Options are flags of a vineyardd in this pod, which runs if size is set and is not 0.
	Options map[string]string `json:"options,omitempty"`
	// CleanPolicy says when an idle pod goes: OnRuntimeDeleted (the default), OnDemand or OnFuseChanged.
	CleanPolicy string `json:"cleanPolicy,omitempty"`
}
