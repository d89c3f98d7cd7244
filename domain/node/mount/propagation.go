package mount

import (
	"path"
	"slices"

	"github.com/sluice/sluice/domain/dataset"
)

// StopPropagation returns the change that cuts one of kubelet's binds off from the published volume, if a change that
// is about to be made there would otherwise propagate below it.
func (s Source) StopPropagation(bind View, volume View, changes []Change) []Change {
	below := slices.ContainsFunc(changes, func(c Change) bool {
		rest, _ := dataset.Rel(volume.Point, c.Point)
		p := path.Join(volume.SubPath, rest)
		return c.Action == Attach && p != bind.SubPath && dataset.Within(bind.SubPath, p)
	})
	if !below {
		return nil
	}
	change := s.Initial(bind)
	change.Action, change.PointID = Replace, s.Visible.Subtree(bind.Point).Top.ID
	return []Change{change}
}

// Stacked turns the swap of a view's top into changes that propagate: only a mount on top of the old one reaches
// a HostToContainer container. The previous layer is taken off first, unless a container may have started from it
// and so depends on it.
func Stacked(swap Change, depth int, noStartSinceLastLayer bool) []Change {
	swap.Action = Attach
	if depth < 2 || !noStartSinceLastLayer {
		return []Change{swap}
	}
	pop := Change{Action: Detach, Point: swap.Point, PointID: swap.PointID}
	swap.PointID = 0
	return []Change{pop, swap}
}
