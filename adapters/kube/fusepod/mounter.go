package fusepod

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

// mounter gives the pod fields that differ by who mounts.
type mounter interface {
	// version is that of the binary which the pod pins, if any. Binaries has that.
	version(Install) string
	binaries(Install, dataset.MountRoot) corev1.VolumeSource
	command(Template, engine.Container, passThrough) []string
	// configMounts are further places at which the config is shown.
	configMounts() []corev1.VolumeMount
	lifecycle(engine.Container, passThrough) *corev1.Lifecycle
	toSidecar(*corev1.Container, sidecar.Sidecar, sidecar.Choice, passThrough)
	workerAttachments(Template, engine.Container, passThrough) []attachment
	toWorker(*corev1.Container, Template, engine.Container, passThrough)
}

var mounters = map[mountmode.Mounter]mounter{
	mountmode.Agent: agentMounter{}, mountmode.Image: imageMounter{}, mountmode.None: noMounter{},
}
