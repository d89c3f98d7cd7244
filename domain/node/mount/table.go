// Package mount holds the rules about mounts on a node: where they live, when they count as ready,
// and how a reader's view follows them.
package mount

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
)

// Device identifies a mounted file system. Every bind of one file system has the same device.
type Device struct {
	Major int `json:"major"`
	Minor int `json:"minor"`
}

// Entry is one line of a mount table.
type Entry struct {
	ID, Parent int
	Device     Device
	Root       string // the directory of the file system that is shown
	Point      string
	Type       string
	Source     string
	// ReadOnly is this mount's own flag; FileSystemReadOnly covers every mount of the device.
	ReadOnly, FileSystemReadOnly bool
	Restrictions
}

// IsFUSE reports whether a user-space client serves the mount.
func (e Entry) IsFUSE() bool { return e.Type == "fuse" || strings.HasPrefix(e.Type, "fuse.") }

// Table is the mount table of one mount namespace.
type Table []Entry

// Below returns the mounts at or below dir, hidden ones included.
func (t Table) Below(dir string) Table {
	return t.where(func(e Entry) bool { return dataset.Within(dir, e.Point) })
}

// At returns the mounts stacked on point.
func (t Table) At(point string) Table {
	return t.where(func(e Entry) bool { return e.Point == point })
}

// Visible returns the mounts that a path can reach, parents first. A mount is hidden by one stacked on it,
// or by one attached later to a directory above it.
func (t Table) Visible() Table {
	type slot struct {
		parent int
		point  string
	}
	byID, taken := make(map[int]Entry, len(t)), make(map[slot]bool, len(t))
	for _, e := range t {
		byID[e.ID] = e
		if e.Parent != e.ID {
			taken[slot{e.Parent, e.Point}] = true
		}
	}
	covered := func(e Entry) bool {
		for range t { // a table that was read during a change can hold a cycle
			for dir := e.Point; dir != "/" && dir != "."; {
				dir = path.Dir(dir)
				if taken[slot{e.Parent, dir}] {
					return true
				}
			}
			parent, ok := byID[e.Parent]
			if !ok || parent.ID == e.ID {
				break
			}
			e = parent
		}
		return false
	}
	visible := t.where(func(e Entry) bool { return !taken[slot{e.ID, e.Point}] && !covered(e) })
	slices.SortStableFunc(visible, func(a, b Entry) int { return cmp.Compare(a.Point, b.Point) })
	return visible
}

func (t Table) where(keep func(Entry) bool) Table {
	var kept Table
	for _, e := range t {
		if keep(e) {
			kept = append(kept, e)
		}
	}
	return kept
}
