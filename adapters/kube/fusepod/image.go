package fusepod

import (
	"cmp"
	_ "embed"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

//go:embed sidecar.sh
var annotatedScript string

var script = sync.OnceValue(func() string {
	var kept []string
	for line := range strings.Lines(annotatedScript) {
		line = strings.TrimSpace(line)
		if !strings.HasPrefix(line, "#") {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "\n")
})

type imageMounter struct{}

// version is none, and the hooks follow the node plugin's, so that an upgrade does not outdate the pod.
func (imageMounter) version(Install) string { return "" }

func (imageMounter) binaries(_ Install, root dataset.MountRoot) corev1.VolumeSource {
	return hostPath(root.Binaries(), corev1.HostPathDirectoryOrCreate)
}

func (imageMounter) command(_ Template, c engine.Container, _ passThrough) []string { return c.Command }

func (imageMounter) configMounts() []corev1.VolumeMount {
	return []corev1.VolumeMount{{MountPath: fuseconfig.OldPath, SubPath: fuseconfig.ConfigFile, ReadOnly: true}}
}

func (imageMounter) lifecycle(c engine.Container, user passThrough) *corev1.Lifecycle {
	return stopsAfterReaders(engine.Program, c, user, "--unmount")
}

func (imageMounter) workerAttachments(Template, engine.Container, passThrough) []attachment {
	return nil
}

func (imageMounter) toWorker(*corev1.Container, Template, engine.Container, passThrough) {}

func (imageMounter) toSidecar(c *corev1.Container, s sidecar.Sidecar, choice sidecar.Choice, user passThrough) {
	dir := path.Join(sidecarsDir, s.ID)
	if choice.Unprivileged {
		dir = ""
	}
	var flags []string
	for flag, set := range map[string]bool{"wait": s.Wait, "ro": s.DatasetReadOnly, "keep": c.LivenessProbe != nil} {
		if set {
			flags = append(flags, flag)
		}
	}
	slices.Sort(flags)
	call := func(action string) []string {
		command := []string{
			"sh", "-c", script(), "sluice", action, s.Dir.MountPoint(), cmp.Or(s.FileSystemType, "fuse"), dir,
			strings.Join(flags, " "),
			strconv.Itoa(s.Mounts),
		}
		for _, view := range s.Views {
			command = append(command, view.String())
		}
		return command
	}
	c.Lifecycle = &corev1.Lifecycle{
		PostStart: user.postStart, PreStop: execHook(inTurn(CommandOf(user.preStop), call("stop"))),
	}
	if s.Wait || !choice.Unprivileged {
		c.Lifecycle.PostStart = execHook(inTurn(CommandOf(user.postStart), call("start")))
	}
	if choice.Unprivileged || c.LivenessProbe != nil {
		return
	}
	check := call("check")
	for i := range check {
		check[i] = engine.Literal(check[i]) // kubelet expands variables in a probe, though not in a hook
	}
	c.LivenessProbe = &corev1.Probe{
		ProbeHandler:  corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: check}},
		PeriodSeconds: 2, FailureThreshold: 1, TerminationGracePeriodSeconds: new(int64(1)),
		TimeoutSeconds: 3600, // a slow backend is no reason for a restart
	}
}

// inTurn runs the user's command, if any, and then ours, whatever the outcome. Each word stays one argument.
func inTurn(first, second []string) []string {
	if len(first) == 0 {
		return second
	}
	var words []string
	for i := range first {
		words = append(words, `"${`+strconv.Itoa(i+1)+`}"`)
	}
	return slices.Concat([]string{
		"sh", "-c", strings.Join(words, " ") + "; shift " + strconv.Itoa(len(first)) + `; exec "$@"`, "sluice",
	}, first, second)
}
