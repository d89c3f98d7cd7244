package fusepod

import (
	"cmp"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

// PodNameVariable tells an agent beside an engine which pod it is in.
const PodNameVariable = "SLUICE_POD_NAME"

// noMounter brings the binary in as for an agent that mounts. A hook starts the agent beside the container's own
// program, where it has that program's files, variables and user, and ends with it.
type noMounter struct{ agentMounter }

func reportOf(dir dataset.Dir) string { return path.Join(dir.StateDir(), dataset.ReportFile) }

func (m noMounter) command(_ Template, c engine.Container, _ passThrough) []string {
	if len(c.Command) > 0 {
		return c.Command
	}
	return []string{m.program(), "admin", reportOf(c.Dir)}
}

func (m noMounter) lifecycle(c engine.Container, _ passThrough) *corev1.Lifecycle {
	if len(c.Command) == 0 {
		return nil
	}
	return &corev1.Lifecycle{PostStart: execHook([]string{m.program(), "admin", "--detach", reportOf(c.Dir)})}
}

func (m noMounter) toSidecar(c *corev1.Container, s sidecar.Sidecar, _ sidecar.Choice, _ passThrough) {
	if s.Wait {
		c.StartupProbe = servingProbe(m.program(), reportOf(s.Dir), 1)
	}
}

func (noMounter) toWorker(container *corev1.Container, _ Template, c engine.Container, user passThrough) {
	report := path.Join(workerStateDir, dataset.ReportFile)
	if c.OwnCommand { // the agent is its first process
		container.Args = []string{report}
		return
	}
	hook := []string{engine.Program, "admin", "--detach", report}
	if own := CommandOf(user.postStart); own != nil {
		hook = slices.Concat(hook, []string{"--"}, own)
	}
	container.Lifecycle = cmp.Or(container.Lifecycle, &corev1.Lifecycle{})
	container.Lifecycle.PostStart = execHook(hook)
	container.Env = append(container.Env,
		literals([]engine.Variable{{Name: PodNameVariable, Field: "metadata.name"}})...)
}
