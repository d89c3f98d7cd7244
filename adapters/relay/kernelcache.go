package relay

import (
	"iter"
	"maps"
	"path"
	"time"

	"github.com/hanwen/go-fuse/v2/fuse"

	store "github.com/sluice/sluice/domain/datapath/gateway"
	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// listed hears of the client's listings, from which the kernel's cache takes its age and learns of new versions.
func (r *Relay) listed(name string, first bool, files iter.Seq2[string, store.Version]) {
	var dir *rules.Node
	known := false
	r.edit(func() {
		if dir = r.table.Find(name); dir != nil && dir.Type == rules.Directory {
			known = dir.HasChildren()
			if first {
				dir.Check(time.Now())
			}
		}
	})
	if !known {
		return
	}
	versions := maps.Collect(files)
	r.edit(func() {
		for file, v := range versions {
			if in, base := path.Split(file); path.Clean(in) == path.Clean(name) {
				dir.Child(base).Listed(v)
			}
		}
	})
}

// extend lets the kernel keep a name or attributes for as long as the client would give the same. It is called on the
// tables.
func (r *Relay) extend(n *rules.Node, seconds *uint64) {
	if left := r.Spec.Reads.Trusted(n.Parent, time.Now()); r.Spec.Reads.KeepsNames && left > 0 {
		*seconds = max(*seconds, uint64(left/time.Second))
	}
}

// keepsPages reports whether the pages that the kernel has of a file are of the version that an open has just found.
func (s *session) keepsPages(n *rules.Node) bool {
	return s.Spec.Reads.KeepsPages && n.KeepsPages && (!s.ReadOnly || s.Spec.Reads.Fresh(n, time.Now()))
}

// openKept answers the open of a read-only file whose pages the kernel has. The client hears of it only if some are
// missing.
func (s *session) openKept(flags uint32) (opened bool) {
	var h *rules.Handle
	out := &fuse.OpenOut{}
	s.edit(func() {
		n := s.node
		if s.ReadOnly && s.keepsPages(n) && n.State == rules.Current && !n.Outdated && n.KernelSize == n.Stamp.Size {
			h = s.newHandle(n, flags)
			s.showHandle(h, out)
			out.OpenFlags |= fuse.FOPEN_NOFLUSH
		}
	})
	if h != nil && !s.reply(bytesOf(out)) {
		s.drop(h)
	}
	return h != nil
}

// cacheFlags returns what the kernel is to keep of a file that is being opened. It is called on the tables.
func (s *session) cacheFlags(n *rules.Node, asked uint32) uint32 {
	switch {
	case s.Spec.Kind.HasInodes() || n.Type != rules.Regular:
	case s.Spec.Reads.KeepsPages:
		// Only a read sets this again: until then the kernel may not have dropped the old pages.
		if n.KeepsPages = s.keepsPages(n); n.KeepsPages {
			asked |= fuse.FOPEN_KEEP_CACHE
		}
	default:
		keeps := asked&fuse.FOPEN_KEEP_CACHE != 0
		if !n.KeepsPages && s.Spec.Kind.HasObjects() { // those that it has may be of an earlier version
			asked &^= fuse.FOPEN_KEEP_CACHE
		}
		n.KeepsPages = keeps || s.Spec.Kind == rules.S3FS
	}
	return asked
}
