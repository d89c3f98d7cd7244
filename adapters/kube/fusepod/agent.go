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
	"github.com/sluice/sluice/domain/node/inline"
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
	report := reportOf(c.Dir)
	if user.unprivileged() && t.role() != inline.FusePod {
		report = path.Join(user.workDir, "state", dataset.ReportFile)
	}
	return t.agentCommand(m.program(), report, c, user)
}

func (t Template) agentCommand(program, report string, c engine.Container, user passThrough) []string {
	command := []string{
		program, "--role=agent", "--mount-point=" + c.Dir.MountPoint(),
		"--plan=" + path.Join(fuseconfig.Dir, fuseconfig.PlanFile),
		"--report=" + report, "--frozen-after=" + t.Install.FrozenAfter.String(),
	}
	if user.unprivileged() {
		command = append(command, pluginFlag+t.pluginDir(c))
		if user.workDir != dataset.WorkDir {
			command = append(command, "--work-dir="+user.workDir)
		}
	}
	if dirs := t.hostDirs(c, user); len(dirs) > 0 {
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
	hook := []string{m.program(), "post-start"}
	if s.ByPlugin {
		hook = append(hook, "--ready-file="+path.Join(string(s.Dir.MountRoot), inline.ReadyFile))
	} else {
		c.Command = append(c.Command, "--mount-root="+string(s.Dir.MountRoot),
			"--sidecar-dir="+path.Join(sidecarsDir, s.ID))
	}
	for _, view := range s.Views {
		c.Command = append(c.Command, "--view="+engine.Literal(view.String()))
	}
	// The agent supervises its clients, and takes the SIGTERM of a failed probe for the end of the pod.
	c.LivenessProbe = nil
	c.Lifecycle = &corev1.Lifecycle{
		PreStop:   user.preStop,
		PostStart: execHook(slices.Concat(hook, []string{"--"}, CommandOf(user.postStart))),
	}
	if !s.Wait {
		c.Command = append(c.Command, "--skip-wait")
	}
}

func (agentMounter) workerAttachments(t Template, c engine.Container, user passThrough) []attachment {
	state := corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}
	binaries := []attachment{{
		name: binaryVolume, source: hostPath(c.Dir.MountRoot.Binaries(), corev1.HostPathDirectory),
		mounts: []corev1.VolumeMount{{MountPath: dataset.BinaryDir, ReadOnly: true}},
	}}
	if user.unprivileged() {
		binaries = t.pluginAttachments(c, user, path.Dir(engine.Program))
	}
	return slices.Concat([]attachment{configAttachment(c.Dir.Engine, "")}, binaries, []attachment{
		{name: nodemount.WorkerStateVolume, source: state, mounts: []corev1.VolumeMount{{MountPath: workerStateDir}}},
	})
}

// toWorker follows the node plugin's version, so that an upgrade of Sluice replaces no worker.
func (agentMounter) toWorker(container *corev1.Container, t Template, c engine.Container, user passThrough) {
	report := path.Join(workerStateDir, dataset.ReportFile)
	container.Command = t.agentCommand(engine.Program, report, c, user)
	container.StartupProbe = servingProbe(engine.Program, report, 2)
	if user.unprivileged() {
		withFuseDevice(container)
	}
}

func servingProbe(program, report string, period int32) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler:  corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{program, "serving", report}}},
		PeriodSeconds: period, TimeoutSeconds: 10, FailureThreshold: 1 << 30, // the agent retries by itself
	}
}
