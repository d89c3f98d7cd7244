package fusepod

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/sluice/sluice/domain/engine"
)

// toServer adds what the container of a master or worker has if clients read from it.
func toServer(container *corev1.Container, s engine.Server) {
	listen(container, s.Listener)
	if s.Lives != nil {
		container.LivenessProbe = &corev1.Probe{
			ProbeHandler: corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: s.Lives}}, TimeoutSeconds: 30,
		}
	}
	if s.PreStop != nil {
		container.Lifecycle = &corev1.Lifecycle{PreStop: execHook(s.PreStop)}
	}
}

// listen declares the ports, by which the scheduler keeps pods on the host's network from clashing. It looks often only
// while the container starts.
func listen(container *corev1.Container, l engine.Listener) {
	for _, port := range l.Ports {
		container.Ports = append(container.Ports,
			corev1.ContainerPort{Name: port.Name, ContainerPort: int32(port.Number)})
	}
	if l.ReadyPort == 0 {
		return
	}
	check := corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromInt(l.ReadyPort)}}
	if l.ReadyPath != "" {
		check = corev1.ProbeHandler{
			HTTPGet: &corev1.HTTPGetAction{Port: intstr.FromInt(l.ReadyPort), Path: l.ReadyPath},
		}
	}
	container.StartupProbe = &corev1.Probe{
		ProbeHandler: check, PeriodSeconds: 1, TimeoutSeconds: 5, FailureThreshold: 1 << 30,
	}
	container.ReadinessProbe = &corev1.Probe{ProbeHandler: check, PeriodSeconds: 5, TimeoutSeconds: 5}
}

func (t Template) beside(main corev1.Container, processes []engine.Process) (containers []corev1.Container) {
	for _, p := range processes {
		c := *main.DeepCopy()
		c.Name, c.Command, c.Resources = p.Name, p.Command, t.Workers.Beside[p.Name]
		listen(&c, p.Listener)
		containers = append(containers, c)
	}
	return containers
}
