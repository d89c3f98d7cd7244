package client

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/admin"
	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/gateway"
	"github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/fault"
)

// Plan is everything that an agent runs. Agents of older versions read it as JSON, so the format may only grow.
// It holds secrets.
type Plan struct {
	Revision string  `json:"revision"`
	Mounts   []Mount `json:"mounts"`
	// Admin is for an agent that runs beside an engine, and has no mounts.
	Admin *admin.Spec `json:"admin,omitempty"`
	// Workers is nil unless the dataset has a shared cache.
	Workers *gateway.Workers `json:"workers,omitempty"`
	// Orders come from the node, in a file of their own.
	Orders []warm.Order `json:"-"`
}

// Mount is one Dataset mount, ready to run or refused.
type Mount struct {
	Name string `json:"name"`
	// Path is clean, and absolute within the dataset. It is empty if the mount was refused for having no usable path.
	Path string `json:"path"`
	// Refusal gives the cause and the remedy when the mount cannot be run.
	Refusal string `json:"refusal,omitempty"`
	// Problem is the Refusal as data, for the controller.
	Problem  *fault.Fault `json:"-"`
	ReadOnly bool         `json:"readOnly,omitempty"`
	// Process runs the client by itself, as an agent does that knows no relay. Resolve fits it to the fields below.
	Process Process `json:"process,omitzero"`
	// Relay is nil for a client that mounts by itself, and Gateway for one that reaches its store by itself.
	Relay   *relay.Spec   `json:"relay,omitempty"`
	Gateway *gateway.Spec `json:"gateway,omitempty"`
	// Direct names what keeps a preset from having a gateway.
	Direct string `json:"direct,omitempty"`
	// planned is nil unless Resolve has changed the mount.
	planned *Mount
}

// Planned returns the mount as it was before Resolve, for an agent in another container.
func (m Mount) Planned() Mount { return *cmp.Or(m.planned, &m) }

// Keys are those that the gateway holds.
func (m Mount) Keys() gateway.Keys {
	if m.Gateway == nil {
		return gateway.Keys{}
	}
	return m.Gateway.Keys
}

// HasKeysFor reports whether the mount's keys may take the place of an earlier version's, whose files may still be
// open.
func (m Mount) HasKeysFor(earlier Mount) bool {
	return m.Gateway != nil && earlier.Gateway != nil && m.Path == earlier.Path &&
		m.Gateway.SameBucket(*earlier.Gateway)
}

// WithKeysOf returns the mount with the keys of a later version that HasKeysFor it.
func (m Mount) WithKeysOf(later Mount) Mount {
	spec := *m.Gateway
	spec.Keys = later.Keys()
	m.Gateway, m.Process.Secrets = &spec, slices.Concat(m.Process.Secrets, later.Process.Secrets)
	return m
}

// SameVersion reports whether a client that serves m also serves other. Both must be resolved.
func (m Mount) SameVersion(other Mount) bool {
	m.Name, m.planned = other.Name, other.planned
	if m.Gateway != nil && other.Gateway != nil {
		spec := *m.Gateway
		spec.Keys = other.Gateway.Keys
		m.Gateway, m.Process.Secrets = &spec, other.Process.Secrets
	}
	return reflect.DeepEqual(m, other)
}

// Process is one run of a client. Its arguments and environment hold markers until they are expanded with Dirs.
type Process struct {
	Args []string          `json:"args"`
	Env  map[string]string `json:"env,omitempty"`
	// Before are run first, in order.
	Before []Step `json:"before,omitempty"`
	// Unset names variables of the container that would get mixed up with the mount's own keys.
	Unset []string `json:"unset,omitempty"`
	// Files are written to Dirs.Files, by name.
	Files map[string][]byte `json:"files,omitempty"`
	// ConfirmEmpty is a command that must succeed when the new mount lists nothing, for a client that shows
	// a missing source as an empty one.
	ConfirmEmpty []string `json:"confirmEmpty,omitempty"`
	// MayBeFile is true if the agent has to ask whether the source is a single file: see ForFile.
	MayBeFile bool `json:"mayBeFile,omitempty"`
	// Spools says that a client with no relay uploads a file after close has returned, so that its connection must
	// outlive the upload.
	Spools bool `json:"spools,omitempty"`
	// Secrets must be removed from whatever the client prints.
	Secrets []string `json:"secrets,omitempty"`
	Hints   []Hint   `json:"hints,omitempty"`
	// Cache is nil for a client whose cache, if any, Sluice does not know.
	Cache *cache.Spec `json:"cache,omitempty"`
}

// Dirs are the directories that the agent makes for one process.
type Dirs struct {
	Target  string // to mount on
	Files   string // in memory
	Scratch string // on disk
}

// The markers that stand for Dirs. No argument can hold a NUL, so no value can be mistaken for one.
const (
	TargetDir  = "\x00target"
	FilesDir   = "\x00files"
	ScratchDir = "\x00scratch"
)

// Expand replaces the markers in the words of a Process.
func (d Dirs) Expand(words []string) []string {
	markers := strings.NewReplacer(TargetDir, d.Target, FilesDir, d.Files, ScratchDir, d.Scratch)
	expanded := make([]string, len(words))
	for i, word := range words {
		expanded[i] = markers.Replace(word)
	}
	return expanded
}

// Environ lays the process's variables over inherited. Both are lists of "NAME=value".
func (p Process) Environ(inherited []string) []string {
	environ := slices.DeleteFunc(slices.Clone(inherited), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		_, replaced := p.Env[name]
		return replaced || slices.Contains(p.Unset, name)
	})
	for _, name := range slices.Sorted(maps.Keys(p.Env)) {
		environ = append(environ, name+"="+p.Env[name])
	}
	return environ
}

// Variable returns the value that the process would see.
func (p Process) Variable(inherited []string, name string) string {
	for _, entry := range p.Environ(inherited) {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return ""
}
