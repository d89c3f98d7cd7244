package fusepod

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/sluice/sluice/domain/engine"
)

// PodUIDVariable tells the preStop hook which pod it belongs to.
const PodUIDVariable = "SLUICE_POD_UID"

// container returns the FUSE container and its volumes.
func (t Template) container(c engine.Container) (corev1.Container, []corev1.Volume, error) {
	user, err := flatten(t.Layers, "fuse", c.Dir.Dataset)
	if err == nil {
		err = user.attachAll(t.attachments(c))
	}
	if err != nil {
		return corev1.Container{}, nil, err
	}
	container := user.finish(c, c.Dir.ContainerName())
	container.Command = mounters[c.Mounter].command(t, c, user)
	podUID := corev1.EnvVar{
		Name: PodUIDVariable, ValueFrom: &corev1.EnvVarSource{
			FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.uid"},
		},
	}
	container.Env = append(container.Env, podUID)
	container.Lifecycle = &corev1.Lifecycle{PostStart: user.postStart, PreStop: preStop(c, user.preStop)}
	return container, user.volumes, nil
}

// finish lays what the domain has produced over the user's part of the container.
func (p passThrough) finish(c engine.Container, name string) corev1.Container {
	container := p.container
	container.Name, container.Image, container.ImagePullPolicy = name, c.Image, corev1.PullPolicy(c.PullPolicy)
	container.Command, container.Args = c.Command, c.Args
	container.Env = slices.Concat(literals(c.EnvBefore), container.Env, literals(c.EnvLast))
	container.SecurityContext = &corev1.SecurityContext{
		Privileged: new(true), RunAsUser: new(int64(0)), RunAsGroup: new(int64(0)),
	}
	least := resource.NewQuantity(c.MemoryRequest, resource.BinarySI)
	if least.Cmp(*container.Resources.Requests.Memory()) > 0 {
		container.Resources.Requests = overlay(container.Resources.Requests,
			corev1.ResourceList{corev1.ResourceMemory: *least})
	}
	if c.MetricsPort != 0 {
		container.Ports = append(container.Ports, corev1.ContainerPort{
			Name: c.Dir.Engine + "-metrics", ContainerPort: int32(c.MetricsPort),
		})
	}
	return container
}

// preStop waits for the readers, and then runs the user's command or else unmounts. A hook that is not a command
// cannot be chained, so it stands alone.
func preStop(c engine.Container, user *corev1.LifecycleHandler) *corev1.LifecycleHandler {
	m := mounters[c.Mounter]
	command := []string{m.program(), "pre-stop", "--mount-point=" + c.Dir.MountPoint()}
	switch {
	case user != nil && user.Exec != nil:
		command = slices.Concat(command, []string{"--"}, user.Exec.Command)
	case user != nil && *user != (corev1.LifecycleHandler{}):
		return user
	default:
		command = append(command, m.preStopFlags()...)
	}
	return execHook(command)
}

func execHook(command []string) *corev1.LifecycleHandler {
	return &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: command}}
}

// literal doubles each "$", because kubelet would otherwise expand "$(NAME)" and halve "$$".
func literal(text string) string { return strings.ReplaceAll(text, "$", "$$") }

func literals(variables []engine.Variable) []corev1.EnvVar {
	var env []corev1.EnvVar
	for _, v := range variables {
		env = append(env, corev1.EnvVar{Name: v.Name, Value: literal(v.Value)})
	}
	return env
}

// CommandOf returns the command of a hook that has one.
func CommandOf(hook *corev1.LifecycleHandler) []string {
	if hook == nil || hook.Exec == nil {
		return nil
	}
	return hook.Exec.Command
}
