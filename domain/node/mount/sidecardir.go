package mount

import (
	"path"
	"strconv"
	"time"

	"github.com/sluice/sluice/domain/dataset"
)

// SidecarDir is a sidecar's directory on the node, as the host or the sidecar sees it. It holds one entry for each
// view, named by its number, and the token. Sidecars of any version clean up after each other, so this layout must
// stay.
//
// It is not an emptyDir: kubelet deletes those recursively, through any mount that a killed sidecar has left.
type SidecarDir string

// SidecarDirs is the directory that holds the Dirs of all sidecars on a node.
func SidecarDirs(mountRoot dataset.MountRoot) string {
	return path.Join(string(mountRoot), ".sidecars")
}

// View is where the numbered view is mounted.
func (d SidecarDir) View(n int) string { return path.Join(string(d), strconv.Itoa(n)) }

// Token is a bind of the pod's /etc/hosts. kubelet deletes that file with the pod, and the mount table then says so.
// This tells a leftover from the dead mount of a sidecar that is about to restart.
func (d SidecarDir) Token() string { return path.Join(string(d), "pod") }

// Abandoned reports whether the directory's pod is gone.
func (d SidecarDir) Abandoned(table Table) bool {
	tokens := table.At(d.Token())
	return len(tokens) > 0 && tokens[len(tokens)-1].RootDeleted()
}

// Taken reports whether a pod that still exists has claimed the directory.
func (d SidecarDir) Taken(table Table) bool {
	return len(table.At(d.Token())) > 0 && !d.Abandoned(table)
}

// Unclaimed reports whether the directory has no token, as after a reboot, and is too old to be about to get one.
func (d SidecarDir) Unclaimed(table Table, age time.Duration) bool {
	return len(table.At(d.Token())) == 0 && age > 10*time.Second
}
