package relay

// Access is how a request uses a node. It also keeps the directories above the node from being renamed.
type Access uint8

// The kinds of access, from the weakest.
const (
	// Look reads names and attributes, and goes on during an upload.
	Look Access = iota
	// Use works through the client's handles.
	Use
	// Store takes the client's handles away.
	Store
	// Own changes what the node is, with all below it.
	Own
)

// LockRequest is one node that a request needs. A nil Node claims nothing.
type LockRequest struct {
	Node   *Node
	Access Access
}

type lock struct {
	// users counts all claims at or below the node, and sharers those of Use on the node itself.
	users, sharers int32
	// waiters counts the exclusive claims that wait, so that a stream of reads cannot starve them.
	waiters       int16
	stored, owned bool
}

// Held is what Lock has taken. It lists the directories, since a rename changes them.
type Held struct {
	requests []LockRequest
	nodes    []*Node
}

// Lock takes all of the claims or none, so no two requests can wait for each other.
func (t *Table) Lock(requests ...LockRequest) (Held, bool) {
	exclusive := false
	for _, c := range requests {
		exclusive = exclusive || (c.Node != nil && c.Access >= Store)
	}
	for _, c := range requests {
		if c.Node != nil && !c.free(exclusive) {
			return Held{}, false
		}
	}
	held := Held{requests: requests}
	for _, c := range requests {
		for n := c.Node; n != nil; n = n.Parent {
			n.lock.users++
			held.nodes = append(held.nodes, n)
		}
		c.set(true)
	}
	return held, true
}

func (c LockRequest) free(ahead bool) bool {
	for n := c.Node; n != nil; n = n.Parent {
		if n.lock.owned || (c.Access == Use && !ahead && n.lock.waiters > 0) {
			return false
		}
	}
	switch own := c.Node.lock; c.Access {
	case Use:
		return !own.stored
	case Store:
		return !own.stored && own.sharers == 0
	case Own:
		return own.users == 0
	default:
		return true
	}
}

func (c LockRequest) set(on bool) {
	switch {
	case c.Node == nil:
	case c.Access == Use && on:
		c.Node.lock.sharers++
	case c.Access == Use:
		c.Node.lock.sharers--
	case c.Access == Store:
		c.Node.lock.stored = on
	case c.Access == Own:
		c.Node.lock.owned = on
	}
}

// Queue notes that a request waits for the claims, or with a negative count that it no longer does.
func (t *Table) Queue(count int16, requests ...LockRequest) {
	for _, c := range requests {
		if c.Node != nil && c.Access >= Store {
			c.Node.lock.waiters += count
		}
	}
}

// Unlock gives back what Lock took.
func (t *Table) Unlock(held Held) {
	for _, c := range held.requests {
		c.set(false)
	}
	for _, n := range held.nodes {
		n.lock.users--
		if n.lock.users == 0 {
			if links, found := t.retired[n]; found {
				t.forgets = append(t.forgets, links...)
				delete(t.retired, n)
			}
			t.Collect(n)
		}
	}
}

// Storing reports whether the file is being uploaded.
func (n *Node) Storing() bool { return n.lock.stored }
