package relay

import (
	"maps"
	"reflect"
	"slices"

	"github.com/sluice/sluice/domain/datapath/gateway"
)

// Changes is what the next agent has to know of a table, beyond what was saved before. An agent of a later release
// reads these types by the names of their fields, so they may only grow.
type Changes struct {
	Nodes    []SavedNode
	Gone     []uint64
	Listings []SavedListing
	// LastNode and LastOpen are the highest numbers that were given out.
	LastNode, LastOpen uint64
	SkipsOpens         bool
}

// Empty reports whether there is nothing to save.
func (c Changes) Empty() bool { return len(c.Nodes)+len(c.Gone)+len(c.Listings) == 0 }

// SavedNode leaves out what the next client can be asked for.
type SavedNode struct {
	ID, Parent, Lookups uint64
	Name                string
	Type                Type
	State               State
	Kept                bool
	KernelSize          int64
	// File is nil unless the kernel has the node open, or may have.
	File *SavedFile
}

// SavedFile is an open file or directory, with the version that its readers have had.
type SavedFile struct {
	Stamp                          Stamp
	Version                        gateway.Version
	Served, Outdated, AnyTime      bool
	Change                         Change
	Replacing, NeverStored, Hidden bool
	Handles                        []SavedHandle
	Locks                          []SavedLock
}

// SavedHandle is a Handle without the client's part.
type SavedHandle struct {
	ID                                        uint64
	Flags, UID, GID                           uint32
	Writable, Dirty, TruncationPending, Lists bool
	Fault                                     Fault
}

// SavedLock is a lock, and the handle through which it was taken.
type SavedLock struct {
	Lock   FileLock
	Handle uint64
}

// SavedListing has the names that a handle has given after its first From.
type SavedListing struct {
	Handle uint64
	From   int
	Names  []string
}

// PinOf returns the gateway's state of a file, which is ahead of the node's while the client has the file open.
type PinOf func(*Node) (gateway.Pin, bool)

// Changed has the next TakeChanges look at the node. It does nothing before the first Snapshot.
func (t *Table) Changed(id uint64) {
	// Of a client's own inodes, only the open ones are the relay's concern.
	if n := t.nodes[id]; t.unsaved != nil && n != nil && (n.File != nil || !t.kind.HasInodes()) {
		t.unsaved[id] = true
	}
}

// Snapshot returns the whole table, and begins to note changes.
func (t *Table) Snapshot(pinOf PinOf) Changes {
	t.unsaved = map[uint64]bool{}
	for id, n := range t.nodes {
		t.Changed(id)
		if n.File != nil {
			n.File.saved = nil
		}
	}
	for _, h := range t.handles {
		if h.Listing != nil {
			h.Listing.saved = 0
		}
	}
	return t.TakeChanges(pinOf)
}

// TakeChanges returns what has changed since the last call.
func (t *Table) TakeChanges(pinOf PinOf) Changes {
	c := Changes{LastNode: t.lastNode, LastOpen: t.lastOpen, SkipsOpens: t.skipsOpens}
	for id := range t.unsaved {
		n := t.nodes[id]
		if n == nil || (n.File == nil && t.kind.HasInodes()) {
			c.Gone = append(c.Gone, id)
			continue
		}
		saved := n.save(pinOf)
		if n.File == nil {
			c.Nodes = append(c.Nodes, saved)
			continue
		}
		if !reflect.DeepEqual(n.File.saved, &saved) { // most reads change nothing
			c.Nodes, n.File.saved = append(c.Nodes, saved), &saved
		}
		for _, h := range n.File.Handles {
			if l := h.Listing; l != nil && l.saved < len(l.names) {
				c.Listings = append(c.Listings, SavedListing{h.ID, l.saved, slices.Clone(l.names[l.saved:])})
				l.saved = len(l.names)
			}
		}
	}
	if len(t.unsaved) > 0 {
		t.unsaved = map[uint64]bool{} // a cleared one would keep its size
	}
	return c
}

func (n *Node) save(pinOf PinOf) SavedNode {
	saved := SavedNode{
		ID: n.ID, Lookups: n.lookups, Name: n.Name, Type: n.Type, State: n.State, Kept: n.kept,
		KernelSize: n.KernelSize,
	}
	if n.Parent != nil {
		saved.Parent = n.Parent.ID
	}
	if !n.MayBeOpen() {
		return saved
	}
	f := SavedFile{Stamp: n.Stamp, Version: n.Version, Served: n.Served, Outdated: n.Outdated, AnyTime: n.anyTime}
	if pin, pinned := pinOf(n); pinned {
		f.Version, f.Served, f.Outdated = pin.Version, pin.Served, f.Outdated || pin.Changed
	}
	if n.openUnseen {
		saved.File = &f
		return saved
	}
	f.Change, f.Replacing, f.NeverStored, f.Hidden = n.File.Change, n.File.Replacing, n.File.NeverStored, n.File.Hidden
	for _, h := range n.File.Handles {
		if h.Given {
			f.Handles = append(f.Handles, SavedHandle{
				ID: h.ID, Flags: h.Flags, UID: h.UID, GID: h.GID, Writable: h.Writable, Dirty: h.Dirty(),
				TruncationPending: h.TruncationPending, Lists: h.Listing != nil, Fault: h.Fault,
			})
		}
	}
	for _, l := range n.File.locks {
		f.Locks = append(f.Locks, SavedLock{l.FileLock, l.through.ID})
	}
	if len(f.Handles) > 0 {
		saved.File = &f
	}
	return saved
}

// Saved adds up a snapshot and the changes after it.
type Saved struct {
	nodes              map[uint64]SavedNode
	listings           map[uint64][]string
	lastNode, lastOpen uint64
	skipsOpens         bool
}

// Add takes them in order.
func (s *Saved) Add(c Changes) {
	if s.nodes == nil {
		s.nodes, s.listings = map[uint64]SavedNode{}, map[uint64][]string{}
	}
	s.lastNode, s.lastOpen = max(s.lastNode, c.LastNode), max(s.lastOpen, c.LastOpen)
	s.skipsOpens = s.skipsOpens || c.SkipsOpens
	for _, n := range c.Nodes {
		s.nodes[n.ID] = n
	}
	for _, id := range c.Gone {
		delete(s.nodes, id)
	}
	for _, l := range c.Listings {
		known := s.listings[l.Handle]
		s.listings[l.Handle] = append(known[:min(max(l.From, 0), len(known))], l.Names...)
	}
}

// Table returns the table as it was saved. ClientLost must follow.
func (s *Saved) Table(kind Kind) *Table {
	t := NewTable(kind)
	t.lastNode, t.lastOpen, t.peak, t.skipsOpens = max(s.lastNode, RootID), s.lastOpen, len(s.nodes), s.skipsOpens
	for id, saved := range s.nodes {
		if id == RootID || kind.HasInodes() {
			continue
		}
		t.nodes[id] = &Node{
			ID: id, lookups: saved.Lookups, Name: saved.Name, Type: saved.Type, State: saved.State, kept: saved.Kept,
			KernelSize: saved.KernelSize, Stamp: Stamp{Size: unknownSize},
			openUnseen: s.skipsOpens && saved.Type == Regular,
		}
	}
	for _, id := range slices.Sorted(maps.Keys(s.nodes)) {
		saved, n := s.nodes[id], t.Node(id)
		switch parent := t.nodes[saved.Parent]; {
		case id == RootID || kind.HasInodes():
		case parent == nil: // a node that has lost its name can outlive its directory
			n.Parent = &Node{Parent: t.nodes[RootID], Type: Directory, State: Removed}
		case saved.State == Current:
			t.attach(n, parent, saved.Name)
		default:
			n.Parent = parent
			t.setState(n, saved.State)
		}
		if saved.File != nil {
			s.reopen(t, n, *saved.File)
		}
	}
	return t
}

func (s *Saved) reopen(t *Table, n *Node, f SavedFile) {
	n.Stamp, n.Version, n.Served, n.Outdated, n.anyTime = f.Stamp, f.Version, f.Served, f.Outdated, f.AnyTime
	if n.openUnseen {
		n.KeepsPages = n.Served
		return
	}
	n.File = &File{Change: f.Change, Replacing: f.Replacing, NeverStored: f.NeverStored, Hidden: f.Hidden}
	for _, saved := range f.Handles {
		h := &Handle{
			ID: saved.ID, Node: n, Flags: saved.Flags, UID: saved.UID, GID: saved.GID, Writable: saved.Writable,
			Given: true, Fault: saved.Fault, TruncationPending: saved.TruncationPending,
		}
		if saved.Dirty {
			h.writes++
		}
		if names := s.listings[h.ID]; saved.Lists {
			h.Listing = &Listing{names: names, next: make([]uint64, len(names))}
		}
		t.handles[h.ID], n.File.Handles = h, append(n.File.Handles, h)
	}
	for _, l := range f.Locks {
		if h := t.handles[l.Handle]; h != nil {
			n.File.locks = append(n.File.locks, heldLock{l.Lock, h})
		}
	}
}
