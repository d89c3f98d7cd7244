package dataset

import (
	"cmp"
	"slices"
	"strings"
)

// MountPath is one of the Dataset's mounts.
type MountPath struct{ Name, Path string }

// IsAt reports whether a mount at p can be this one. Some self-mounting images go by the name and ignore the path.
func (d MountPath) IsAt(p string) bool { return p == d.Path || (d.Name != "" && p == "/"+d.Name) }

// Declares reports whether one of the mounts belongs at p. A name counts only until something is mounted at the path.
func Declares(mounts []MountPath, p string, mounted func(path string) bool) bool {
	return slices.ContainsFunc(mounts, func(d MountPath) bool { return p == d.Path || (d.IsAt(p) && !mounted(d.Path)) })
}

// Rel returns p as an absolute path within dir ("/" for dir itself), and whether it lies there.
func Rel(dir, p string) (string, bool) {
	if dir == "/" {
		return p, strings.HasPrefix(p, "/")
	}
	rest, ok := strings.CutPrefix(p, dir)
	if !ok || (rest != "" && rest[0] != '/') {
		return "", false
	}
	return cmp.Or(rest, "/"), true
}

// Within reports whether p is dir or lies below it.
func Within(dir, p string) bool {
	_, ok := Rel(dir, p)
	return ok
}
