package relay

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
)

// FixedHelpers are where libfuse looks for fusermount before it looks on PATH.
var FixedHelpers = []string{"/bin/fusermount", "/usr/bin/fusermount", "/bin/fusermount3", "/usr/bin/fusermount3"}

// MountOptions are what a client has asked fusermount for.
type MountOptions struct {
	Source string `json:"source"`
	Type   string `json:"type"`
	// Flags are the generic ones, such as ro, and Data those for FUSE itself.
	Flags []string `json:"flags,omitempty"`
	Data  []string `json:"data,omitempty"`
	// MaxRead is the largest read that the kernel will send.
	MaxRead int `json:"maxRead"`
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
	o.Source, o.Type = plainSource(cmp.Or(o.Source, subtype)), strings.TrimSuffix("fuse."+subtype, ".")
	return o
}

// For returns the options with which such a client's mount is made.
func (o MountOptions) For(spec Spec, readOnly bool) MountOptions {
	if readOnly {
		o.Flags = append(slices.Clip(o.Flags), "ro")
	}
	// An open then asks for attributes that have expired, and so finds a file that has been replaced.
	if spec.SkipsOpen && !slices.Contains(o.Data, "default_permissions") {
		o.Data = append(slices.Clip(o.Data), "default_permissions")
	}
	if spec.Kind == JuiceFS && !slices.Contains(o.Data, "allow_other") { // it asks for that only as root
		o.Data = append(slices.Clip(o.Data), "allow_other")
	}
	return o
}

var (
	fuseType = regexp.MustCompile(`^fuse(\.[[:graph:]]{1,64})?$`)
	// plainData has no comma, after which could come an option such as fd.
	plainData = regexp.MustCompile(`^(allow_other|default_permissions|(fs|def|root)?context="?[\w:.-]{1,200}"?)$`)
)

// maxSource bounds a line of the node's mount table.
const maxSource = 1024

func plainSource(source string) string {
	return strings.Map(func(r rune) rune {
		if dataset.BreaksMountTable(r) {
			return ' '
		}
		return r
	}, cmp.Or(source[:min(len(source), maxSource)], "fuse"))
}

// Untrusted returns what the node plugin grants of the options that an agent has sent.
func (o MountOptions) Untrusted() MountOptions {
	safe := MountOptions{
		Source: plainSource(o.Source), Type: "fuse",
		MaxRead: min(max(o.MaxRead, 1), LargeRead),
	}
	if fuseType.MatchString(o.Type) {
		safe.Type = o.Type
	}
	for _, flag := range o.Flags {
		if flag != "suid" && flag != "dev" {
			safe.Flags = append(safe.Flags, flag)
		}
	}
	for _, word := range o.Data {
		if plainData.MatchString(word) {
			safe.Data = append(safe.Data, word)
		}
	}
	return safe
}
