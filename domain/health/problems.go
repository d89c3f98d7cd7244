package health

import (
	"slices"

	"github.com/sluice/sluice/domain/client"
	"github.com/sluice/sluice/domain/mount"
)

// problems returns the config revision that the node has worked through, and the mounts of it that do not serve.
func problems(a mount.Assignment, o Observation) (string, []mount.Problem) {
	if !a.Pod.Agent {
		if o.Delivered != a.ConfigRevision {
			return "", nil
		}
		return o.Delivered, tableProblems(a.Mounts, o.Mounts)
	}
	if o.Agent == nil {
		return "", nil
	}
	var found []mount.Problem
	for _, m := range o.Agent.Mounts {
		// The report of an agent that was killed still says Serving.
		mounted := slices.ContainsFunc(o.Mounts, func(seen Mount) bool { return seen.Path == m.Path && seen.IsFUSE() && !seen.Disconnected })
		if m.State != client.Serving || m.Error != "" || !mounted {
			found = append(found, mount.Problem{Name: m.Name, Path: m.Path, Error: m.Error, Outdated: m.State == client.Outdated})
		}
	}
	return o.Agent.Revision, found
}

// tableProblems says what the mount table shows of a self-mounting image. A mount at the root stands for all.
func tableProblems(declared []mount.Declared, mounts []Mount) []mount.Problem {
	mounts = slices.DeleteFunc(slices.Clone(mounts), func(m Mount) bool { return !m.lives() })
	if slices.ContainsFunc(mounts, func(m Mount) bool { return m.Path == "/" }) {
		return nil
	}
	var found []mount.Problem
	for _, d := range declared {
		if !slices.ContainsFunc(mounts, func(m Mount) bool { return d.IsAt(m.Path) }) {
			found = append(found, mount.Problem{Name: d.Name, Path: d.Path})
		}
	}
	for _, m := range mounts {
		if !slices.ContainsFunc(declared, func(d mount.Declared) bool { return d.IsAt(m.Path) || mount.Within(d.Path, m.Path) }) {
			found = append(found, mount.Problem{Path: m.Path, Outdated: true})
		}
	}
	return found
}
