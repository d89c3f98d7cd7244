// Package class is the engine for CacheRuntimes. A class has the pod templates; this package adds what its image relies
// on: variables, runtime.json, Services, tiers, Secrets and ConfigMaps.
package class

import (
	"path"
	"slices"

	"github.com/sluice/sluice/domain/datapath/admin"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
)

// Name is the engine's name in paths and labels.
const Name = "cache"

// Engine is a CacheRuntime and its class.
type Engine struct {
	ClassName string
	// Missing is true if the class does not exist, and Invalid is set if it cannot be read.
	Missing bool
	Invalid *fault.Fault
	// Parts has the components that the class defines and the runtime does not disable.
	Parts      map[dataset.Role]Part
	ConfigMaps []ConfigMap
	// Load is nil if the class has no DataLoad entry.
	Load *Load
}

// Part is one component, with the runtime's settings laid over the class's.
type Part struct {
	// Image is the template's, and Version the runtime's change to it.
	Image       string
	Version     engine.Image
	PullSecrets []string
	Options     map[string]string
	Metadata    dataset.Metadata
	// NodeSelector is the template's and the runtime's.
	NodeSelector map[string]string
	Replicas     int
	Levels       []Level
	Service      bool
	// Secrets is true if the container gets the Dataset's.
	Secrets    bool
	ConfigMaps []ConfigMapMount
	Commands   admin.Commands
}

// ConfigMap is one of the class's.
type ConfigMap struct {
	Name string
	Data map[string]string
}

// ConfigMapMount places one in a container.
type ConfigMapMount struct{ Name, Path string }

var roles = []dataset.Role{dataset.Master, dataset.Worker, dataset.Client}

// Name returns the engine's name.
func (Engine) Name() string { return Name }

// Check says why the engine cannot serve any dataset.
func (e Engine) Check() *fault.Fault {
	switch {
	case e.ClassName == "":
		return fault.Invalid(engine.ReasonClassMissing, "the CacheRuntime names no class").
			Advise("set spec.runtimeClassName (see kubectl get cacheruntimeclasses)")
	case e.Missing:
		return fault.Waiting(engine.ReasonClassMissing, "CacheRuntimeClass %q does not exist", e.ClassName).
			Advise("create it or change spec.runtimeClassName")
	case e.Invalid != nil:
		return e.Invalid
	case len(e.Parts) == 0:
		return fault.Invalid(dataset.ReasonInvalidRuntime, "class %q has no component that the runtime uses",
			e.ClassName).
			Advise("give its topology one, or unset disabled")
	}
	for _, m := range e.ConfigMaps {
		if !dataset.IsObjectName(m.Name) {
			return fault.Invalid(dataset.ReasonInvalidRuntime, "class %q has a ConfigMap named %.60q",
				e.ClassName, m.Name).
				Advise("name it with lower-case letters, digits, '-' and '.'")
		}
	}
	for _, role := range roles {
		if invalid := e.checkPart(role); invalid != nil {
			return invalid
		}
	}
	return nil
}

func (e Engine) checkPart(role dataset.Role) *fault.Fault {
	part := e.Parts[role]
	for _, m := range part.ConfigMaps {
		if !slices.ContainsFunc(e.ConfigMaps, func(c ConfigMap) bool { return c.Name == m.Name }) ||
			!path.IsAbs(m.Path) {
			return fault.Invalid(dataset.ReasonInvalidRuntime, "the %s of class %q mounts ConfigMap %q at %q",
				role, e.ClassName, m.Name, m.Path).
				Advise("list it in the class's extraResources, and give it an absolute mountPath")
		}
	}
	for _, command := range []*admin.Command{part.Commands.MountUFS, part.Commands.ReportSummary} {
		if command != nil && len(command.Args) == 0 {
			return fault.Invalid(dataset.ReasonInvalidRuntime, "an execution entry of class %q has no command",
				e.ClassName).
				Advise("give it one, or remove it")
		}
	}
	_, invalid := tiersOf(role, part.Levels)
	return invalid
}

// Components returns those of the class. A client that it lacks is marked as absent.
func (e Engine) Components(in engine.Inputs) engine.Components {
	components := engine.Components{}
	for _, role := range roles {
		_, present := e.Parts[role]
		config := func(in engine.Inputs) (fuseconfig.Config, *fault.Fault) { return e.config(in, role) }
		components[role] = engine.Component{
			Container: e.container(in, role), Absent: !present, Config: config, Caching: e.caching(),
		}
	}
	return components
}

// Cluster starts all components at once, as a class expects.
func (e Engine) Cluster(in engine.Inputs) engine.Cluster {
	c := engine.Cluster{MountsSources: e.mountsSources()}
	for _, role := range roles {
		if name := e.service(in.Dir.Dataset, role); name != "" {
			c.Objects = append(c.Objects, engine.Object{
				ObjectRef: engine.ObjectRef{Kind: engine.Service, Name: name}, Role: role,
				Labels: labels(in.Dir.Dataset, role),
			})
		}
	}
	for i, m := range e.ConfigMaps {
		if !slices.ContainsFunc(e.ConfigMaps[:i], func(earlier ConfigMap) bool { return earlier.Name == m.Name }) {
			c.Objects = append(c.Objects, engine.Object{
				ObjectRef: engine.ObjectRef{Kind: engine.ConfigMap, Name: m.Name}, Class: e.ClassName, Data: m.Data,
			})
		}
	}
	return c
}

func (e Engine) mountsSources() bool {
	master := e.Parts[dataset.Master]
	return master.Replicas > 0 && master.Commands.MountUFS != nil
}

func (e Engine) service(key dataset.Key, role dataset.Role) string {
	if !e.Parts[role].Service {
		return ""
	}
	return "svc-" + key.ComponentName(role)
}
