package relay

import (
	"strings"
	"time"
)

// rclone stores neither owners nor modes, and a symlink only as an object that holds its target.

const (
	// LinkSuffix ends the name of such an object, and MaxLinkBytes bounds the target.
	LinkSuffix   = ".rclonelink"
	MaxLinkBytes = 4095
)

// Suffix returns what the name of the node's object has after the node's own. The node may be nil.
func (n *Node) Suffix() string {
	if n != nil && n.Type == Symlink {
		return LinkSuffix
	}
	return ""
}

// LooksLikeLink reports whether rclone would take a file of that name for a symlink.
func LooksLikeLink(name string) bool { return strings.HasSuffix(name, LinkSuffix) }

// KnownTarget returns that of a symlink, if a read-only mount has read it lately enough.
func (r Reads) KnownTarget(n *Node, now time.Time) string {
	if now.Sub(time.Unix(0, n.checked)) >= r.ListedFor {
		return ""
	}
	return n.Target
}

// Attributes is how a mount makes up for what its store does not keep.
type Attributes struct {
	// Executable lets whoever may read a file run it, since no chmod could.
	Executable bool
	// CallerOwns shows each user as the owner. git asks for that, and the kernel before it lets cp keep permissions.
	CallerOwns bool
}

// Mode returns the mode to show.
func (a Attributes) Mode(kind Type, mode uint32) uint32 {
	if a.Executable && kind == Regular {
		mode |= mode & 0o444 >> 2
	}
	return mode
}

// PerCaller reports whether the kernel must not give one user the attributes that another was shown. It may keep
// those of files, whose owner few programs compare, and which every read would ask for.
func (a Attributes) PerCaller(kind Type) bool { return a.CallerOwns && kind == Directory }
