package mount

import (
	"cmp"
	"path"
	"slices"

	"github.com/sluice/sluice/domain/dataset"
)

// Source is a dataset's mounts as the client has them.
type Source struct {
	Dir     dataset.Dir
	Visible Table // the host's
	Origins Origins
	Mounts  []dataset.MountPath
	// Ready is true if a new reader could start, and Outage while readers miss a mount.
	Ready, Outage bool
}

// Action is what a Change does.
type Action int

// The actions.
const (
	// Attach mounts a copy of the source on the point, over any mount that is there.
	Attach Action = iota
	// Replace mounts it in the place of the mount that is there.
	Replace
	Detach
	// MakeReadOnly makes the mount at the point read-only.
	MakeReadOnly
	// Restrict adds the change's Restrictions to the mount at the point.
	Restrict
)

// Change is one edit of a view. The IDs name the mounts that it was planned for; if a path leads
// to another by then, the change must fail.
type Change struct {
	Action   Action
	Point    string
	PointID  int // zero for any
	Source   string
	SourceID int
	// ReadOnly covers all copied mounts, and TopReadOnly the top one.
	ReadOnly, TopReadOnly bool
	Flat                  bool
	// MakesSource asks for a source that is missing to be made, if the point is a directory. An object store keeps no
	// empty one, so a subPath that kubelet has made is gone in the next mount.
	MakesSource bool
	// Keep lists other volumes' mounts below the point, which must be there afterwards too.
	Keep         []string
	Restrictions Restrictions
	// Root is the dataset's mount point. It may be empty if Source or Point lies below that.
	Root string
}

// DatasetRoot says whose clients the change may wait for.
func (c Change) DatasetRoot() string { return dataset.RootOf(cmp.Or(c.Root, c.Source, c.Point)) }

// Initial returns the change that makes the view.
func (s Source) Initial(v View) Change {
	p := path.Join(s.Dir.MountPoint(), v.SubPath)
	top := s.Visible.Subtree(p).Top
	// A write to a bare root would land on the node's disk.
	bare := !dataset.Within(s.Dir.MountPoint(), top.Point)
	return Change{
		Action: Attach, Point: v.Point, Source: p, SourceID: top.ID, ReadOnly: v.ReadOnly, TopReadOnly: bare,
		Flat: v.Flat,
	}
}

// Mirror returns the changes that make a view show the source. Seen is the what the view has now. A dead mount
// stays until there is a live one for its place, because an error is safer for a reader than an empty directory.
func (s Source) Mirror(v View, seen Subtree) []Change {
	if !seen.Mounted {
		return nil
	}
	changes := s.follow(v, seen)
	if !slices.ContainsFunc(changes, func(c Change) bool { return c.Action == Replace && c.Point == v.Point }) {
		changes = append(s.restrict(v, seen), changes...)
	}
	for i, c := range changes {
		if c.Source == "" {
			changes[i].Root = s.Dir.MountPoint()
		}
	}
	return changes
}

func (s Source) follow(v View, seen Subtree) []Change {
	whole := s.Initial(v)
	want := s.Visible.Subtree(whole.Source)
	if want.Top.ShowsSame(seen.Top) {
		var changes []Change
		if (whole.ReadOnly || whole.TopReadOnly) && !seen.Top.ReadOnly {
			changes = append(changes, Change{Action: MakeReadOnly, Point: v.Point, PointID: seen.Top.ID})
		}
		if v.Flat {
			return changes
		}
		return append(changes, s.mirrorSubs(v, want, seen)...)
	}
	wanted, _ := s.Origins.Find(s.Dir.Dataset, want.Top)
	present, _ := s.Origins.Find(s.Dir.Dataset, seen.Top)
	empty := (wanted.NoData || whole.TopReadOnly) && len(want.Subs) == 0 && (len(s.Mounts) > 0 || s.Outage)
	if !s.Ready || (empty && !present.NoData) {
		return nil
	}
	whole.Action, whole.PointID, whole.Keep = Replace, seen.Top.ID, s.foreign(v, seen.Subs)
	agents := wanted.NoData && !wanted.Bare
	if agents && slices.ContainsFunc(whole.Keep, func(point string) bool { return s.awaitsPlace(v, point) }) {
		return nil
	}
	whole.MakesSource = v.SubPath != "" && want.Top.IsFUSE() && !want.Top.FileSystemReadOnly
	return []Change{whole}
}

// awaitsPlace reports whether an agent's root lacks the point only because a mount does not serve yet. Another
// volume that is mounted there would be lost for good in a swap, and its writes would later go to the dataset.
func (s Source) awaitsPlace(v View, point string) bool {
	rest, _ := dataset.Rel(v.Point, point)
	p, awaited := path.Join("/", v.SubPath, rest), false
	for _, d := range s.Mounts {
		if !dataset.Within(d.Path, p) && !dataset.Within(p, d.Path) {
			continue
		} else if s.mounted(d.Path) {
			return false
		}
		awaited = true
	}
	return awaited
}

// foreign returns the outermost of the mounts that belong to other volumes.
func (s Source) foreign(v View, subs Table) []string {
	var points []string
	for _, sub := range subs {
		point := path.Join(v.Point, sub.Point)
		if !s.owns(v, sub) && !slices.ContainsFunc(points,
			func(outer string) bool { return dataset.Within(outer, point) }) {
			points = append(points, point)
		}
	}
	return points
}

func (s Source) mirrorSubs(v View, want, seen Subtree) []Change {
	var changes []Change
	var settled []string // subtrees that need no further look
	open := func(point string) bool {
		return !slices.ContainsFunc(settled, func(dir string) bool { return dataset.Within(dir, point) })
	}
	for _, sub := range seen.Subs {
		switch gone := len(want.Subs.At(sub.Point)) == 0; {
		case !open(sub.Point):
		case !s.owns(v, sub):
			settled = append(settled, sub.Point)
		case gone && !s.Outage && !dataset.Declares(s.Mounts, path.Join(v.SubPath, sub.Point), s.mounted):
			changes = append(changes, Change{Action: Detach, Point: path.Join(v.Point, sub.Point), PointID: sub.ID})
			settled = append(settled, sub.Point)
		}
	}
	for _, sub := range want.Subs {
		if !open(sub.Point) {
			continue
		}
		change := Change{
			Action: Attach, Point: path.Join(v.Point, sub.Point), ReadOnly: v.ReadOnly,
			Source: path.Join(s.Dir.MountPoint(), v.SubPath, sub.Point), SourceID: sub.ID,
		}
		there := seen.Subs.At(sub.Point)
		switch {
		case len(there) == 0:
			change.PointID = append(Table{{ID: seen.Top.ID, Point: "/"}}, seen.Subs...).Subtree(sub.Point).Top.ID
		case !there[0].ShowsSame(sub):
			change.Action, change.PointID, change.Keep = Replace, there[0].ID, s.foreign(v, seen.Subs.Below(sub.Point))
		case v.ReadOnly && !there[0].ReadOnly:
			changes = append(changes, Change{Action: MakeReadOnly, Point: change.Point, PointID: there[0].ID})
			continue
		default:
			continue
		}
		changes, settled = append(changes, change), append(settled, sub.Point)
	}
	return changes
}

func (s Source) mounted(p string) bool {
	return len(s.Visible.At(path.Join(s.Dir.MountPoint(), p))) > 0
}

// owns tells the dataset's own mounts in a view from other volumes that the pod mounts there.
func (s Source) owns(v View, sub Entry) bool {
	return v.Ours || slices.ContainsFunc(s.Origins.matches(s.Dir.Dataset, sub),
		func(o Origin) bool { return o.Path == path.Join(v.SubPath, sub.Point) })
}
