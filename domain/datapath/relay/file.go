package relay

import "slices"

// Change is what an open file has that the store lacks.
type Change uint8

// The changes.
const (
	Clean Change = iota
	// Truncated is a file that has only been opened with O_TRUNC. A shell or dd closes a copy of that descriptor before
	// it writes, so to store the file then would destroy the old object ahead of the new one.
	Truncated
	Written
)

// Fault is why a handle's calls fail.
type Fault uint8

// The faults.
const (
	NoFault Fault = iota
	// Lost means that what was written is gone, or a lock.
	Lost
	Denied
	NoSpace
	// Replaced means that the object has changed, or has been removed.
	Replaced
)

// File is the state of a node while it is open.
type File struct {
	Handles []*Handle
	// Change, and the rest, are for clients that have objects.
	Change Change
	// Replacing is true while the content owes nothing to the stored object, and NeverStored while there is no such
	// object.
	Replacing, NeverStored bool
	// Hidden is true for a file that was removed before it was ever stored. It lasts until its last close.
	Hidden bool
	locks  []heldLock
	saved  *SavedNode
}

// Handle is one open file or directory of the kernel's.
type Handle struct {
	ID   uint64
	Node *Node
	// Flags, UID and GID are the opener's.
	Flags, UID, GID uint32
	Writable        bool
	// Given is true from the answer that tells the kernel of the handle.
	Given bool
	// ClientID is the client's own handle, if Linked.
	ClientID uint64
	Linked   bool
	Fault    Fault
	// TruncationPending is true if a close has returned although the file's truncation is not stored yet.
	TruncationPending bool
	// End is where the last write has ended, for a client that WritesOnce.
	End uint64
	// Listing is nil for a file.
	Listing *Listing
	// writes counts changes, and acknowledged those of them that a close or fsync has covered.
	writes, acknowledged uint64
}

// Open adds a handle.
func (t *Table) Open(h Handle) *Handle {
	if h.Node.File == nil {
		h.Node.File = &File{}
	}
	t.lastOpen++
	h.ID, h.Node.used, t.handles[t.lastOpen] = t.lastOpen, true, &h
	h.Node.File.Handles = append(h.Node.File.Handles, &h)
	return &h
}

// Handle returns nil for one that is not open.
func (t *Table) Handle(id uint64) *Handle { return t.handles[id] }

// Close removes a handle.
func (t *Table) Close(h *Handle) {
	n := h.Node
	if t.handles[h.ID] != h {
		return
	}
	t.Changed(n.ID)
	delete(t.handles, h.ID)
	n.File.locks = slices.DeleteFunc(n.File.locks, func(l heldLock) bool { return l.through == h })
	n.File.Handles = slices.DeleteFunc(n.File.Handles, func(other *Handle) bool { return other == h })
	if len(n.File.Handles) == 0 {
		n.File = nil
		t.Collect(n)
	}
}

// Handles returns those that match.
func (t *Table) Handles(match func(*Handle) bool) (found []*Handle) {
	for _, h := range t.handles {
		if match(h) {
			found = append(found, h)
		}
	}
	return found
}

// OpenFiles returns the regular files at or below top that are open. Top may be nil.
func (t *Table) OpenFiles(top *Node) (files []*Node) {
	for _, h := range t.handles {
		if n := h.Node; h == n.File.Handles[0] && n.Type == Regular && n.State == Current && n.Within(top) {
			files = append(files, n)
		}
	}
	return files
}

// Handles returns those of the node.
func (n *Node) Handles() []*Handle {
	if n.File == nil {
		return nil
	}
	return slices.Clone(n.File.Handles)
}

// OpenForWriting reports whether the client has a handle through which the file has been changed.
func (n *Node) OpenForWriting() bool {
	return slices.ContainsFunc(n.File.Handles, func(h *Handle) bool { return h.Linked && h.Dirty() })
}

// Wrote reports whether any of the handles has ever changed the file.
func (f *File) Wrote() bool {
	return slices.ContainsFunc(f.Handles, func(h *Handle) bool { return h.writes > 0 })
}

// Created follows the creation of an object's file, which its close stores even if it stays empty.
func (t *Table) Created(h *Handle) {
	n := h.Node
	n.Reset()
	n.Stamp.Size, n.CacheChecked = 0, true
	n.File.Change, n.File.Replacing, n.File.NeverStored = Written, true, true
	h.Write(false)
}

// Truncated follows an open with O_TRUNC. s3fs has stored that already, or does so at the next flush.
func (t *Table) Truncated(h *Handle) {
	n := h.Node
	n.Stamp.Size, n.KernelSize = 0, 0
	if t.kind != Rclone {
		n.File.Change = Written
	} else if n.File.Change == Clean {
		n.File.Change = Truncated
	}
	h.Write(false)
}

// Grow follows a write that ends there.
func (n *Node) Grow(end int64) {
	n.Stamp.Size, n.KernelSize = max(n.Stamp.Size, end), max(n.KernelSize, end)
}

// Dirty reports whether the node has a change that only the client holds.
func (n *Node) Dirty() bool { return n.File != nil && n.File.Change != Clean }

// Dirty reports whether the handle has made a change that nobody has acknowledged.
func (h *Handle) Dirty() bool { return h.writes != h.acknowledged }

// Write notes a change, and is called both before and after it, so that a flush beside it does not cover it. The
// kernel sends a mapping's pages through any handle that can write.
func (h *Handle) Write(mapped bool) {
	for _, other := range h.Node.File.Handles {
		if other == h || (mapped && other.Writable) {
			other.writes++
		}
	}
}

// Flushing returns what to pass to Flushed once the client has answered a flush.
func (h *Handle) Flushing() uint64 { return h.writes }

// Flushed acknowledges the changes that came before Flushing.
func (h *Handle) Flushed(writes uint64) { h.acknowledged = max(h.acknowledged, writes) }

// Fail gives the fault to the file's writers. The node must then be expired.
func (n *Node) Fail(fault Fault) {
	for _, h := range n.File.Handles {
		if h.Dirty() && h.Fault == NoFault {
			h.Fault = fault
		}
	}
	n.Outdated = true
}

// OnlyRead reports whether the file has content, and is open for reading only. A truncation ends such handles, which
// would otherwise go on in the new content. An empty file is left alone, since it may be there to be locked.
func (n *Node) OnlyRead() bool {
	return n.File != nil && n.Stamp.Size > 0 &&
		!slices.ContainsFunc(n.File.Handles, func(h *Handle) bool { return h.Writable })
}

// Expire follows the release of the client's handles for a file that has changed. One that is open goes stale.
func (t *Table) Expire(n *Node) {
	t.Changed(n.ID)
	if n.openUnseen && n.State == Current {
		t.detach(n, Removed)
	}
	if n.File != nil {
		n.Fail(Replaced)
		n.File.Change = Clean
		if n.File.Hidden {
			t.detach(n, Removed)
		} else if n.State == Current {
			t.detach(n, Stale)
		}
	}
	t.Unlink(n)
	n.Reset()
}

// Abandon follows the removal of an open file's object. What was written to it is owed to nobody.
func (t *Table) Abandon(n *Node) {
	t.Changed(n.ID)
	if n.File != nil {
		for _, h := range n.File.Handles {
			h.acknowledged, h.TruncationPending = h.writes, false
		}
		n.File.Change = Clean
	}
	t.Unlink(n)
	n.Reset()
}

// ClientLost forgets all that was the dead client's, and returns the nodes whose changes have died with it. A
// truncation can be made again.
func (t *Table) ClientLost() (lost []*Node) {
	for _, h := range t.handles {
		h.Linked = false
		if h.Listing != nil {
			h.Listing.restart()
		}
		n := h.Node
		unsent := n.File.Change == Written || (n.File.Change == Truncated && n.Outdated) ||
			(!t.kind.HasObjects() && h.Dirty() && h.Fault == NoFault)
		if !unsent {
			continue
		}
		lost = append(lost, n)
		t.Changed(n.ID)
		if t.kind.HasObjects() {
			n.Fail(Lost)
			t.Expire(n)
		} else {
			h.Fault = Lost
		}
	}
	for _, n := range t.nodes {
		if n.ID != RootID && !t.kind.HasInodes() {
			n.link = Link{}
		}
	}
	t.forgets = nil
	clear(t.retired)
	return lost
}
