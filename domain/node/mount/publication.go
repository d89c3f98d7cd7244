package mount

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
)

// Publication is a dataset that was given to a pod. It is stored on the node as JSON, so the format may only grow.
type Publication struct {
	Target   string      `json:"target"`
	Dir      dataset.Dir `json:"home"`
	SubPath  string      `json:"subPath"`
	Symlink  bool        `json:"symlink,omitempty"`
	ReadOnly bool        `json:"readOnly,omitempty"`
	// Forced is true if ReadOnly was not in the request.
	Forced bool   `json:"forced,omitempty"`
	PodUID string `json:"podUID,omitempty"`
	// Uses lists the pod's mounts of a writable volume.
	Uses []Use `json:"uses,omitempty"`
}

// Use is one container's mount of a volume.
type Use struct {
	Container string `json:"container"`
	Path      string `json:"path"`
	ReadOnly  bool   `json:"readOnly,omitempty"`
}

// OnlyRead reports whether there are uses, and all are read-only. Kubernetes would leave the mounts below them
// writable.
func OnlyRead(uses []Use) bool {
	return len(uses) > 0 && !slices.ContainsFunc(uses, func(u Use) bool { return !u.ReadOnly })
}

// TargetID stands for a target in a file name.
func TargetID(target string) string {
	sum := sha256.Sum256([]byte(target))
	return hex.EncodeToString(sum[:16])
}

// View returns the publication's copy of the dataset on the host.
func (p Publication) View() View {
	view := View{Point: p.Target, SubPath: p.SubPath, ReadOnly: p.ReadOnly, Ours: true}
	if p.Symlink {
		view.Point = LinkedView(p.Dir.MountRoot, p.Target)
	}
	return view
}

// PodDir is kubelet's directory for the pod, or "" if the target is not laid out as kubelet does it.
func (p Publication) PodDir() string {
	dir, _, ok := strings.Cut(p.Target, csiVolumes)
	if !ok {
		return ""
	}
	return dir
}

// SubPathDir holds the binds that kubelet makes for subPath mounts of the volume.
func (p Publication) SubPathDir() string {
	return path.Join(p.PodDir(), subPathBinds, path.Base(path.Dir(p.Target)))
}

const (
	csiVolumes   = "/volumes/kubernetes.io~csi/"
	subPathBinds = "/volume-subpaths/"
)

// ContainerName finds a container's name in its own mount table, by the termination log that kubelet mounts
// from <pod UID>/containers/<name>/. A pod's sandbox has none.
func ContainerName(table Table, podUID string) (string, bool) {
	for _, e := range table {
		if _, rest, ok := strings.Cut(e.Root, "/"+podUID+"/containers/"); ok {
			return path.Dir(rest), true
		}
	}
	return "", false
}

// LinkedView is where a symlinked target points. It is not the dataset's mount point itself, which has to stay
// writable for the client.
func LinkedView(root dataset.MountRoot, target string) string {
	return path.Join(root.Views(), TargetID(target))
}
