package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
)

// EnginePod holds the settings that the pods of Vineyard and Alluxio have in common.
type EnginePod struct {
	// Env adds variables.
	Env map[string]string `json:"env,omitempty"`
	// Resources of the container.
	Resources corev1.ResourceRequirements `json:"resources,omitzero,omitempty"`
	// NodeSelector limits the nodes. For fuse it also limits the readers.
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`
	// NetworkMode is HostNetwork (the default) or ContainerNetwork.
	NetworkMode NetworkMode `json:"networkMode,omitempty"`
	// VolumeMounts name entries of spec.volumes.
	VolumeMounts []corev1.VolumeMount `json:"volumeMounts,omitempty"`
	// PodMetadata is added to the pods.
	PodMetadata PodMetadata `json:"podMetadata,omitzero,omitempty"`
	// ImagePullSecrets add to those of the spec.
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`
}
