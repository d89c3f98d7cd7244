package sidecar

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/mountmode/placement"
)

// Volume is a pod's volume that names a claim.
type Volume struct {
	Name, Claim string
	ReadOnly    bool
	Mounts      []Mount
}

// Mount is one container's mount of a volume.
type Mount struct {
	SubPath  string
	ReadOnly bool
}

// Source is the dataset behind a claim.
type Source struct {
	Dir dataset.Dir
	// Mounter, FileSystemType and NodeSelector are those of its FUSE container.
	FileSystemType string
	Mounter        mountmode.Mounter
	NodeSelector   map[string]string
	// SubPath is absolute within the dataset; it is "/" except for a hand-written volume.
	SubPath  string
	ReadOnly bool
	// Mounts is how many the Dataset has.
	Mounts int
	// DatasetReadOnly is true if no claim may write.
	DatasetReadOnly bool
	SkipCheck       bool
	// Unprivileged is true if the node plugin mounts for its FUSE pods, and Restricted if its namespace allows no
	// other.
	Unprivileged, Restricted bool
	// Cache has its Holders only for a pod that reads through CSI.
	Cache placement.Cache
}

// View is a part of the dataset that the sidecar offers to the pod's other containers, in a host directory of its own.
// A subPath gets one too, because kubelet's own bind of it would not follow a restarted client.
type View struct {
	SubPath  string `json:"subPath"`
	ReadOnly bool   `json:"readOnly,omitempty"`
}

// Sidecar is the FUSE container for one dataset.
type Sidecar struct {
	Source
	Name string
	// ID names its directory on the node.
	ID   string
	Wait bool
	// ByPlugin is true if the node plugin mounts for it.
	ByPlugin bool
	Views    []View
	// Volumes maps each of the pod's volumes of this dataset to its views.
	Volumes []Rewrite
}

// Rewrite points a volume, and each of its mounts, at a view. The numbers index Sidecar.Views.
type Rewrite struct {
	Volume string
	View   int
	Mounts []int
}

// Nodes counts those that a pod may run on.
type Nodes struct{ Possible, WithPlugin int }

// ByPlugin reports whether the node plugin is to mount for a sidecar. The pod has no node yet, so all that it may get
// must have the plugin. In a restricted namespace no other sidecar would be admitted.
func (s Source) ByPlugin(nodes Nodes) bool {
	return s.Unprivileged && (s.Restricted || (nodes.Possible > 0 && nodes.WithPlugin == nodes.Possible))
}

// Plan returns one sidecar for each dataset among the volumes, by name. Sources holds the claims that are datasets.
// PodID must differ from that of any other pod.
func Plan(
	choice Choice, podID string, nodes Nodes, volumes []Volume, sources map[string]Source,
) ([]Sidecar, *fault.Fault) {
	var names []string
	for _, source := range sources {
		names = append(names, source.Dir.Dataset.Name)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	sidecars := make([]Sidecar, len(names))
	for _, volume := range volumes {
		source, ok := sources[volume.Claim]
		if !ok {
			continue
		}
		key := source.Dir.Dataset
		if choice.Unprivileged && !source.Mounter.RunsUnprivileged() {
			return nil, fault.Invalid(ReasonUnservable,
				"dataset %s is run by the agent, which cannot leave the mounting to the platform", key).
				Advise("use a self-mounting profile, or remove the unprivileged label")
		}
		n := slices.Index(names, key.Name)
		s := &sidecars[n]
		s.Source, s.ByPlugin = source, source.ByPlugin(nodes)
		s.Name = ContainerName(n)
		s.ID = podID + "-" + strconv.Itoa(n)
		s.Wait = !choice.SkipWait && !source.SkipCheck
		whole := View{source.SubPath, source.ReadOnly || volume.ReadOnly}
		rewrite := Rewrite{Volume: volume.Name, View: s.view(whole)}
		for _, m := range volume.Mounts {
			if dataset.HasDotDot(m.SubPath) || path.IsAbs(m.SubPath) {
				return nil, fault.Invalid(ReasonUnservable, "subPath %q of volume %q must be relative and have no '..'",
					m.SubPath, volume.Name).
					Advise("correct it")
			}
			part := View{path.Join(whole.SubPath, m.SubPath), whole.ReadOnly || m.ReadOnly}
			if choice.Unprivileged {
				part = whole // the sidecar cannot mount, so the rest is left to kubelet
			}
			rewrite.Mounts = append(rewrite.Mounts, s.view(part))
		}
		s.Volumes = append(s.Volumes, rewrite)
	}
	return sidecars, nil
}

func (s *Sidecar) view(v View) int {
	if !slices.Contains(s.Views, v) {
		s.Views = append(s.Views, v)
	}
	return slices.Index(s.Views, v)
}

// String is the form in which a view is passed to the sidecar.
func (v View) String() string {
	if v.ReadOnly {
		return "ro:" + v.SubPath
	}
	return "rw:" + v.SubPath
}

// ParseView is the inverse of String.
func ParseView(text string) (View, error) {
	for _, readOnly := range []bool{true, false} {
		if v := (View{path.Clean("/" + text[min(3, len(text)):]), readOnly}); v.String() == text {
			return v, nil
		}
	}
	return View{}, fmt.Errorf("view %q must be ro: or rw: and a clean absolute path", text)
}

// ContainerName is the name of a pod's nth sidecar.
func ContainerName(n int) string { return containerPrefix + strconv.Itoa(n) }

// DatasetLabel is the label that names the dataset of a pod's sidecar.
func DatasetLabel(container string) string { return "dataset-name.sidecar.fluid.io/" + container }

// IsContainerName reports whether name is a ContainerName.
func IsContainerName(name string) bool {
	n, err := strconv.Atoi(strings.TrimPrefix(name, containerPrefix))
	return err == nil && ContainerName(n) == name
}

const containerPrefix = "fluid-fuse-"
