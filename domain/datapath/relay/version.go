package relay

import "github.com/sluice/sluice/domain/datapath/gateway"

const unknownSize = -1

// Stamp is the size and time that a client shows for a file.
type Stamp struct {
	Size int64 `json:"size"`
	// MTime is in Unix nanoseconds.
	MTime int64 `json:"mtime"`
}

func (s Stamp) seconds() int64 { return s.MTime / 1e9 }

// Reset forgets which version the file was.
func (n *Node) Reset() {
	n.Stamp, n.Version, n.checked = Stamp{Size: unknownSize}, gateway.Version{}, 0
	n.Outdated, n.Served, n.CacheChecked, n.KeepsPages, n.anyTime = false, false, false, false, false
	n.superseded = false
}

// Touch notes that the mount itself has changed the file's time.
func (n *Node) Touch() { n.anyTime = true }

// Observe takes in what the client says of a regular file. It reports whether that is all right, which it is not if
// the file is open and seems to have changed.
func (n *Node) Observe(seen Stamp) bool {
	switch {
	case n.Dirty() || seen == n.Stamp:
		return true
	case n.Stamp.Size == unknownSize || (n.anyTime && seen.Size == n.Stamp.Size):
		n.anyTime = false
	case n.MayBeOpen():
		return false
	default:
		n.Reset()
	}
	n.Stamp = seen
	return true
}

// Agrees reports whether the store's present version is the one that the client shows. Times only help where the
// version is not known yet, and a client that has just looked again is not asked for them.
func (n *Node) Agrees(stored gateway.Version, compareTimes bool) bool {
	if n.Version.ETag != "" || n.Version.Modified != 0 {
		return !n.Version.Differs(stored) && stored.Size == n.Stamp.Size
	}
	return stored.Size == n.Stamp.Size && (!compareTimes || stored.ShownAt(n.Stamp.seconds()))
}

// Pin returns the state in which the gateway is to hold the file.
func (n *Node) Pin() gateway.Pin {
	pin := gateway.Pin{
		Version: n.Version, Served: n.Served, ShownTime: n.Stamp.seconds(),
		Replacing: n.File != nil && n.File.Replacing,
	}
	if !n.Dirty() {
		pin.Version.Size = n.Stamp.Size
	}
	return pin
}

// Unpinned takes in what the gateway has learnt.
func (n *Node) Unpinned(pin gateway.Pin) {
	n.Version, n.Served, n.Outdated = pin.Version, pin.Served, n.Outdated || pin.Changed
}

// Copied follows the rename of a file that is open, or was checked. Target is the pin of its new name.
func (n *Node) Copied(target gateway.Pin) {
	n.anyTime = true
	if n.File != nil {
		n.Version, n.Served = target.Version, false
	}
}

// ReadLength returns how many bytes a read must give.
func (n *Node) ReadLength(offset, size int64) int64 { return max(min(size, n.Stamp.Size-offset), 0) }

// Tag says which version a file in rclone's cache holds. rclone itself goes by size and time, and by the ETag only if
// that is an MD5 sum. It is stored with the file, so the format may only grow.
type Tag struct {
	ETag string `json:"etag"`
	Stamp
}

// Cached is what rclone's cache has of a file.
type Cached struct {
	// Tag is zero for a file of an earlier release, and on a file system with no extended attributes.
	Tag Tag
	// Complete is true if no block is missing, and Dirty if the file waits for its upload.
	Exists, Complete, Dirty bool
	// MD5 is the sum that rclone has noted for the object, if any.
	MD5 string
	// Held is how many of its Size bytes are there from the start. Of a file that is being changed, rclone notes both
	// at the first change, and from then on evicts none of it.
	Size, Held int64
	// Listed is what the latest listing has shown of the object, if that is known.
	Listed gateway.Version
}

// Lacks reports whether any of the file's first bytes would have to be downloaded.
func (c Cached) Lacks(first int64) bool { return c.Held < min(first, c.Size) }

// Trusts reports whether the client may use what it has cached of a file that it does not have open. If so, and the
// version was not known, it is now that of the cache.
func (n *Node) Trusts(cached Cached) bool {
	checked := n.CacheChecked
	n.CacheChecked = true
	switch {
	case !cached.Exists || cached.Dirty || checked:
		return true
	case n.Version.ETag != "" && cached.Tag.ETag == "":
		return cached.Complete && cached.MD5 == n.Version.ETag
	case n.Version.ETag != "":
		return !n.Version.Differs(gateway.Version{ETag: cached.Tag.ETag, Size: cached.Tag.Size})
	case cached.Tag.ETag == "":
		return cached.Complete // rclone then serves all of it or none
	case cached.Tag.Stamp == n.Stamp && (cached.Listed.ETag == "" || cached.Tag.Of(cached.Listed)):
		n.Version = gateway.Version{ETag: cached.Tag.ETag, Size: cached.Tag.Size}
		return true
	}
	return false
}
