package mount

import (
	"path"
	"slices"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
)

// Origin says which part of a dataset a file system is, or was. A container's mount table names only devices,
// so this is how a copy of a mount is recognised after the original is gone.
type Origin struct {
	Dataset dataset.Key `json:"dataset"`
	Path    string      `json:"path"`
	Device  Device      `json:"device"`
	Root    string      `json:"root"`
	// Kind guards against the kernel's reuse of device numbers. It is a hash, because a mount's source can hold a
	// password.
	Kind string `json:"kind"`
	// Bare is a directory of the node's disk. NoData is that or the agent's root: it holds mount points and no data.
	Bare   bool `json:"bare,omitempty"`
	NoData bool `json:"hollow,omitempty"`
	// Exclusive is true if only this dataset can lead to the file system, which is not so for NFS or a bound host
	// directory.
	Exclusive bool `json:"exclusive,omitempty"`
	Restrictions
}

// Origins holds the origins of all datasets on a node.
type Origins []Origin

func kindOf(e Entry) string { return dataset.Digest([]byte(e.Type + " " + e.Source)) }

// Add adds the mounts of a dataset's root, and reports whether anything was new. It does not change o.
func (o Origins) Add(key dataset.Key, root Subtree, m mountmode.Mounter) (Origins, bool) {
	top := root.Top
	top.Point = "/"
	var current Origins
	for _, e := range append(Table{top}, root.Subs...) {
		origin := Origin{Dataset: key, Path: e.Point, Device: e.Device, Root: e.Root, Kind: kindOf(e)}
		origin.Bare = e.Point == "/" && !root.Mounted
		origin.NoData = origin.Bare || !m.MayHoldData(e.IsFUSE())
		origin.Restrictions = e.Restrictions
		origin.Exclusive = origin.NoData || e.IsFUSE()
		current = append(current, origin)
	}
	if !slices.ContainsFunc(current, func(origin Origin) bool { return !slices.Contains(o, origin) }) {
		return o, false
	}
	return append(o.without(func(old Origin) bool {
		// A file system that is not exclusive can be a part of several datasets at once.
		return slices.ContainsFunc(current, func(now Origin) bool {
			return old.Device == now.Device && old.Root == now.Root &&
				(old.Dataset == key || old.Exclusive || now.Exclusive)
		})
	}), current...), true
}

// Remove drops a dataset's origins. It does not change o.
func (o Origins) Remove(key dataset.Key) Origins {
	return o.without(func(old Origin) bool { return old.Dataset == key })
}

func (o Origins) without(drop func(Origin) bool) Origins {
	return slices.DeleteFunc(slices.Clone(o), drop)
}

// Find returns the origin of a copy of one of the dataset's mounts, with Path set to what the copy shows.
func (o Origins) Find(key dataset.Key, e Entry) (Origin, bool) {
	var best Origin
	for _, origin := range o.matches(key, e) {
		if len(origin.Root) > len(best.Root) {
			best = origin
		}
	}
	return best, best.Dataset == key
}

// matches returns every origin that fits, since one file system can be mounted at several paths.
func (o Origins) matches(key dataset.Key, e Entry) Origins {
	var found Origins
	for _, origin := range o {
		rest, ok := dataset.Rel(origin.Root, e.formerRoot())
		if ok && origin.Device == e.Device && origin.Dataset == key && origin.Kind == kindOf(e) {
			origin.Path = path.Join(origin.Path, rest)
			found = append(found, origin)
		}
	}
	return found
}
