package fusepod

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
	"github.com/sluice/sluice/domain/node/inline"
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
	// Before are the other containers of a class's template. Those that are no init containers become sidecars too.
	Before   []corev1.Container
	Volumes  []corev1.Volume
	Injected InjectedSidecar
}

// Sidecar turns the container of the FUSE pod into a native sidecar. The client mounts at the usual path, but in a
// directory of the pod's own, so that no two pods share a mount.
func (t Template) Sidecar(container engine.Container, s sidecar.Sidecar, choice sidecar.Choice) (Sidecar, error) {
	pod, err := t.Render(container)
	if err != nil {
		return Sidecar{}, err
	}
	seen, dir := Observe(pod), s.Dir
	container.Relayed = s.ByPlugin
	if s.ByPlugin {
		t = t.as(inline.Volume{Role: inline.Sidecar, Views: s.Views, SkipWait: !s.Wait})
		// Only root could make the directory in the container, and the dataset's tier on the node is not a sidecar's.
		container.CacheInEmptyDir = container.CacheInEmptyDir || !choice.KeepCache || t.Namespace.Restricted
		if !choice.KeepCache {
			t.CacheEmptyDir, container.CacheInMemory = corev1.EmptyDirVolumeSource{}, false
		}
	}
	pod, _ = t.Render(container) // it fails as the FUSE pod does
	out := Sidecar{
		Container: pod.Spec.Containers[0],
		Injected:  InjectedSidecar{Dataset: dir.Dataset.Name, Revision: seen.Revision, Secrets: seen.Secrets},
	}
	c := &out.Container
	c.Name, c.RestartPolicy = s.Name, new(corev1.ContainerRestartPolicyAlways)
	if !s.ByPlugin {
		c.SecurityContext.Privileged = new(!choice.Unprivileged && s.Mounter.Mounts())
		c.SecurityContext.RunAsNonRoot = new(false)
	}
	c.Ports = slices.DeleteFunc(c.Ports, func(p corev1.ContainerPort) bool {
		return strings.HasSuffix(p.Name, "-metrics")
	})

	var renamed map[string]string
	out.Volumes, renamed = sidecarVolumes(pod.Spec.Volumes, s, choice)
	places := map[string]string{mountVolume(dir.Engine): sidecarsDir}
	if !s.Mounter.Mounts() {
		places[mountVolume(dir.Engine)] = dir.MountPoint()
	}
	remount := func(mounts []corev1.VolumeMount) (kept []corev1.VolumeMount) {
		for _, m := range mounts {
			if m.Name == rootVolume { // a subPath makes the mount point a plain directory, as some clients demand
				kept = append(kept, corev1.VolumeMount{Name: renamed[m.Name], MountPath: dir.Path()})
				m.SubPath = path.Base(dir.MountPoint())
			}
			m.Name, m.MountPath = renamed[m.Name], cmp.Or(places[m.Name], m.MountPath)
			if m.Name != "" {
				kept = append(kept, m)
			}
		}
		return kept
	}
	c.VolumeMounts = remount(c.VolumeMounts)
	// The runtime makes the directories above a mount, and images expect the parent of their mount point to exist.
	if !s.ByPlugin {
		c.VolumeMounts = slices.Insert(c.VolumeMounts, 0, corev1.VolumeMount{
			Name:      renamed[fuseconfig.VolumeName(dir.Engine)],
			MountPath: path.Join(dir.Path(), ".config"),
			ReadOnly:  true,
		})
	}
	for i, other := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers[1:]) {
		other.Name, other.VolumeMounts = fmt.Sprint(s.Name, "-", i), remount(other.VolumeMounts)
		if i >= len(pod.Spec.InitContainers) {
			other.RestartPolicy = c.RestartPolicy
		}
		out.Before = append(out.Before, other)
	}
	user, _ := flatten(t.Layers, "fuse", dir.Dataset) // Render has checked it
	mounters[s.Mounter].toSidecar(c, s, choice, user)
	return out, nil
}

// sidecarVolumes returns the FUSE pod's volumes that join the reader's pod, and their new names by the old.
func sidecarVolumes(
	all []corev1.Volume, s sidecar.Sidecar, choice sidecar.Choice,
) (kept []corev1.Volume, renamed map[string]string) {
	renamed = map[string]string{}
	for _, volume := range all {
		switch name, shared := volume.Name, volume.Name == mountVolume(s.Dir.Engine); {
		case s.ByPlugin && (isInline(volume) || volume.EmptyDir != nil):
		case name == binaryVolume:
			if s.Mounter.NeedsBinary() {
				renamed[name] = name // the installer's
			}
			continue
		case name == rootVolume || (shared && !s.Mounter.Mounts()): // no mount on it ever leaves the container
			volume.VolumeSource = corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}
		case shared && !choice.Unprivileged:
			volume.VolumeSource = hostPath(mount.SidecarDirs(s.Dir.MountRoot), corev1.HostPathDirectoryOrCreate)
		case shared || !choice.KeepsVolume(name, volume.HostPath != nil || volume.EmptyDir != nil):
			continue
		}
		renamed[volume.Name] = VolumeName(volume.Name, s.Name)
		volume.Name = renamed[volume.Name]
		kept = append(kept, volume)
	}
	return kept, renamed
}

// DirectoryVolume names the volume that a sidecar which mounts nothing fills.
func DirectoryVolume(s sidecar.Sidecar) string { return VolumeName(mountVolume(s.Dir.Engine), s.Name) }

// ViewVolume returns the volume that leads to a view of a sidecar for which the node plugin mounts.
func ViewVolume(s sidecar.Sidecar, view int) *corev1.CSIVolumeSource {
	return csiSource(inline.Volume{
		Kind: inline.View, Role: inline.Sidecar, Dir: s.Dir, Of: VolumeName(inline.AgentName, s.Name), Number: view,
	}).CSI
}

// VolumeName gives a volume the number of its sidecar.
func VolumeName(name, container string) string {
	number := container[strings.LastIndex(container, "-"):]
	if dataset.IsDNSLabel(name + number) {
		return name + number
	}
	return "sluice-" + dataset.Digest([]byte(name)) + number
}
