package fusepod

import (
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
	"github.com/sluice/sluice/domain/node/mount"
)

const (
	// sidecarsDir is where a sidecar finds mount.SidecarDirs.
	sidecarsDir = "/.sluice-sidecars"
	// ReadyFile appears in an agent-run sidecar once its views serve.
	ReadyFile    = "/var/lib/sluice-ready"
	binaryVolume = "sluice-binary"
)

// Sidecar is a FUSE container for a reader's pod, and the volumes that it brings.
type Sidecar struct {
	Container corev1.Container
	Volumes   []corev1.Volume
	Injected  InjectedSidecar
}

// Sidecar turns the container of the FUSE pod into a native sidecar. The client mounts at the usual path, but in
// the container's own file system, so a restarted one finds no stale mount and no two pods share one.
func (t Template) Sidecar(container engine.Container, s sidecar.Sidecar, choice sidecar.Choice) (Sidecar, error) {
	pod, err := t.Render(container)
	if err != nil {
		return Sidecar{}, err
	}
	seen, dir := Observe(pod), s.Dir
	out := Sidecar{
		Container: pod.Spec.Containers[0],
		Injected:  InjectedSidecar{Dataset: dir.Dataset.Name, Revision: seen.Revision, Secrets: seen.Secrets},
	}
	c := &out.Container
	c.Name, c.RestartPolicy = s.Name, new(corev1.ContainerRestartPolicyAlways)
	c.SecurityContext.Privileged, c.SecurityContext.RunAsNonRoot = new(!choice.Unprivileged), new(false)
	c.Ports = slices.DeleteFunc(c.Ports, func(p corev1.ContainerPort) bool {
		return strings.HasSuffix(p.Name, "-metrics")
	})

	renamed := map[string]string{}
	for _, volume := range pod.Spec.Volumes {
		switch name := volume.Name; {
		case name == binaryVolume && s.Mounter.NeedsBinary():
			renamed[name] = name // the installer's
		case name == mountVolume(dir.Engine) && !choice.Unprivileged:
			volume.VolumeSource = hostPath(mount.SidecarDirs(dir.MountRoot), corev1.HostPathDirectoryOrCreate)
			fallthrough
		case name != binaryVolume && name != mountVolume(dir.Engine) &&
			choice.KeepsVolume(name, volume.HostPath != nil || volume.EmptyDir != nil):
			volume.Name = VolumeName(name, s.Name)
			renamed[name], out.Volumes = volume.Name, append(out.Volumes, volume)
		}
	}
	mounts := c.VolumeMounts
	// The runtime makes the directories above a mount, and images expect the parent of their mount point to exist.
	c.VolumeMounts = []corev1.VolumeMount{
		{Name: renamed[fuseconfig.VolumeName(dir.Engine)], MountPath: path.Join(dir.Path(), ".config"), ReadOnly: true},
	}
	for _, m := range mounts {
		if m.MountPath == dir.Path() {
			m.MountPath = sidecarsDir
		}
		m.Name = renamed[m.Name]
		if m.Name != "" {
			c.VolumeMounts = append(c.VolumeMounts, m)
		}
	}
	user, _ := flatten(t.Layers, "fuse", dir.Dataset) // Render has checked it
	mounters[s.Mounter].toSidecar(c, s, choice, user)
	return out, nil
}

// VolumeName gives a volume the number of its sidecar.
func VolumeName(name, container string) string {
	number := container[strings.LastIndex(container, "-"):]
	if dataset.IsDNSLabel(name + number) {
		return name + number
	}
	return "sluice-" + dataset.Digest([]byte(name)) + number
}
