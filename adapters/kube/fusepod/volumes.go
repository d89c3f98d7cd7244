package fusepod

import (
	"fmt"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
)

// binaryDir is where the container finds the sluice binary.
const binaryDir = "/.sluice"

// attachment is a volume and the places where the container mounts it.
type attachment struct {
	name   string
	source corev1.VolumeSource
	mounts []corev1.VolumeMount
	// yields is true if a user's volume at the same place takes over.
	yields bool
}

func (t Template) attachments(c engine.Container) []attachment {
	engine := c.Dir.Engine
	m, config := mounters[c.Mounter], configAttachment(engine, c.Dir.Dataset.ConfigName())
	binaries := m.binaries(t.Install, c.Dir.MountRoot)
	config.mounts = append(config.mounts, m.configMounts()...)
	all := append([]attachment{
		{name: mountVolume(engine), source: hostPath(c.Dir.Path(), corev1.HostPathDirectoryOrCreate),
			mounts: []corev1.VolumeMount{
				{MountPath: c.Dir.Path(), MountPropagation: new(corev1.MountPropagationBidirectional)},
			}},
		config,
		{name: binaryVolume, source: binaries, mounts: []corev1.VolumeMount{{MountPath: binaryDir, ReadOnly: true}}},
	}, t.cacheAttachments(c)...)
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
		source: corev1.VolumeSource{
			Secret: &corev1.SecretVolumeSource{SecretName: secret, DefaultMode: new(int32(0o444))},
		},
	}
}

func (t Template) cacheAttachments(c engine.Container) []attachment {
	var all []attachment
	for _, dir := range c.CacheDirs {
		cache := attachment{
			name: dir.Volume, source: hostPath(dir.Path, corev1.HostPathDirectoryOrCreate),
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
	return nil
}

// currentProgram is the binary of the node plugin's own version, below a volume that has all versions.
const currentProgram = binaryDir + "/" + dataset.CurrentVersion + "/" + dataset.BinaryName
