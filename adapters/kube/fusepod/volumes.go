package fusepod

import (
	"fmt"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/node/inline"
)

// attachment is a volume and the places where the container mounts it.
type attachment struct {
	name   string
	source corev1.VolumeSource
	mounts []corev1.VolumeMount
	// yields is true if a user's volume at the same place takes over.
	yields bool
	// initMounts are for the first init container, if there is one.
	initMounts []corev1.VolumeMount
}

// rootVolume has kubelet make the mount point, which a class's client expects to find. It is mounted elsewhere, since a
// dead mount on it would keep the container from starting.
const rootVolume = "sluice-root"

func (t Template) attachments(c engine.Container, user passThrough) []attachment {
	engine, ofClass := c.Dir.Engine, user.runsTemplate(c)
	m, config := mounters[c.Mounter], configAttachment(engine, c.Dir.Dataset.ConfigName())
	shared := corev1.VolumeMount{MountPath: c.Dir.Path()}
	if c.Mounter.Mounts() {
		shared.MountPropagation = new(corev1.MountPropagationBidirectional)
	}
	if !ofClass {
		config.mounts = append(config.mounts, m.configMounts()...)
	}
	all := []attachment{
		{name: mountVolume(engine), source: hostPath(c.Dir.Path(), corev1.HostPathDirectoryOrCreate),
			mounts: []corev1.VolumeMount{shared}},
		config,
		{
			name: binaryVolume, source: m.binaries(t.Install, c.Dir.MountRoot),
			mounts: []corev1.VolumeMount{{MountPath: dataset.BinaryDir, ReadOnly: true}},
		},
	}
	if user.unprivileged() {
		all = append(t.pluginAttachments(c, user, dataset.BinaryDir), config)
	}
	all = append(all, t.cacheAttachments(c, user)...)
	all = append(all, t.volumeAttachments(c, user)...)
	if ofClass {
		all = append(all, attachment{
			name: rootVolume, source: hostPath(c.Dir.MountPoint(), corev1.HostPathDirectoryOrCreate),
			mounts: []corev1.VolumeMount{{MountPath: "/." + rootVolume, ReadOnly: true}},
		})
	}
	for i, v := range c.HostVolumes {
		all = append(all, attachment{name: fmt.Sprintf("fluid-fuse-hostvolume-%d", i),
			source: hostPath(v.HostPath, corev1.HostPathUnset),
			mounts: []corev1.VolumeMount{{MountPath: v.Path, ReadOnly: v.ReadOnly}}})
	}
	if c.PublishSecret != nil {
		all = append(all, secretAttachment(engine, *c.PublishSecret))
	}
	for _, secret := range c.Secrets {
		all = append(all, secretAttachment(engine, secret))
	}
	return all
}

func mountVolume(engine string) string { return engine + "-fuse-mount" }

func configAttachment(engine, secret string) attachment {
	return attachment{
		name: fuseconfig.VolumeName(engine), mounts: []corev1.VolumeMount{{MountPath: fuseconfig.Dir, ReadOnly: true}},
		// The other files can hold keys.
		initMounts: []corev1.VolumeMount{{
			MountPath: path.Join(fuseconfig.Dir, fuseconfig.RuntimeFile), SubPath: fuseconfig.RuntimeFile,
			ReadOnly: true,
		}},
		source: corev1.VolumeSource{
			Secret: &corev1.SecretVolumeSource{SecretName: secret, DefaultMode: new(int32(0o444))},
		},
	}
}

// volumeAttachments joins the mounts of one volume.
func (t Template) volumeAttachments(c engine.Container, user passThrough) (all []attachment) {
	for _, v := range c.Volumes {
		i := slices.IndexFunc(all, func(a attachment) bool { return a.name == v.Name })
		if i < 0 {
			i = len(all)
			all = append(all, attachment{name: v.Name, source: sourceOf(v), yields: v.Yields})
		}
		if v.Tier {
			all[i].source = t.tierSource(c, user, v.Path)
		}
		all[i].mounts = append(all[i].mounts, corev1.VolumeMount{
			MountPath: v.Path, SubPath: v.SubPath, ReadOnly: v.ReadOnly,
		})
		if v.Init {
			all[i].initMounts = all[i].mounts
		}
	}
	return all
}

func sourceOf(v engine.Volume) (source corev1.VolumeSource) {
	switch {
	case v.HostPath != "":
		source = hostPath(v.HostPath, corev1.HostPathType(v.HostPathType))
	case v.Claim != "":
		source.PersistentVolumeClaim = &corev1.PersistentVolumeClaimVolumeSource{ClaimName: v.Claim}
	case v.Secret != "":
		source.Secret = &corev1.SecretVolumeSource{SecretName: v.Secret}
	case v.ConfigMap != "":
		source.ConfigMap = &corev1.ConfigMapVolumeSource{
			LocalObjectReference: corev1.LocalObjectReference{Name: v.ConfigMap},
		}
	default:
		source.EmptyDir = &corev1.EmptyDirVolumeSource{}
		if v.InMemory {
			source.EmptyDir.Medium = corev1.StorageMediumMemory
		}
		if v.SizeLimit > 0 {
			source.EmptyDir.SizeLimit = resource.NewQuantity(v.SizeLimit, resource.BinarySI)
		}
	}
	return source
}

func (t Template) cacheAttachments(c engine.Container, user passThrough) []attachment {
	var all []attachment
	for _, dir := range c.CacheDirs {
		cache := attachment{
			name: dir.Volume, source: t.tierSource(c, user, dir.Path),
			mounts: []corev1.VolumeMount{{MountPath: dir.Path}}, yields: true,
		}
		if c.CacheInEmptyDir {
			cache.source = corev1.VolumeSource{EmptyDir: t.CacheEmptyDir.DeepCopy()}
			if c.CacheInMemory && t.CacheEmptyDir.Medium == "" {
				cache.source.EmptyDir.Medium = corev1.StorageMediumMemory
			}
		}
		all = append(all, cache)
	}
	return all
}

func (t Template) tierSource(c engine.Container, user passThrough, dir string) corev1.VolumeSource {
	if user.unprivileged() && t.Namespace.Restricted {
		return t.inlineSource(c, inline.Volume{Kind: inline.Tier, Path: dir})
	}
	return hostPath(dir, corev1.HostPathDirectoryOrCreate)
}

func secretAttachment(engine string, v engine.SecretVolume) attachment {
	name := engine + "-fuseconfig-" + v.Dir
	if !dataset.IsDNSLabel(name) { // a Secret's name may be long, and have dots
		name = engine + "-fuseconfig-" + dataset.Digest([]byte(v.Dir))
	}
	return attachment{
		name: name, source: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: v.Secret}}, yields: true,
		mounts: []corev1.VolumeMount{{MountPath: path.Join(fuseconfig.SecretsDir, v.Dir), ReadOnly: true}},
	}
}

func hostPath(dir string, kind corev1.HostPathType) corev1.VolumeSource {
	return corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: dir, Type: &kind}}
}

func (p *passThrough) attachAll(all []attachment) error {
	for _, a := range all {
		if err := p.attach(a); err != nil {
			return err
		}
	}
	return nil
}

// attach adds a to the user's part, and reports a clash rather than picking a winner.
func (p *passThrough) attach(a attachment) error {
	var mounts []corev1.VolumeMount
	for _, m := range a.mounts {
		switch taken := slices.ContainsFunc(p.container.VolumeMounts, mountedAt(m.MountPath)); {
		case taken && a.yields:
			return nil
		case taken:
			return fault.Invalid(dataset.ReasonInvalidRuntime, "two volumes of one container are mounted at %s",
				m.MountPath).
				Advise("move the one in volumeMounts or in the mount's options")
		}
		m.Name = a.name
		mounts = append(mounts, m)
	}
	if slices.ContainsFunc(p.volumes, named(a.name)) {
		return fault.Invalid(dataset.ReasonInvalidRuntime, "Sluice needs the volume name %q", a.name).
			Advise("rename the one in spec.volumes")
	}
	p.volumes = append(p.volumes, corev1.Volume{Name: a.name, VolumeSource: a.source})
	p.container.VolumeMounts = append(p.container.VolumeMounts, mounts...)
	for _, m := range a.initMounts {
		m.Name = a.name
		p.initMounts = append(p.initMounts, m)
	}
	return nil
}
