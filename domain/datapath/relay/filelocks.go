package relay

import "slices"

// FileLock is a request for a lock that the client has granted, or for its end.
type FileLock struct {
	Owner, Start, End uint64
	Type, PID         uint32
	// Flock is true for flock, and false for fcntl. Unlock is true if Type ends a lock.
	Flock, Unlock bool
}

type heldLock struct {
	FileLock
	through *Handle
}

// Locked notes the request, and forgets those that it makes needless.
func (h *Handle) Locked(l FileLock) {
	f := h.Node.File
	same := func(old heldLock) bool { return old.Owner == l.Owner && old.Flock == l.Flock }
	f.locks = slices.DeleteFunc(f.locks, func(old heldLock) bool {
		return same(old) && l.Start <= old.Start && old.End <= l.End
	})
	if !l.Unlock || slices.ContainsFunc(f.locks, func(old heldLock) bool {
		return same(old) && !old.Unlock && l.Start <= old.End && old.Start <= l.End
	}) {
		f.locks = append(f.locks, heldLock{l, h})
	}
}

// DropLocks follows a close, which ends its process's fcntl locks on the file.
func (h *Handle) DropLocks(owner uint64) {
	f := h.Node.File
	f.locks = slices.DeleteFunc(f.locks, func(old heldLock) bool { return old.Owner == owner && !old.Flock })
}

// Locks returns the requests that give a new client the handle's locks, in order.
func (h *Handle) Locks() (locks []FileLock) {
	for _, l := range h.Node.File.locks {
		if l.through == h {
			locks = append(locks, l.FileLock)
		}
	}
	return locks
}

// ResumesLocks reports whether there are locks, and only on handles that carry on with a new client.
func (t *Table) ResumesLocks() bool {
	locking := t.Handles(func(h *Handle) bool { return len(h.Locks()) > 0 })
	return len(locking) > 0 && !slices.ContainsFunc(locking, func(h *Handle) bool { return h.Fault != NoFault })
}
