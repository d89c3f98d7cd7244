// Package inline holds the CSI inline volumes through which the node plugin serves an agent that has no privileges.
package inline

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
	"github.com/sluice/sluice/domain/node/mount"
)

// Driver is a second CSI driver, because the first one's volumeLifecycleModes cannot be changed.
const Driver = "agent.csi.sluice.dev"

// ReadyFile appears in a sidecar's Agent volume once its views serve.
const ReadyFile = ".ready"

// Kind is what a volume holds.
type Kind string

// The kinds.
const (
	// Binary holds the sluice binary.
	Binary Kind = "binary"
	// Agent holds the node plugin's sockets. For any pod but a FUSE pod, it is also the mount root.
	Agent Kind = "agent"
	// Dataset shows the dataset's directory on the node.
	Dataset Kind = "dataset"
	// Private is memory for the clients' keys. An emptyDir would make kubectl drain ask for a flag.
	Private Kind = "private"
	// Tier is a cache directory of the dataset's own.
	Tier Kind = "tier"
	// View leads to one of a sidecar's views.
	View Kind = "view"
)

// ReadOnly reports whether the pod must not write to it. kubelet then mounts it so in every container.
func (k Kind) ReadOnly() bool { return k == Binary || k == Agent || k == Dataset }

// AgentName is the name of a pod's Agent volume. A sidecar's has its number after it.
const AgentName = "sluice-agent"

// Role is what an agent runs in.
type Role string

// The roles.
const (
	FusePod Role = "fuse"
	Canary  Role = "canary"
	Worker  Role = "worker"
	Sidecar Role = "sidecar"
)

// kindsOf gives only FUSE pods and workers anything that outlives them or that other pods share.
var kindsOf = map[Role][]Kind{
	FusePod: {Binary, Agent, Dataset, Private, Tier}, Worker: {Binary, Agent, Tier}, Canary: {Binary, Agent, Private},
	Sidecar: {Binary, Agent, View},
}

// Volume is what a volume's attributes say. It is stored on nodes as JSON, so the format may only grow.
type Volume struct {
	Kind Kind        `json:"kind"`
	Role Role        `json:"role"`
	Dir  dataset.Dir `json:"dir"`
	// Version is a Binary's. An empty one stands for the node plugin's own.
	Version string `json:"version,omitempty"`
	// Path is a Tier's, as the runtime has it.
	Path string `json:"path,omitempty"`
	// Views and SkipWait are for a sidecar's Agent.
	Views    []sidecar.View `json:"views,omitempty"`
	SkipWait bool           `json:"skipWait,omitempty"`
	// Of names the pod's Agent volume that has the View of that Number.
	Of     string `json:"of,omitempty"`
	Number int    `json:"number,omitempty"`
}

// maxViews bounds the mounts that one volume makes the node keep.
const maxViews = 256

// Attributes is the inverse of Parse. It names no namespace, since that is always the pod's.
func (v Volume) Attributes() map[string]string {
	attributes := map[string]string{
		"kind": string(v.Kind), "role": string(v.Role), "engine": v.Dir.Engine, "dataset": v.Dir.Dataset.Name,
	}
	switch {
	case v.Kind == Binary && v.Version != "":
		attributes["version"] = v.Version
	case v.Kind == Tier:
		attributes["path"] = v.Path
	case v.Kind == View:
		attributes["of"], attributes["number"] = v.Of, strconv.Itoa(v.Number)
	case v.Kind == Agent && v.Role == Sidecar:
		var views []string
		for _, view := range v.Views {
			views = append(views, view.String())
		}
		attributes["views"], attributes["skipWait"] = string(fuseconfig.JSON(views)), strconv.FormatBool(v.SkipWait)
	}
	return attributes
}

// Parse refuses attributes that Sluice would not have written.
func Parse(root dataset.MountRoot, namespace string, attributes map[string]string) (v Volume, err error) {
	v = Volume{
		Kind: Kind(attributes["kind"]), Role: Role(attributes["role"]), Version: attributes["version"],
		Dir:  root.Dir(attributes["engine"], dataset.Key{Namespace: namespace, Name: attributes["dataset"]}),
		Path: attributes["path"], Of: attributes["of"], SkipWait: attributes["skipWait"] == "true",
	}
	switch dir, valid := root.DirOf(v.Dir.MountPoint()); {
	case !valid || dir != v.Dir:
		err = errors.New("it names no dataset of the pod's namespace")
	case !slices.Contains(kindsOf[v.Role], v.Kind):
		err = fmt.Errorf("the role %.20q has no volume of the kind %.20q", v.Role, v.Kind)
	case v.Version != "" && (path.Base(v.Version) != v.Version || v.Version[0] == '.' || v.Version == "/"):
		err = errors.New("its version is not a file's name")
	case v.Kind == Tier && (!path.IsAbs(v.Path) || path.Clean(v.Path) != v.Path):
		err = errors.New("its path is not clean and absolute")
	case v.Kind == View:
		v.Number, err = strconv.Atoi(attributes["number"])
		if err != nil || v.Number < 0 || !agentName.MatchString(v.Of) {
			err = errors.New("it names no view of another volume")
		}
	case v.Kind == Agent && v.Role == Sidecar:
		v.Views, err = parseViews(attributes["views"])
	}
	if err != nil {
		return Volume{}, fmt.Errorf("a volume of the driver %s is not as Sluice writes it: %w", Driver, err)
	}
	return v, nil
}

func parseViews(text string) (views []sidecar.View, err error) {
	var words []string
	if json.Unmarshal([]byte(text), &words) != nil || len(words) > maxViews {
		return nil, fmt.Errorf("its views are not a list of at most %d", maxViews)
	}
	for _, word := range words {
		view, err := sidecar.ParseView(word)
		if err != nil {
			return nil, err
		}
		views = append(views, view)
	}
	return views, nil
}

// Published is a volume of one pod.
type Published struct {
	Volume
	Target  string `json:"target"`
	PodName string `json:"podName"`
	PodUID  string `json:"podUID"`
	// Source is a Tier's directory on the node. The chart's roots may have changed since.
	Source string `json:"source,omitempty"`
}

// MountDir is the directory that an Agent's mounts are in. Only a FUSE pod's is the one that readers get.
func (p Published) MountDir() dataset.Dir {
	if p.Role == FusePod {
		return p.Dir
	}
	return dataset.MountRoot(p.Target).Dir(p.Dir.Engine, p.Dir.Dataset)
}

// StagingDir holds an Agent's mounts while no reader sees them.
func (p Published) StagingDir() string { return path.Join(p.Target, ".staging") }

// ViewsDir holds the views of a sidecar's Agent.
func (p Published) ViewsDir() mount.SidecarDir { return viewsIn(p.Target) }

func viewsIn(target string) mount.SidecarDir {
	return mount.SidecarDir(dataset.MountRoot(target).Views())
}

// podVolumes holds the pod's CSI volumes: kubelet names each target <that>/<name>/mount.
func (p Published) podVolumes() string { return path.Dir(path.Dir(p.Target)) }

// AgentTarget is that of the Agent volume that a View is of.
func (p Published) AgentTarget() string { return path.Join(p.podVolumes(), p.Of, path.Base(p.Target)) }

// Link is where a View leads.
func (p Published) Link() string { return viewsIn(p.AgentTarget()).View(p.Number) }
