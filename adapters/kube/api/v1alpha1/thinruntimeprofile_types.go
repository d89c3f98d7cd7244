package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ThinRuntimeProfile describes a FUSE client once, for ThinRuntimes in any namespace.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:printcolumn:name="File System",type=string,JSONPath=`.spec.fileSystemType`
// +kubebuilder:printcolumn:name="Preset",type=string,JSONPath=`.spec.client.preset`
// +kubebuilder:printcolumn:name="Image",type=string,JSONPath=`.spec.fuse.image`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type ThinRuntimeProfile struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   ThinRuntimeProfileSpec   `json:"spec,omitzero,omitempty"`
	Status ThinRuntimeProfileStatus `json:"status,omitzero,omitempty"`
}

// ThinRuntimeProfileList is a list of ThinRuntimeProfiles.
// +kubebuilder:object:root=true
type ThinRuntimeProfileList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ThinRuntimeProfile `json:"items"`
}

// ThinRuntimeProfileSpec holds the defaults that a ThinRuntime starts from.
// +kubebuilder:validation:XValidation:rule="has(self.client) || has(self.fileSystemType)",message="set fileSystemType to a word from the mount's type, such as fuse, or set client"
type ThinRuntimeProfileSpec struct {
	// FileSystemType must occur in the type or source of a mount before readers start. It is not needed with client.
	FileSystemType string `json:"fileSystemType,omitempty"`
	// Client lets Sluice run the FUSE client, one process for each mount, in a stock image that holds it.
	// Without it, the image's own entrypoint reads config.json and mounts.
	Client *Client `json:"client,omitempty"`
	// Fuse holds the defaults for the FUSE container.
	Fuse ThinFuse `json:"fuse,omitzero,omitempty"`
	// Worker holds the defaults for cache workers.
	Worker ThinWorker `json:"worker,omitzero,omitempty"`
	// Volumes can be named by this object's volumeMounts.
	Volumes []corev1.Volume `json:"volumes,omitempty"`
	// ImagePullSecrets are looked up in each Dataset's namespace.
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`
	// NodePublishSecretPolicy says what a pvc:// mount does with its volume's nodePublishSecretRef.
	// +kubebuilder:validation:Enum=NotMountNodePublishSecret;MountNodePublishSecretIfExists;CopyNodePublishSecretAndMountIfNotExists
	// +kubebuilder:default=MountNodePublishSecretIfExists
	NodePublishSecretPolicy string `json:"nodePublishSecretPolicy,omitempty"`
}

// Client is a built-in preset, or a template for any other FUSE client.
// +kubebuilder:validation:XValidation:rule="has(self.preset) != has(self.command)",message="set either preset (rclone, s3fs or ossfs) or command"
type Client struct {
	// Preset names a built-in client: rclone, s3fs or ossfs.
	Preset string `json:"preset,omitempty"`
	// Command is the program and its arguments. It must stay in the foreground. Placeholders: {target}, the directory
	// to mount on; {mountPoint}; {source}, the same without its scheme; {option:NAME}, an option that is not secret;
	// {file:NAME}, a private file that holds an option's value; {scratch}, an empty directory.
	Command []string `json:"command,omitempty"`
	// Env is added to the client's environment. It takes the same placeholders, and secret options too.
	Env map[string]string `json:"env,omitempty"`
	// ReadOnlyArgs follow command when the mount is read-only.
	ReadOnlyArgs []string `json:"readOnlyArgs,omitempty"`
	// OptionStyle spells the options that no placeholder names: Fuse for "-o name=value" (the default),
	// or Flag for "--name=value".
	// +kubebuilder:validation:Enum=Fuse;Flag
	OptionStyle string `json:"optionStyle,omitempty"`
	// AllowedOptions are the options that a Dataset or runtime may set, besides those that placeholders name.
	AllowedOptions []string `json:"allowedOptions,omitempty"`
	// Relay runs the command behind the relay, so that open files outlive its death. The client must fall back to
	// fusermount when it may not mount by itself. Presets always run behind the relay.
	Relay bool `json:"relay,omitempty"`
}

// ThinRuntimeProfileStatus is empty.
type ThinRuntimeProfileStatus struct{}
