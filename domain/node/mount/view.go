package mount

import (
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
)

// View is a copy of a dataset, or of a part of it, that readers see: a published volume, a bind that kubelet made
// of it for a subPath, or a container's own mount. No view receives propagation from the client's mounts,
// because a mount that arrives that way is writable. Mirror keeps them all in step instead.
type View struct {
	Point    string
	SubPath  string
	ReadOnly bool
	// Ours is true if nobody else mounts anything in the view.
	Ours bool
	// Flat is true for a bind that must have no mounts below it, because kubelet could not unmount it then.
	Flat bool
}

// SubPathViews finds kubelet's binds of the publication among the host's visible mounts.
func (o Origins) SubPathViews(p Publication, visible Table) []View {
	if p.PodDir() == "" {
		return nil
	}
	return o.views(p.Dir.Dataset, visible.Below(p.SubPathDir()), func(view *View, _ Entry, _ Origin) {
		view.Ours, view.Flat, view.ReadOnly = true, true, p.ReadOnly
	})
}

// ContainerViews finds the dataset among a container's visible mounts. The publications are those of its pod.
func (o Origins) ContainerViews(pubs []Publication, container string, visible Table) []View {
	dir := pubs[0].Dir
	// A container that mounts the host's directories sees other pods' views, and the client's own mounts.
	ofHost := []string{
		csiVolumes, subPathBinds, "/" + path.Base(dir.MountRoot.Views()) + "/",
		strings.TrimPrefix(dir.MountPoint(), string(dir.MountRoot)),
	}
	own := visible.where(func(e Entry) bool {
		return !slices.ContainsFunc(ofHost, func(part string) bool { return strings.Contains(e.Point, part) })
	})
	return o.views(dir.Dataset, own, func(view *View, top Entry, origin Origin) {
		var uses []Use
		view.ReadOnly = true
		for _, p := range pubs {
			if dataset.Within(p.SubPath, view.SubPath) {
				view.ReadOnly, uses = view.ReadOnly && p.ReadOnly, append(uses, p.Uses...)
			}
		}
		// A bare root is read-only for everyone, so there only the pod's spec tells.
		asked := slices.Contains(uses, Use{Container: container, Path: view.Point, ReadOnly: true})
		view.ReadOnly = view.ReadOnly || asked || (top.ReadOnly && !origin.Bare)
	})
}

func (o Origins) views(key dataset.Key, visible Table, describe func(*View, Entry, Origin)) []View {
	var views []View
	for _, e := range visible {
		origin, known := o.Find(key, e)
		if !known || !origin.Exclusive ||
			slices.ContainsFunc(views, func(outer View) bool { return outer.holds(e.Point, origin.Path) }) {
			continue
		}
		view := View{Point: e.Point, SubPath: origin.Path}
		describe(&view, e, origin)
		views = append(views, view)
	}
	return views
}

// holds reports whether a mount at point that shows the dataset's path p is a part of the view.
func (v View) holds(point, p string) bool {
	rest, ok := dataset.Rel(v.Point, point)
	return ok && path.Join(v.SubPath, rest) == p
}
