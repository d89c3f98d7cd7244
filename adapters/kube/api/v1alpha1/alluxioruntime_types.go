package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// AlluxioRuntime serves the Dataset of the same name through an Alluxio 2.9 cluster of its own.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.currentWorkerNumberScheduled,selectorpath=.status.selector
// +kubebuilder:resource:shortName=alluxio,categories=fluid
// +kubebuilder:printcolumn:name="Ready Masters",type=integer,JSONPath=`.status.masterNumberReady`,priority=10
// +kubebuilder:printcolumn:name="Desired Masters",type=integer,JSONPath=`.status.desiredMasterNumberScheduled`,priority=10
// +kubebuilder:printcolumn:name="Master Phase",type=string,JSONPath=`.status.masterPhase`
// +kubebuilder:printcolumn:name="Ready Workers",type=integer,JSONPath=`.status.workerNumberReady`
// +kubebuilder:printcolumn:name="Desired Workers",type=integer,JSONPath=`.status.desiredWorkerNumberScheduled`
// +kubebuilder:printcolumn:name="Worker Phase",type=string,JSONPath=`.status.workerPhase`
// +kubebuilder:printcolumn:name="Ready Fuses",type=integer,JSONPath=`.status.fuseNumberReady`,priority=10
// +kubebuilder:printcolumn:name="Desired Fuses",type=integer,JSONPath=`.status.desiredFuseNumberScheduled`,priority=10
// +kubebuilder:printcolumn:name="Fuse Phase",type=string,JSONPath=`.status.fusePhase`
// +kubebuilder:printcolumn:name="API Gateway",type=string,JSONPath=`.status.apiGateway.endpoint`,priority=10
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 48 && self.metadata.name.matches('^[a-z][-a-z0-9]*$')",message="the name must be the Dataset's, and goes into those of Services: start with a letter, and use at most 48 characters and no dots"
type AlluxioRuntime struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   AlluxioRuntimeSpec `json:"spec,omitzero,omitempty"`
	Status RuntimeStatus      `json:"status,omitzero,omitempty"`
}

// AlluxioRuntimeList is a list of AlluxioRuntimes.
// +kubebuilder:object:root=true
type AlluxioRuntimeList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []AlluxioRuntime `json:"items"`
}

// AlluxioRuntimeSpec describes the master, the workers and the FUSE client.
type AlluxioRuntimeSpec struct {
	// Replicas is the number of workers, at most 1,000. A node takes one.
	// +kubebuilder:default=0
	Replicas int32 `json:"replicas,omitempty"`
	// UpdateStrategy says how masters and workers follow a change: InPlaceIfPossible (the default), InPlace, ReCreate
	// or OnDelete. With OnDelete, FUSE pods too are not replaced under their readers.
	UpdateStrategy string `json:"updateStrategy,omitempty"`
	// AlluxioVersion is the image of all pods, unless fuse names its own.
	AlluxioVersion VersionSpec `json:"alluxioVersion,omitzero,omitempty"`
	// TieredStore is each worker's cache.
	TieredStore TieredStore `json:"tieredstore,omitzero,omitempty"`
	// Properties are Alluxio's, for every process.
	Properties map[string]string `json:"properties,omitempty"`
	// JvmOptions are added to every JVM.
	JvmOptions []string `json:"jvmOptions,omitempty"`
	// Data limits the copies of a block.
	Data AlluxioData `json:"data,omitzero,omitempty"`
	// Master describes the master.
	Master AlluxioComponent `json:"master,omitzero,omitempty"`
	// JobMaster describes the job master, which runs in the master's pod.
	JobMaster AlluxioComponent `json:"jobMaster,omitzero,omitempty"`
	// Worker describes the workers.
	Worker AlluxioComponent `json:"worker,omitzero,omitempty"`
	// JobWorker describes the job worker in each worker's pod.
	JobWorker AlluxioComponent `json:"jobWorker,omitzero,omitempty"`
	// APIGateway describes the REST and S3 proxy, which runs in the master's pod if it is enabled.
	APIGateway AlluxioComponent `json:"apiGateway,omitzero,omitempty"`
	// Fuse describes the FUSE container.
	Fuse AlluxioFuse `json:"fuse,omitzero,omitempty"`
	// Volumes can be named by volumeMounts.
	Volumes []corev1.Volume `json:"volumes,omitempty"`
	// HadoopConfig names a ConfigMap that has hdfs-site.xml, core-site.xml or both.
	HadoopConfig string `json:"hadoopConfig,omitempty"`
	// PodMetadata is added to all pods. That of a component wins.
	PodMetadata PodMetadata `json:"podMetadata,omitzero,omitempty"`
	// ImagePullSecrets are for all pods.
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`
	// Management can turn the size and file count off.
	Management Management `json:"management,omitzero,omitempty"`
	// DisablePrometheus takes the label monitor=alluxio_runtime_metrics off the master's Service.
	DisablePrometheus bool `json:"disablePrometheus,omitempty"`
	// RunAs is reported as ignored.
	RunAs *User `json:"runAs,omitempty"`
	// InitUsers is reported as ignored.
	InitUsers *InitUsers `json:"initUsers,omitempty"`
}

// AlluxioData limits the copies of a block.
type AlluxioData struct {
	// Replicas is the most copies that the cache keeps. The default is 1, or what a DataLoad asks for.
	Replicas int32 `json:"replicas,omitempty"`
	// Pin is reported as ignored.
	Pin bool `json:"pin,omitempty"`
}

// AlluxioComponent describes one of Alluxio's processes. One that runs in another's pod takes only resources, ports and
// jvmOptions.
type AlluxioComponent struct {
	EnginePod `json:",inline"`

	// Properties override those of the spec in these pods.
	Properties map[string]string `json:"properties,omitempty"`
	// JvmOptions follow those of the spec.
	JvmOptions []string `json:"jvmOptions,omitempty"`
	// Ports sets rpc and web, and data for the job worker.
	Ports map[string]int32 `json:"ports,omitempty"`
	// Replicas is reported as ignored, unless it is 1. For workers, see spec.replicas.
	// +kubebuilder:validation:Minimum=1
	Replicas int32 `json:"replicas,omitempty"`
	// Enabled starts the API gateway. The other processes always run.
	Enabled bool `json:"enabled,omitempty"`
}

// AlluxioFuse describes the FUSE container.
type AlluxioFuse struct {
	VersionSpec `json:",inline"`
	EnginePod   `json:",inline"`

	// Args can have --fuse-opts=<options>, which replaces the default mount options.
	Args []string `json:"args,omitempty"`
	// Properties override those of the spec in the client.
	Properties map[string]string `json:"properties,omitempty"`
	// JvmOptions follow those of the spec.
	JvmOptions []string `json:"jvmOptions,omitempty"`
	// CleanPolicy says when an idle FUSE pod goes: OnRuntimeDeleted (the default), OnDemand or OnFuseChanged.
	CleanPolicy string `json:"cleanPolicy,omitempty"`
	// PrestartNodeSelector starts FUSE pods on the nodes with all of these labels before any reader arrives.
	PrestartNodeSelector map[string]string `json:"prestartNodeSelector,omitempty"`
}
