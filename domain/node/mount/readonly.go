package mount

import (
	"slices"

	"github.com/sluice/sluice/domain/dataset"
)

// Writable returns the FUSE mounts of a read-only dataset whose superblock still takes writes. A flag on a view
// is not enough, because some container runtimes clear it. Other file systems, and those that another dataset
// also shows, may have users who are not ours.
func (s Source) Writable() Table {
	elsewhere := s.Visible.Below(string(s.Dir.MountRoot)).where(func(e Entry) bool {
		return !dataset.Within(s.Dir.Path(), e.Point) && !dataset.Within(s.Dir.MountRoot.Views(), e.Point)
	})
	return s.Visible.Below(s.Dir.MountPoint()).where(func(e Entry) bool {
		return e.IsFUSE() && !e.FileSystemReadOnly &&
			!slices.ContainsFunc(elsewhere, func(other Entry) bool { return other.Device == e.Device })
	})
}
