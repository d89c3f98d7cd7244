package nodemount

import (
	"slices"

	"github.com/sluice/sluice/domain/mountmode"
)

// Refuses reports whether the volume is a guest's that the owner has not admitted to the node.
func (s Spec) Refuses(v mountmode.Volume) bool {
	return v.Guest.Name != "" && !slices.Contains(s.Guests, v.Guest.VolumeName())
}

// Apply returns the volume with the live settings, unless the spec is nil. They replace the attributes of our own
// volume, which cannot be edited, and add to those of a hand-written one.
func (s *Spec) Apply(v mountmode.Volume) mountmode.Volume {
	if s == nil {
		return v
	}
	if v.Own || s.Method == mountmode.Symlink {
		v.Method = s.Method
	}
	v.SkipCheck = s.SkipCheck || (v.SkipCheck && !v.Own)
	return v
}
