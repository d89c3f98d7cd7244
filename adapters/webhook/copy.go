package webhook

import (
	"fmt"
	"strings"

	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/node/mount"
)

// separateCopy gives a pod that was copied from an injected one, with its labels and annotations, directories of its
// own.
func (p *patch) separateCopy(mountRoot dataset.MountRoot) {
	injection, name := fusepod.InjectionOf(p.pod), identity(p.pod)
	if injection.ID == "" || injection.Pod == name {
		return
	}
	old, id := injection.ID, newPodID()
	injection.Pod, injection.ID = name, id
	p.addEntries("/metadata/annotations", p.pod.Annotations, map[string]string{
		fusepod.InjectionAnnotation: string(fuseconfig.JSON(injection)),
	})
	for i, volume := range p.pod.Spec.Volumes {
		if volume.HostPath != nil && dataset.Within(mount.SidecarDirs(mountRoot), volume.HostPath.Path) {
			add(p, fmt.Sprintf("/spec/volumes/%d/hostPath/path", i), strings.Replace(volume.HostPath.Path, old, id, 1))
		}
	}
	for i, c := range p.pod.Spec.InitContainers {
		rename := func(field string, command []string) {
			for j, word := range command {
				if strings.Contains(word, old) {
					p.replace(fmt.Sprintf("/spec/initContainers/%d/%s/%d", i, field, j),
						strings.ReplaceAll(word, old, id))
				}
			}
		}
		rename("command", c.Command)
		if c.LivenessProbe != nil && c.LivenessProbe.Exec != nil {
			rename("livenessProbe/exec/command", c.LivenessProbe.Exec.Command)
		}
		if c.Lifecycle != nil {
			rename("lifecycle/postStart/exec/command", fusepod.CommandOf(c.Lifecycle.PostStart))
			rename("lifecycle/preStop/exec/command", fusepod.CommandOf(c.Lifecycle.PreStop))
		}
	}
}
