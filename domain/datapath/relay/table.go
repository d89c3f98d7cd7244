package relay

import (
	"maps"
	"path"
	"time"

	"github.com/sluice/sluice/domain/datapath/gateway"
)

// RootID is the root's number, for the kernel and for every client.
const RootID = 1

// Type is the kind of a node, as in the top bits of its mode.
type Type uint8

// The types that rules tell apart.
const (
	Directory Type = 4
	Regular   Type = 8
	Symlink   Type = 10
)

// State says whether a node is still what its name leads to.
type State uint8

// The states.
const (
	Current State = iota
	// Stale is a file whose object has been replaced while it was open. The name leads to a new node, because the
	// kernel has one page cache for each.
	Stale
	Removed
)

// Link is the client's own number for a node, and how many of its look-ups the relay has to give back.
type Link struct{ ID, Lookups uint64 }

// Node is a file or directory that the kernel knows by a number of the relay's own, which outlives any client.
type Node struct {
	ID       uint64
	Parent   *Node
	Name     string
	children map[string]*Node
	lookups  uint64
	link     Link
	// File is nil unless the node is open.
	File *File
	// Stamp is what the client has last said of a regular file, with the size that writes have given it since.
	Stamp Stamp
	// KernelSize is the size that the kernel has been told.
	KernelSize int64
	Version    gateway.Version
	// Target is that of a symlink, when it was checked.
	Target string
	// checked is when the store was last asked about a file, or a directory's listing renewed, in Unix nanoseconds.
	checked int64
	lock    lock
	Type    Type
	State   State
	// Outdated is true while the client's idea of the file has to be thrown away before anyone uses it.
	Outdated bool
	// Served, CacheChecked and KeepsPages describe Version: a reader has had some of it, the client's cache is known
	// to hold no other, and the kernel may have its pages.
	Served, CacheChecked, KeepsPages bool
	// Refused is true if an open has been refused to make the kernel ask for the new size.
	Refused bool
	// anyTime is true after a change of our own, whose time only the client knows.
	anyTime bool
	// kept is true for a directory that may have no object below it.
	kept bool
	used bool
	// openUnseen is true for a file that the kernel opens by itself, and superseded once a listing has shown another
	// version.
	openUnseen, superseded bool
}

// Table holds the nodes and handles of one mount.
type Table struct {
	kind               Kind
	nodes              map[uint64]*Node
	handles            map[uint64]*Handle
	lastNode, lastOpen uint64
	peak               int
	// retired holds links that a request in flight may still use. A client gives a forgotten number to the next file.
	retired map[*Node][]Link
	forgets []Link
	// stale holds the Stale nodes, which no directory lists.
	stale map[*Node]bool
	// unsaved holds the nodes that TakeChanges has to look at.
	unsaved    map[uint64]bool
	skipsOpens bool
	// RealDirs repeats the Spec's. No directory is then Kept.
	RealDirs bool
}

// NewTable returns a table that has only the root.
func NewTable(kind Kind) *Table {
	root := &Node{ID: RootID, Type: Directory, lookups: 1, link: Link{ID: RootID}}
	return &Table{
		kind: kind, nodes: map[uint64]*Node{RootID: root}, handles: map[uint64]*Handle{}, retired: map[*Node][]Link{},
		stale: map[*Node]bool{}, lastNode: RootID,
	}
}

// Node returns nil for a number that the kernel was never given. A client's own inode has a node only while it is in
// use.
func (t *Table) Node(id uint64) *Node {
	if t.nodes[id] == nil && t.kind.HasInodes() {
		t.nodes[id] = &Node{ID: id, link: Link{ID: id}}
	}
	return t.nodes[id]
}

// Len counts the nodes.
func (t *Table) Len() int { return len(t.nodes) }

// Child returns the node that the name leads to, or nil.
func (n *Node) Child(name string) *Node { return n.children[name] }

// Path is relative to the root, whose own is empty.
func (n *Node) Path() string {
	if n.Parent == nil {
		return ""
	}
	return path.Join(n.Parent.Path(), n.Name)
}

// Within reports whether the node is top, or lies below it.
func (n *Node) Within(top *Node) bool {
	for n != nil && n != top {
		n = n.Parent
	}
	return n != nil
}

// ClientID is zero while the present client has not been asked for the node.
func (n *Node) ClientID() uint64 { return n.link.ID }

// Checked is when the store last confirmed the file, by itself or in its directory's listing.
func (n *Node) Checked() time.Time {
	if n.Type == Regular {
		return time.Unix(0, max(n.checked, n.Parent.checked))
	}
	return time.Unix(0, n.checked)
}

// CheckedAfter is about the node itself: a listing does not show the kernel's pages, or a cache, to be current.
func (n *Node) CheckedAfter(t time.Time) bool { return n.checked > t.UnixNano() }

// Check notes that the store was asked at that time.
func (n *Node) Check(at time.Time) { n.checked = at.UnixNano() }

// Found returns the node for a name that the client has answered for.
func (t *Table) Found(parent *Node, name string, kind Type, clientID uint64) *Node {
	n := parent.Child(name)
	// Only rclone gives new numbers to the same file. With another client it is another file, and the old one stays
	// usable.
	if n != nil && (n.Type != kind || (!t.kind.HasObjects() && n.link.ID != 0 && n.link.ID != clientID)) {
		t.detach(n, Removed)
		n = nil
	}
	if n == nil {
		t.lastNode++
		n = &Node{
			ID:         t.lastNode,
			Type:       kind,
			Stamp:      Stamp{Size: unknownSize},
			openUnseen: t.skipsOpens && kind == Regular,
		}
		t.nodes[n.ID], t.peak = n, max(t.peak, len(t.nodes)+1)
		t.attach(n, parent, name)
	}
	t.Link(n, clientID)
	t.Changed(n.ID)
	return n
}

// Link notes one more look-up of the node by the client.
func (t *Table) Link(n *Node, clientID uint64) {
	if n.link.ID != clientID {
		t.Unlink(n)
	}
	n.link = Link{clientID, n.link.Lookups + 1}
}

// Unlink makes the next request look the node up again.
func (t *Table) Unlink(n *Node) {
	if n.link.ID == 0 || n.ID == RootID {
		return
	}
	if n.lock.users > 0 {
		t.retired[n] = append(t.retired[n], n.link)
	} else {
		t.forgets = append(t.forgets, n.link)
	}
	n.link = Link{}
}

// Shown notes that the kernel is being given the node.
func (n *Node) Shown() { n.lookups, n.used = n.lookups+1, true }

// Forget takes in the kernel's word that it has dropped that many look-ups.
func (t *Table) Forget(id, lookups uint64) {
	if n := t.nodes[id]; n != nil && id != RootID && !t.kind.HasInodes() {
		n.lookups -= min(lookups, n.lookups)
		t.Changed(id)
		t.Collect(n)
	}
}

// Collect drops the node, and then its parents, if nothing needs them.
func (t *Table) Collect(n *Node) {
	for ; n != nil && t.nodes[n.ID] == n && n.lookups == 0 && n.lock.users == 0 && n.File == nil &&
		len(n.children) == 0 && !n.kept; n = n.Parent {
		t.Changed(n.ID)
		delete(t.nodes, n.ID)
		delete(t.stale, n)
		if !t.kind.HasInodes() {
			t.Unlink(n)
			t.leave(n)
		}
	}
}

// TakeForgets returns the look-ups to give back to the client.
func (t *Table) TakeForgets() []Link {
	forgets := t.forgets
	t.forgets = nil
	return forgets
}

// keptNodes is how many nodes a table holds before it asks the kernel to give some up, and cachedNodes the same for
// those whose pages the kernel keeps.
const keptNodes, cachedNodes = 10_000, 1_000_000

// Prune returns the nodes that nobody has used since the last call, and whose pages the kernel does not keep. Left
// alone, the kernel would hold on to them until the whole machine is short of memory.
func (t *Table) Prune() (idle []uint64, shrunk bool) {
	shrunk = t.peak > keptNodes && len(t.nodes) < t.peak/2
	if shrunk { // a map never gives its room back
		t.nodes, t.peak = maps.Collect(maps.All(t.nodes)), len(t.nodes)
		for _, n := range t.nodes {
			if n.children != nil {
				n.children = maps.Collect(maps.All(n.children))
			}
		}
	}
	if len(t.nodes) <= keptNodes {
		return nil, shrunk
	}
	for id, n := range t.nodes {
		spared := n.KeepsPages && len(t.nodes)-len(idle) <= cachedNodes
		if !n.used && !spared && n.File == nil && len(n.children) == 0 && n.lookups > 0 {
			idle = append(idle, id)
		}
		n.used = false
	}
	return idle, shrunk
}
