package mount

import (
	"path"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
)

// Subtree is what a path shows: a directory of one mount, and the mounts below it.
type Subtree struct {
	// Top is the mount that holds the path. Its Root is the directory that the path shows.
	Top Entry
	// Mounted is true if Top is attached at the path itself.
	Mounted bool
	// Subs are the mounts below, parents first. Each Point is absolute within the path.
	Subs Table
}

// Subtree expects a table of visible mounts.
func (t Table) Subtree(p string) Subtree {
	var tree Subtree
	for _, e := range t {
		if rest, ok := dataset.Rel(e.Point, p); ok {
			tree.Top, tree.Mounted = e, rest == "/"
			if !tree.Mounted {
				tree.Top.Root = path.Join(e.Root, rest)
			}
		} else {
			e.Point, ok = dataset.Rel(p, e.Point)
			if ok {
				tree.Subs = append(tree.Subs, e)
			}
		}
	}
	return tree
}

// ShowsSame reports whether two mounts show the same directory of the same file system.
func (e Entry) ShowsSame(other Entry) bool { return e.Device == other.Device && e.Root == other.Root }

// RootDeleted reports whether the directory that the mount shows was deleted, or dropped from a dead mount.
// Nothing can be mounted on it any more.
func (e Entry) RootDeleted() bool { return e.formerRoot() != e.Root }

// formerRoot is Root without the kernel's mark for a directory that no longer has a name.
func (e Entry) formerRoot() string { return strings.TrimSuffix(e.Root, "//deleted") }
