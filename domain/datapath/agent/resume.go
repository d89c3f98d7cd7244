package agent

import "github.com/sluice/sluice/domain/datapath/client"

// Connection is a mount of an earlier agent's whose calls wait for this one.
type Connection struct {
	ID    string
	Mount client.Mount
	// Attached is false for one that was replaced or removed, and only serves the files that are still open.
	Attached bool
}

// resume takes the connections for the versions that served before the plan. So an unchanged mount stays, and any other
// is swapped as after an edit.
func (s *Supervision) resume(plan client.Plan) map[string]*pathState {
	paths := map[string]*pathState{}
	for _, c := range s.connections {
		mount := c.Mount
		for _, planned := range plan.Mounts {
			if planned.SameVersion(mount) {
				mount = planned
			} else if planned.HasKeysFor(mount) {
				mount = mount.WithKeysOf(planned)
			}
		}
		s.lastID++
		v := &version{mount: mount, attempt: s.lastID, attached: true, served: true, paused: true, keys: mount.Keys()}
		s.steps.Start = append(s.steps.Start, Attempt{ID: v.attempt, Mount: mount, Kind: Restart, Connection: c.ID})
		if c.Attached {
			paths[mount.Path] = &pathState{previous: v}
		} else {
			s.release(v)
		}
	}
	s.connections = nil
	return paths
}
