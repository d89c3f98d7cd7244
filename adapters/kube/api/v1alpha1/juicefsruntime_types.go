package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// JuiceFSRuntime serves the Dataset of the same name from a JuiceFS volume.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.currentWorkerNumberScheduled,selectorpath=.status.selector
// +kubebuilder:resource:shortName=juicefs,categories=fluid
// +kubebuilder:printcolumn:name="Ready Workers",type=integer,JSONPath=`.status.workerNumberReady`
// +kubebuilder:printcolumn:name="Updated Workers",type=integer,JSONPath=`.status.workerNumberUpdated`
// +kubebuilder:printcolumn:name="Desired Workers",type=integer,JSONPath=`.status.desiredWorkerNumberScheduled`
// +kubebuilder:printcolumn:name="Worker Phase",type=string,JSONPath=`.status.workerPhase`
// +kubebuilder:printcolumn:name="Ready Fuses",type=integer,JSONPath=`.status.fuseNumberReady`,priority=10
// +kubebuilder:printcolumn:name="Desired Fuses",type=integer,JSONPath=`.status.desiredFuseNumberScheduled`,priority=10
// +kubebuilder:printcolumn:name="Fuse Phase",type=string,JSONPath=`.status.fusePhase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 63 && !self.metadata.name.contains('.')",message="the name must be the Dataset's: use at most 63 characters and no dots"
type JuiceFSRuntime struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   JuiceFSRuntimeSpec `json:"spec,omitzero,omitempty"`
	Status RuntimeStatus      `json:"status,omitzero,omitempty"`
}

// JuiceFSRuntimeList is a list of JuiceFSRuntimes.
// +kubebuilder:object:root=true
type JuiceFSRuntimeList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []JuiceFSRuntime `json:"items"`
}

// JuiceFSRuntimeSpec describes the clients and their caches. The Dataset names the volume.
type JuiceFSRuntimeSpec struct {
	// Replicas is the number of cache workers, at most 1,000.
	// +kubebuilder:default=0
	Replicas int32 `json:"replicas,omitempty"`
	// UpdateStrategy says how workers follow a change: InPlaceIfPossible (the default), InPlace, ReCreate or OnDelete.
	// With OnDelete, FUSE pods too are not replaced under their readers.
	UpdateStrategy string `json:"updateStrategy,omitempty"`
	// JuiceFSVersion is the workers' image.
	JuiceFSVersion VersionSpec `json:"juicefsVersion,omitzero,omitempty"`
	// Worker describes the cache workers.
	Worker JuiceFSComponent `json:"worker,omitzero,omitempty"`
	// Fuse describes the FUSE container.
	Fuse JuiceFSFuse `json:"fuse,omitzero,omitempty"`
	// TieredStore is each client's cache.
	TieredStore TieredStore `json:"tieredstore,omitzero,omitempty"`
	// Configs are further flags of format or auth, without their dashes, such as trash-days=0.
	Configs []string `json:"configs,omitempty"`
	// Volumes can be named by worker.volumeMounts and fuse.volumeMounts.
	Volumes []corev1.Volume `json:"volumes,omitempty"`
	// VolumeClaimTemplates give each worker claims of its own, named <template>-<worker>. Each must be named by
	// worker.volumeMounts. An edit applies only to claims that are made afterwards.
	VolumeClaimTemplates []ClaimTemplate `json:"volumeClaimTemplates,omitempty"`
	// PodMetadata is added to all pods. That of worker or fuse wins.
	PodMetadata PodMetadata `json:"podMetadata,omitzero,omitempty"`
	// Management can turn the size and file count off.
	Management Management `json:"management,omitzero,omitempty"`
	// Master is accepted and has no effect.
	Master *JuiceFSComponent `json:"master,omitempty"`
	// JobWorker is accepted and has no effect.
	JobWorker *JuiceFSComponent `json:"jobWorker,omitempty"`
	// InitUsers is accepted and has no effect.
	InitUsers *InitUsers `json:"initUsers,omitempty"`
	// RunAs is accepted and has no effect.
	RunAs *User `json:"runAs,omitempty"`
	// DisablePrometheus is accepted and has no effect.
	DisablePrometheus bool `json:"disablePrometheus,omitempty"`
}

// ClaimTemplate describes a PersistentVolumeClaim.
type ClaimTemplate struct {
	// Embedding TypeMeta here would make controller-gen take the type for a kind of its own.

	// APIVersion is accepted and has no effect.
	APIVersion string `json:"apiVersion,omitempty"`
	// Kind is accepted and has no effect.
	Kind string `json:"kind,omitempty"`
	// Metadata gives the template's name, and the claims' labels and annotations.
	metav1.ObjectMeta `json:"metadata,omitempty"`
	// Spec of the claims.
	Spec corev1.PersistentVolumeClaimSpec `json:"spec,omitzero,omitempty"`
	// Status is accepted and has no effect.
	Status *corev1.PersistentVolumeClaimStatus `json:"status,omitempty"`
}

// JuiceFSContainer holds the settings that FUSE containers and workers have in common.
type JuiceFSContainer struct {
	// Options of the mount command, without their dashes. They override all others.
	Options map[string]string `json:"options,omitempty"`
	// Env adds variables.
	Env []corev1.EnvVar `json:"env,omitempty"`
	// Resources of the container.
	Resources corev1.ResourceRequirements `json:"resources,omitzero,omitempty"`
	// NodeSelector limits the nodes. For fuse it also limits the readers.
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`
	// VolumeMounts name entries of spec.volumes. One at a cache directory takes the place of the tier's volume.
	VolumeMounts []corev1.VolumeMount `json:"volumeMounts,omitempty"`
	// PodMetadata is added to the pods.
	PodMetadata PodMetadata `json:"podMetadata,omitzero,omitempty"`
	// NetworkMode is HostNetwork (the default) or ContainerNetwork.
	NetworkMode NetworkMode `json:"networkMode,omitempty"`
	// ServiceAccountName gives the pods a workload identity. Without it, no token is mounted.
	ServiceAccountName string `json:"serviceAccountName,omitempty"`
}

// JuiceFSComponent describes the cache workers.
type JuiceFSComponent struct {
	JuiceFSContainer `json:",inline"`

	// Replicas is accepted and has no effect; see spec.replicas.
	// +kubebuilder:validation:Minimum=1
	Replicas int32 `json:"replicas,omitempty"`
	// Ports is accepted and has no effect.
	Ports []corev1.ContainerPort `json:"ports,omitempty"`
	// Enabled is accepted and has no effect.
	Enabled bool `json:"enabled,omitempty"`
}

// JuiceFSFuse describes the FUSE container.
type JuiceFSFuse struct {
	VersionSpec      `json:",inline"`
	JuiceFSContainer `json:",inline"`

	// CleanPolicy says when an idle FUSE pod goes: OnRuntimeDeleted (the default), OnDemand or OnFuseChanged.
	CleanPolicy string `json:"cleanPolicy,omitempty"`
	// PrestartNodeSelector starts FUSE pods on the nodes with all of these labels before any reader arrives.
	PrestartNodeSelector map[string]string `json:"prestartNodeSelector,omitempty"`
}
