package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// CacheRuntimeClass describes a cache engine as up to three pod templates. It has no spec and no status.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,categories=fluid
type CacheRuntimeClass struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// FileSystemType is accepted and has no effect: any mount at the target path counts.
	FileSystemType string `json:"fileSystemType"`
	// Preset s3 makes the class a shared cache for buckets. Sluice then runs the worker image's nginx and the client
	// image's rclone, and the templates supply only images and other pod fields.
	// +kubebuilder:validation:Enum=s3
	Preset string `json:"preset,omitempty"`
	// Topology has the components, of which there must be at least one.
	Topology Topology `json:"topology,omitzero,omitempty"`
	// ExtraResources are made in the namespace of each runtime.
	ExtraResources ExtraResources `json:"extraResources,omitzero,omitempty"`
	// DataOperationSpecs say how operations run. The first that is named DataLoad is used.
	DataOperationSpecs []DataOperationSpec `json:"dataOperationSpecs,omitempty"`
}

// CacheRuntimeClassList is a list of CacheRuntimeClasses.
// +kubebuilder:object:root=true
type CacheRuntimeClassList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []CacheRuntimeClass `json:"items"`
}

// Topology has the components of a class.
type Topology struct {
	// Master describes the masters.
	Master *ComponentDefinition `json:"master,omitempty"`
	// Worker describes the workers.
	Worker *ComponentDefinition `json:"worker,omitempty"`
	// Client describes the FUSE pods.
	Client *ComponentDefinition `json:"client,omitempty"`
}

// ComponentDefinition describes the pods of one component.
type ComponentDefinition struct {
	// Three copies of a pod's schema would take much of the 1 MiB that Helm has for a release.

	// Template is a pod template. A mistake in it shows in the status of the Datasets that use the class.
	Template runtime.RawExtension `json:"template,omitzero,omitempty"`
	// Options are the component's defaults.
	Options map[string]string `json:"options,omitempty"`
	// Service asks for a Service.
	Service ComponentService `json:"service,omitzero,omitempty"`
	// Dependencies are what the container mounts.
	Dependencies ComponentDependencies `json:"dependencies,omitzero,omitempty"`
	// ExecutionEntries are commands that run in the first master, or with no master in the first worker.
	ExecutionEntries ExecutionEntries `json:"executionEntries,omitzero,omitempty"`
}

// ComponentService asks for a Service.
type ComponentService struct {
	// Headless, written as {}, gives each pod a name in DNS.
	Headless *HeadlessService `json:"headless,omitempty"`
}

// HeadlessService has no settings.
type HeadlessService struct{}

// ComponentDependencies are what a container mounts.
type ComponentDependencies struct {
	// SecretMount says whether it gets the Dataset's Secrets. Without it, masters and workers do.
	SecretMount *SecretMount `json:"secretMount,omitempty"`
	// ExtraResources lists the class's ConfigMaps that it gets.
	ExtraResources ExtraResourceMounts `json:"extraResources,omitzero,omitempty"`
}

// SecretMount says whether a container gets the Dataset's Secrets.
type SecretMount struct {
	// Enabled mounts each at /etc/fluid/secrets/<name>.
	Enabled bool `json:"enabled,omitempty"`
}

// ExtraResourceMounts lists the ConfigMaps that a container gets.
type ExtraResourceMounts struct {
	// ConfigMaps go to the container and to the first init container.
	ConfigMaps []ConfigMapMount `json:"configMaps,omitempty"`
}

// ConfigMapMount places one of the class's ConfigMaps.
type ConfigMapMount struct {
	// Name of the ConfigMap.
	Name string `json:"name,omitempty"`
	// MountPath is its directory in the container.
	MountPath string `json:"mountPath,omitempty"`
}

// ExecutionEntries are commands that print one JSON object.
type ExecutionEntries struct {
	// MountUFS makes the engine's mounts match runtime.json, and prints {"mounted":[<paths>]}.
	MountUFS *ExecutionEntry `json:"mountUFS,omitempty"`
	// ReportSummary prints the strings cached, cachedPercentage, cacheCapacity and cacheHitRatio.
	ReportSummary *ExecutionEntry `json:"reportSummary,omitempty"`
}

// ExecutionEntry is a command.
type ExecutionEntry struct {
	// Command is an argument list, run with no shell.
	Command []string `json:"command"`
	// Timeout is in seconds. 20 is the default and the least.
	Timeout int32 `json:"timeout,omitempty"`
}

// ExtraResources are objects that a class brings.
type ExtraResources struct {
	// ConfigMaps follow the class. One that somebody else has made is left as it is.
	ConfigMaps []ExtraConfigMap `json:"configMaps,omitempty"`
}

// ExtraConfigMap is a ConfigMap.
type ExtraConfigMap struct {
	// Name of the ConfigMap.
	Name string `json:"name,omitempty"`
	// Data of the ConfigMap.
	Data map[string]string `json:"data,omitempty"`
}

// DataOperationSpec describes the pod of an operation.
type DataOperationSpec struct {
	// Name is the operation's kind.
	// +kubebuilder:validation:Enum=DataLoad;DataBackup;DataMigrate;DataProcess
	Name string `json:"name"`
	// Image of the pod. The default is the worker's.
	Image string `json:"image,omitempty"`
	// Command of the pod.
	Command []string `json:"command,omitempty"`
	// Args of the pod.
	Args []string `json:"args,omitempty"`
}
