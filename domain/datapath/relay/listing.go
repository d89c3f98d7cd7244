package relay

// Listing is how far an open directory has been read. The kernel gets the entries' numbers as offsets, since a client's
// own mean nothing to the next. That one is read from the start, without the names that have been given already.
type Listing struct {
	names []string
	// next holds the client's offset after each name.
	next []uint64
	// inherited counts the names that came from earlier clients.
	inherited int
	given     map[string]bool
	// saved counts the names that the next agent would know.
	saved int
}

// Seek returns the client's offset from which to go on after that many entries.
func (l *Listing) Seek(entries uint64) uint64 {
	if entries < uint64(len(l.names)) {
		l.names, l.next, l.saved = l.names[:entries], l.next[:entries], min(l.saved, int(entries))
	}
	if len(l.names) < l.inherited {
		l.restart()
	}
	if len(l.names) == 0 {
		return 0
	}
	return l.next[len(l.next)-1]
}

// Add returns the offset for the kernel, or false for a name to leave out.
func (l *Listing) Add(name string, next uint64) (uint64, bool) {
	if l.given[name] {
		return 0, false
	}
	l.names, l.next = append(l.names, name), append(l.next, next)
	return uint64(len(l.names)), true
}

func (l *Listing) restart() {
	clear(l.next)
	l.inherited, l.given = len(l.names), make(map[string]bool, len(l.names))
	for _, name := range l.names {
		l.given[name] = true
	}
}
