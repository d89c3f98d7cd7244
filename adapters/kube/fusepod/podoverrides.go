package fusepod

import (
	"cmp"
	"maps"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/inline"
)

// Layer holds the pod fields of a profile or a runtime that no rule reads.
type Layer struct {
	Fuse    v1alpha1.ThinFuse
	Volumes []corev1.Volume
	// Pod is a class's template. Its first container is the one that the domain describes.
	Pod *corev1.PodSpec
}

// passThrough is the user's part of the container, and the volumes that it mounts.
type passThrough struct {
	container          corev1.Container
	volumes            []corev1.Volume
	preStop, postStart *corev1.LifecycleHandler
	// pod is a class's template, or nil. Its first init container gets initMounts.
	pod        *corev1.PodSpec
	initMounts []corev1.VolumeMount
	privilege  engine.Privilege
	// workDir is for an agent with no privileges, and lies in an emptyDir unless worksInContainer.
	workDir          string
	worksInContainer bool
}

// runsTemplate reports whether the container runs a class's own program.
func (p passThrough) runsTemplate(c engine.Container) bool { return p.pod != nil && !c.OwnCommand }

// flatten lays each layer over those before it. Field names the container's settings in messages.
func flatten(layers []Layer, field string, own dataset.Key) (passThrough, error) {
	var p passThrough
	c := &p.container
	for _, layer := range layers {
		f := layer.Fuse
		if layer.Pod != nil {
			p.pod = layer.Pod.DeepCopy()
			p.container, p.volumes, f.Lifecycle = p.pod.Containers[0], p.pod.Volumes, p.pod.Containers[0].Lifecycle
		}
		c.Env, c.Ports = append(c.Env, f.Env...), append(c.Ports, f.Ports...)
		c.LivenessProbe, c.ReadinessProbe = cmp.Or(f.LivenessProbe, c.LivenessProbe),
			cmp.Or(f.ReadinessProbe, c.ReadinessProbe)
		c.Resources.Requests = overlay(c.Resources.Requests, f.Resources.Requests)
		c.Resources.Limits = overlay(c.Resources.Limits, f.Resources.Limits)
		if f.Lifecycle != nil {
			p.preStop, p.postStart = cmp.Or(f.Lifecycle.PreStop, p.preStop), cmp.Or(f.Lifecycle.PostStart, p.postStart)
		}
		for _, m := range f.VolumeMounts {
			c.VolumeMounts = append(slices.DeleteFunc(c.VolumeMounts, mountedAt(m.MountPath)), m)
			if i := slices.IndexFunc(layer.Volumes, named(m.Name)); i >= 0 {
				p.volumes = append(slices.DeleteFunc(p.volumes, named(m.Name)), layer.Volumes[i])
			} else if !slices.ContainsFunc(p.volumes, named(m.Name)) {
				return p, fault.Invalid(dataset.ReasonInvalidRuntime, "%s.volumeMounts names the volume %q",
					field, m.Name).
					Advise("add it to spec.volumes of the same object")
			}
		}
	}
	for _, v := range p.volumes {
		switch isOwn := v.PersistentVolumeClaim != nil && v.PersistentVolumeClaim.ClaimName == own.Name; {
		case isInline(v): // the controller's pods are trusted to have only what it has given them
			return p, fault.Invalid(dataset.ReasonInvalidRuntime, "volume %q has the driver %s, which is Sluice's own",
				v.Name, inline.Driver).
				Advise("remove it")
		case isOwn && field == "fuse":
			return p, fault.Invalid(dataset.ReasonInvalidRuntime,
				"volume %q makes the FUSE pod wait for its own dataset", v.Name).
				Advise("remove it")
		case isOwn:
			return p, fault.Invalid(dataset.ReasonInvalidRuntime,
				"volume %q makes a %s a reader, which would keep its own dataset from being deleted", v.Name, field).
				Advise("remove it")
		}
	}
	return p, nil
}

// hostDirs returns, for those of the container's cache directories that outlive its pod, where they are on the node.
func (t Template) hostDirs(c engine.Container, user passThrough) map[string]string {
	hosts := map[string]string{}
	for _, m := range user.container.VolumeMounts {
		dir := path.Clean(m.MountPath)
		i := slices.IndexFunc(user.volumes, named(m.Name))
		if i < 0 { // the API server names the mistake in a class's template
			continue
		}
		switch volume := user.volumes[i]; {
		case !c.CachesAt(dir) || m.SubPathExpr != "":
		case volume.HostPath != nil:
			hosts[dir] = path.Join(volume.HostPath.Path, m.SubPath)
		case isInline(volume):
			hosts[dir] = t.Namespace.Space.Dir(c.Dir.Dataset, dir).Root
		}
	}
	return hosts
}

func isInline(v corev1.Volume) bool { return v.CSI != nil && v.CSI.Driver == inline.Driver }

func overlay(under, over corev1.ResourceList) corev1.ResourceList {
	if len(over) == 0 {
		return under
	}
	merged := corev1.ResourceList{}
	maps.Copy(merged, under)
	maps.Copy(merged, over)
	return merged
}

func named(name string) func(corev1.Volume) bool {
	return func(v corev1.Volume) bool { return v.Name == name }
}

func mountedAt(dir string) func(corev1.VolumeMount) bool {
	return func(m corev1.VolumeMount) bool { return path.Clean(m.MountPath) == path.Clean(dir) }
}
