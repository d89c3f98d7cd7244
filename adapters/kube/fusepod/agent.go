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
	"github.com/sluice/sluice/domain/node/nodemount"
)

const hostDirsFlag = "--host-dirs="

type agentMounter struct{}

func (agentMounter) version(i Install) string { return i.Version }

// binaries makes the pod wait until the node plugin has installed this version.
func (agentMounter) binaries(i Install, root dataset.MountRoot) corev1.VolumeSource {
	return hostPath(path.Join(root.Binaries(), i.Version), corev1.HostPathDirectory)
}

func (agentMounter) program() string { return path.Join(dataset.BinaryDir, dataset.BinaryName) }

func (m agentMounter) command(t Template, c engine.Container, user passThrough) []string {
	return t.agentCommand(m.program(), reportOf(c.Dir), c, user)
}

func (t Template) agentCommand(program, report string, c engine.Container, user passThrough) []string {
	command := []string{
		program, "--role=agent", "--mount-point=" + c.Dir.MountPoint(),
		"--plan=" + path.Join(fuseconfig.Dir, fuseconfig.PlanFile),
		"--report=" + report, "--frozen-after=" + t.Install.FrozenAfter.String(),
	}
	if dirs := user.hostDirs(c); len(dirs) > 0 {
		command = append(command, hostDirsFlag+engine.Literal(string(fuseconfig.JSON(dirs))))
	}
	return command
}

func (agentMounter) configMounts() []corev1.VolumeMount { return nil }

func (m agentMounter) lifecycle(c engine.Container, user passThrough) *corev1.Lifecycle {
	return stopsAfterReaders(m.program(), c, user)
}

func (m agentMounter) toSidecar(c *corev1.Container, s sidecar.Sidecar, _ sidecar.Choice, user passThrough) {
	// No node hears of its cache.
	c.Command = slices.DeleteFunc(c.Command, func(word string) bool { return strings.HasPrefix(word, hostDirsFlag) })
	c.Command = append(c.Command, "--mount-root="+string(s.Dir.MountRoot),
		"--sidecar-dir="+path.Join(sidecarsDir, s.ID))
	for _, view := range s.Views {
		c.Command = append(c.Command, "--view="+engine.Literal(view.String()))
	}
	// The agent supervises its clients, and takes the SIGTERM of a failed probe for the end of the pod.
	c.LivenessProbe = nil
	c.Lifecycle = &corev1.Lifecycle{
		PreStop:   user.preStop,
		PostStart: execHook(slices.Concat([]string{m.program(), "post-start", "--"}, CommandOf(user.postStart))),
	}
	if !s.Wait {
		c.Command = append(c.Command, "--skip-wait")
	}
}

func (agentMounter) workerAttachments(c engine.Container) []attachment {
	binaries := hostPath(c.Dir.MountRoot.Binaries(), corev1.HostPathDirectory)
	state := corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}
	return []attachment{
		configAttachment(c.Dir.Engine, ""),
		{
			name: binaryVolume, source: binaries,
			mounts: []corev1.VolumeMount{{MountPath: dataset.BinaryDir, ReadOnly: true}},
		},
		{name: nodemount.WorkerStateVolume, source: state, mounts: []corev1.VolumeMount{{MountPath: workerStateDir}}},
	}
}

// toWorker follows the node plugin's version, so that an upgrade of Sluice replaces no worker.
func (agentMounter) toWorker(container *corev1.Container, t Template, c engine.Container, user passThrough) {
	report := path.Join(workerStateDir, dataset.ReportFile)
	container.Command = t.agentCommand(engine.Program, report, c, user)
	container.StartupProbe = servingProbe(engine.Program, report, 2)
}

func servingProbe(program, report string, period int32) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler:  corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{program, "serving", report}}},
		PeriodSeconds: period, TimeoutSeconds: 10, FailureThreshold: 1 << 30, // the agent retries by itself
	}
}
