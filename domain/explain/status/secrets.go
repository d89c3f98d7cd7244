package status

import (
	"slices"

	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/reconcile"
)

// secretVersions moves a Secret's entry only when every mount that needs it serves with the new version on
// every node. A mount that fails for another reason holds up no other Secret. A sidecar confirms nothing, so one
// that predates the edit holds up all.
func (f facts) secretVersions() map[string]string {
	if f.Config == nil {
		return f.SecretVersions
	}
	versions, nodes := map[string]string{}, f.active()
	_, workers := f.Groups()
	unconfirmed := len(f.Problems.Of(reconcile.Setup)) > 0 || behind(workers) || f.sourcesBehind() != nil ||
		slices.ContainsFunc(f.Sidecars, func(s podstate.Sidecar) bool { return !s.StartsWith(f.Config.Revision) })
	for name, use := range f.Config.Secrets {
		affects := func(p nodemount.MountProblem) bool { return slices.Contains(use.Paths, p.Path) }
		refuses := func(p *fault.Fault) bool {
			return slices.Contains(use.Paths, p.Mount) || (p.Mount == "" && p.Reason == ReasonMountFailed)
		}
		held := unconfirmed || slices.ContainsFunc(slices.Concat(f.Config.Refused, f.sourceProblems(true)), refuses) ||
			slices.ContainsFunc(nodes, func(s podstate.NodeState) bool {
				report, applied := f.applied(s)
				return !applied || slices.ContainsFunc(report.Problems, affects)
			})
		if !held {
			versions[name] = use.Version
		} else if previous, ok := f.SecretVersions[name]; ok {
			versions[name] = previous
		}
	}
	return versions
}
