package relay

import "regexp"

// StorePoint is a request at which a file may have to be stored.
type StorePoint uint8

// The points.
const (
	// Closing is the close of any one descriptor, and Releasing follows that of the last, too late for an error.
	Closing StorePoint = iota
	Syncing
	Releasing
)

// Stores reports whether the object has to be uploaded now. A reader's close must not publish half of another's write.
func (h *Handle) Stores(at StorePoint) bool {
	switch f := h.Node.File; {
	case f.Change == Clean || f.Hidden || h.Fault != NoFault:
		return false
	case at == Syncing:
		return true
	default:
		return h.Dirty() && (at == Releasing || f.Change == Written)
	}
}

// Uploaded follows a successful store of the file.
func (t *Table) Uploaded(n *Node) {
	for _, h := range n.File.Handles {
		h.acknowledged, h.TruncationPending = h.writes, false
	}
	n.File.Change, n.File.Replacing, n.File.NeverStored, n.anyTime = Clean, false, false, true
	t.Changed(n.ID)
	t.Stored(n)
}

var plainPath = regexp.MustCompile(`^(/\w([\w.-]*\w)?)+$`)

// KeyIsCertain reports whether every client takes the path for its object's key, whatever it does to odd names.
func KeyIsCertain(path string) bool { return plainPath.MatchString("/" + path) }
