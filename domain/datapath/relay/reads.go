package relay

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/sluice/sluice/domain/datapath/gateway"
)

// Reads says how much of a read may do without rclone, which takes far longer over one than the kernel or the store.
type Reads struct {
	// FromStore has the gateway read for the relay. FromTier has the relay read whole files of rclone's cache.
	FromStore, FromTier bool
	// KeepsPages lets the kernel keep a file's pages from one open to the next.
	KeepsPages bool
	// ListedFor is how long a read-only client trusts a listing, or 0. With KeepsNames the kernel keeps what it has
	// said for as long.
	ListedFor  time.Duration
	KeepsNames bool
	// Unlisted is true if no gateway shows the relay those listings.
	Unlisted bool
}

// PlainName reports whether rclone spells the path as the store does.
func PlainName(path string) bool {
	return utf8.ValidString(path) && !strings.ContainsFunc(path, func(r rune) bool {
		return r < ' ' || r == 0x7f || (r >= '␀' && r <= '␡') || strings.ContainsRune("‛／．", r)
	})
}

// Trusted returns how much longer the client goes by its listing of the directory, which may be nil.
func (r Reads) Trusted(dir *Node, now time.Time) time.Duration {
	if dir == nil || dir.checked == 0 {
		return 0
	}
	return max(r.ListedFor-now.Sub(dir.Checked()), 0)
}

// LookedUp notes the listing in which a read-only client has just found the file.
func (r Reads) LookedUp(n *Node, now time.Time) {
	if r.Unlisted && n.Type == Regular {
		n.Check(now)
	} else if r.ListedFor > 0 && n.Type == Regular {
		n.checked = n.Parent.checked
	}
}

// lookupGrace covers the time for which the kernel keeps any name.
const lookupGrace = 2 * time.Second

// Fresh reports whether the file's version may be taken for the present one. Only a file that is opened with no look-up
// can be older than that allows: the root of a bind mount.
func (r Reads) Fresh(n *Node, now time.Time) bool {
	return !n.superseded && now.Sub(time.Unix(0, n.checked))-lookupGrace < r.ListedFor
}

// SkipOpens is for a mount whose kernel tells of no open and no close. Any file may then be open, so a node stands for
// one version for good, and a new version gets a new node.
func (t *Table) SkipOpens() { t.skipsOpens = true }

// SkipsOpens reports whether SkipOpens was called.
func (t *Table) SkipsOpens() bool { return t.skipsOpens }

// MayBeOpen reports whether a reader may hold the file.
func (n *Node) MayBeOpen() bool { return n.File != nil || n.openUnseen }

// Find returns the node at a path, or nil.
func (t *Table) Find(path string) *Node {
	n := t.nodes[RootID]
	for name := range strings.SplitSeq(path, "/") {
		if n != nil && name != "" {
			n = n.Child(name)
		}
	}
	return n
}

// HasChildren reports whether the kernel knows anything in the directory.
func (n *Node) HasChildren() bool { return len(n.children) > 0 }

// Listed takes in the version that a listing shows for the file, which may be nil. Renew acts on it.
func (n *Node) Listed(v gateway.Version) {
	if n != nil && n.Type == Regular {
		n.superseded = n.Version.ETag != "" && v.ETag != "" && n.Version.Differs(v)
	}
}

// Renew comes before Observe, and spares a question to the store where the answer is known. It reports whether the name
// now needs a new node.
func (t *Table) Renew(n *Node, seen Stamp) (retired bool) {
	replaced := n.superseded || (n.openUnseen && !n.Served && n.Stamp.Size != unknownSize && seen != n.Stamp)
	switch {
	case !replaced || n.File != nil:
		return false
	case n.openUnseen:
		t.Expire(n)
		return true
	}
	n.Reset()
	return false
}

// Adopts reports whether a read may have a whole file of rclone's cache, on a node that has no pin. Listed is what the
// latest listing has shown.
func (n *Node) Adopts(tag Tag, listed gateway.Version) bool {
	if n.Version.ETag == "" && !n.Served && tag.Stamp == n.Stamp && tag.Of(listed) {
		n.Version = gateway.Version{ETag: tag.ETag, Size: tag.Size}
	}
	adopts := n.State == Current && !n.Outdated && tag.Serves(n.Version, n.Served, listed)
	n.Served = n.Served || adopts
	return adopts
}

// Serves reports whether the tagged file may answer a read of the version that is held. Until a first byte is served,
// that must also be the listed one.
func (t Tag) Serves(held gateway.Version, served bool, listed gateway.Version) bool {
	return t.Of(held) && (served || t.Of(listed))
}

// Of reports whether the tag is known to name that version.
func (t Tag) Of(v gateway.Version) bool {
	return t.ETag != "" && v.ETag != "" && !v.Differs(gateway.Version{ETag: t.ETag, Size: t.Size})
}
