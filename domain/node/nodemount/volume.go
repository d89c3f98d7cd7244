package nodemount

import (
	"slices"

	"github.com/sluice/sluice/domain/mountmode"
)

// Bars reports whether the volume is a guest's that the owner has not admitted to the node.
func (a Spec) Bars(v mountmode.Volume) bool {
	return v.Guest.Name != "" && !slices.Contains(a.Guests, v.Guest.VolumeName())
}

// Apply returns the volume with the live settings, unless the spec is nil. They replace the attributes of our own volume, which
// cannot be edited, and add to those of a hand-written one.
func (a *Spec) Apply(v mountmode.Volume) mountmode.Volume {
	if a == nil {
		return v
	}
	if v.Own || a.Method == mountmode.Symlink {
		v.Method = a.Method
	}
	v.SkipCheck = a.SkipCheck || (v.SkipCheck && !v.Own)
	return v
}
