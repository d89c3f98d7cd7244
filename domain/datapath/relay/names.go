package relay

func (t *Table) attach(n, parent *Node, name string) {
	if parent.children == nil {
		parent.children = map[string]*Node{}
	}
	n.Parent, n.Name, parent.children[name] = parent, name, n
	t.setState(n, Current)
}

func (t *Table) setState(n *Node, state State) {
	n.State = state
	if state == Stale {
		t.stale[n] = true
	} else {
		delete(t.stale, n)
	}
	t.Changed(n.ID)
}

// StaleAt returns the Stale nodes that the name has led to. The kernel's entry for it may still lead to one of them.
func (t *Table) StaleAt(dir *Node, name string) (nodes []*Node) {
	for n := range t.stale {
		if n.Parent == dir && n.Name == name {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// leave takes the node from its name, and lets it remember which that was.
func (t *Table) leave(n *Node) {
	if n.Parent != nil && n.Parent.children[n.Name] == n {
		delete(n.Parent.children, n.Name)
	}
}

func (t *Table) detach(n *Node, state State) {
	t.leave(n)
	t.setState(n, state)
	t.unkeepBelow(n)
	t.Collect(n)
}

// Remove follows the removal of the node's name by this mount.
func (t *Table) Remove(n *Node) {
	t.leave(n)
	t.keepIfEmpty(n.Parent)
	t.detach(n, Removed)
}

// Vanished follows the client's word that the name of a node which is not open leads nowhere. The node of a working
// directory or of a subPath is used again if the name comes back.
func (t *Table) Vanished(n *Node) {
	if t.kind.HasObjects() {
		t.Unlink(n)
		n.Reset()
	}
	if !t.kind.HasObjects() || n.openUnseen {
		t.detach(n, Removed)
	} else if n.Type != Directory {
		t.detach(n, Stale)
	}
}

// Move follows a rename. With exchange, the node that had the new name gets the old one.
func (t *Table) Move(n, parent *Node, name string, exchange bool) {
	from, fromName, other := n.Parent, n.Name, parent.Child(name)
	if n.File == nil || !n.File.Hidden {
		// Or the entry that the kernel moves would open the old name's file, once its node is reattached.
		for _, earlier := range t.StaleAt(from, fromName) {
			earlier.Parent, earlier.Name = parent, name
			t.Changed(earlier.ID)
		}
	}
	t.leave(n)
	t.attach(n, parent, name)
	if other != nil && other != n && exchange {
		t.attach(other, from, fromName)
	} else if other != nil && other != n {
		t.detach(other, Removed)
	}
	if !n.kept && (n.File == nil || !n.File.NeverStored) {
		t.Stored(n)
	}
	t.keepIfEmpty(from)
	if t.kind.HasObjects() {
		t.copied(n)
	}
	if t.kind == Rclone && n.Type == Regular { // it can have two nodes of one name, and moves only the listed one
		t.Unlink(n)
	}
}

// copied follows the rename of objects, which are copies. rclone's nodes below a directory keep their old paths.
func (t *Table) copied(n *Node) {
	n.CacheChecked = false
	t.Changed(n.ID)
	if n.File == nil {
		n.Reset()
	}
	for _, child := range n.children {
		t.Unlink(child)
		t.copied(child)
	}
}

// Reattach makes a stale node stand for its name again, unless that would mix versions. The kernel cannot look up
// the root of a bind mount afresh, so the subPath of a single file would otherwise be stale for good.
func (t *Table) Reattach(n *Node) bool {
	other := n.Parent.Child(n.Name)
	if n.State != Stale || n.File != nil || t.nodes[n.Parent.ID] != n.Parent || n.Parent.State != Current ||
		(other != nil && (other.File != nil || other.lock.users > 0 || other.Type != n.Type)) {
		return false
	}
	t.attach(n, n.Parent, n.Name)
	if other != nil {
		t.Unlink(other)
		other.Reset()
		t.detach(other, Stale)
	}
	return true
}

// Keep notes a directory that this mount has made. rclone stores none, so the relay makes it again for each client.
func (t *Table) Keep(dir *Node) { t.setKept(dir, t.kind == Rclone) }

func (t *Table) setKept(dir *Node, kept bool) {
	if dir.kept != kept && !t.RealDirs {
		dir.kept = kept
		t.Changed(dir.ID)
	}
}

// Kept reports whether the directory exists even if the client does not know it.
func (n *Node) Kept() bool { return n.kept }

// KeptChildren returns those of the directory's children that are Kept.
func (n *Node) KeptChildren() (kept []*Node) {
	for _, child := range n.children {
		if child.kept {
			kept = append(kept, child)
		}
	}
	return kept
}

// Stored notes that an object now implies the directories above the node.
func (t *Table) Stored(n *Node) {
	for dir := n.Parent; dir != nil; dir = dir.Parent {
		t.setKept(dir, false)
	}
}

func (t *Table) keepIfEmpty(dir *Node) {
	for ; t.kind == Rclone && dir != nil && dir.ID != RootID && dir.State == Current; dir = dir.Parent {
		for _, child := range dir.children {
			if !child.kept && (child.File == nil || !child.File.NeverStored) {
				return
			}
		}
		t.setKept(dir, true)
	}
}

func (t *Table) unkeepBelow(n *Node) {
	t.setKept(n, false)
	for _, child := range n.KeptChildren() {
		t.unkeepBelow(child)
		t.Collect(child)
	}
}
