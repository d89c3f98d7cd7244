package gateway

// maxListed is half of how many versions are remembered. Each takes about 100 bytes, a tenth of what rclone holds.
const maxListed = 500_000

// Listed remembers the versions that listings have shown, since a block cannot be asked of a worker without one. An
// entry that is wrong costs only a request: the store refuses it.
type Listed struct{ recent, older map[uint64]Version }

// Add may forget the older half.
func (l *Listed) Add(key string, v Version) {
	if l.recent == nil || len(l.recent) >= maxListed {
		l.recent, l.older = map[uint64]Version{}, l.recent
	}
	l.recent[hash(key)] = v
}

// Version returns the zero value for a key that it does not know.
func (l *Listed) Version(key string) Version {
	if v, known := l.recent[hash(key)]; known {
		return v
	}
	return l.older[hash(key)]
}
