package engine

import "github.com/sluice/sluice/domain/dataset"

// Pod holds the fields that the components of Vineyard and Alluxio have in common, and that a rule reads.
type Pod struct {
	Image        Image
	PullSecrets  []string
	NetworkMode  string
	NodeSelector map[string]string
	Env          map[string]string
	Metadata     dataset.Metadata
}

// OnHostNetwork is the default, as in Fluid.
func (p Pod) OnHostNetwork() bool { return p.NetworkMode != "ContainerNetwork" }

// Container returns an unprivileged container with those fields, which runs as root to own its host directories.
func (p Pod) Container(dir dataset.Dir, role dataset.Role, presetImage string) Container {
	return Container{
		Dir: dir, Role: role, Image: p.Image.Over(presetImage), PullPolicy: p.Image.Policy(),
		PullSecrets: p.PullSecrets, HostNetwork: p.OnHostNetwork(), NodeSelector: p.NodeSelector, Metadata: p.Metadata,
		EnvBefore: RuntimeVariables(dir), EnvLast: Variables(p.Env), Unprivileged: true, User: new(int64(0)),
	}
}
