package relay

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// MountOptions are what a client has asked fusermount for.
type MountOptions struct {
	Source, Type string
	// Flags are the generic ones, such as ro, and Data those for FUSE itself.
	Flags, Data []string
	// MaxRead is the largest read that the kernel will send.
	MaxRead int
}

// ParseMountOptions reads the argument of fusermount's -o. It leaves out what only a client's own library reads.
func ParseMountOptions(text string, maxRead int) MountOptions {
	const comma, backslash = "\x00", "\x01"
	o, subtype := MountOptions{MaxRead: maxRead}, ""
	for word := range strings.SplitSeq(strings.NewReplacer(`\,`, comma, `\\`, backslash).Replace(text), ",") {
		switch name, value, _ := strings.Cut(strings.NewReplacer(comma, ",", backslash, `\`).Replace(word), "="); {
		case name == "fsname":
			o.Source = value
		case name == "subtype":
			subtype = value
		case name == "max_read":
			if size, err := strconv.Atoi(value); err == nil && size > 0 {
				o.MaxRead = min(size, o.MaxRead)
			}
		case name == "allow_other" || name == "default_permissions" ||
			(strings.HasSuffix(name, "context") && value != ""):
			o.Data = append(o.Data, strings.ReplaceAll(word, comma, ","))
		case slices.Contains([]string{"ro", "suid", "dev", "noexec", "noatime", "nodiratime", "sync", "dirsync"}, name):
			o.Flags = append(o.Flags, name)
		}
	}
	o.Source, o.Type = cmp.Or(o.Source, subtype, "fuse"), strings.TrimSuffix("fuse."+subtype, ".")
	o.Data = append(o.Data, "max_read="+strconv.Itoa(o.MaxRead))
	return o
}
