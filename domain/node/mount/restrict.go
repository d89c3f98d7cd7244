package mount

import "path"

// Restrictions are the flags that keep a client's files from giving a reader privileges.
type Restrictions struct {
	NoSUID bool `json:"nosuid,omitempty"`
	NoDev  bool `json:"nodev,omitempty"`
}

// restrict puts back the flags that a container runtime has cleared. It goes by a mount's origin, because a client
// can go on serving a view after its mount has left the source.
func (s Source) restrict(v View, seen Subtree) []Change {
	var changes []Change
	top := seen.Top
	top.Point = "/"
	for i, e := range append(Table{top}, seen.Subs...) {
		origin, _ := s.Origins.Find(s.Dir.Dataset, e)
		lacks := Restrictions{NoSUID: origin.NoSUID && !e.NoSUID, NoDev: origin.NoDev && !e.NoDev}
		if lacks != (Restrictions{}) && (i == 0 || s.owns(v, e)) {
			changes = append(changes,
				Change{Action: Restrict, Point: path.Join(v.Point, e.Point), PointID: e.ID, Restrictions: lacks})
		}
	}
	return changes
}
