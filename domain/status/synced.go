package status

import (
	"slices"

	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
	"github.com/sluice/sluice/domain/mount"
)

// Reasons of the MountsSynced condition.
const (
	ReasonSynced       fault.Reason = "Synced"
	ReasonSyncing      fault.Reason = "Syncing"
	ReasonMountFailed  fault.Reason = "MountFailed"
	ReasonMountRefused fault.Reason = "MountRefused"
	// ReasonSent is Synced with sidecars, of which less is known.
	ReasonSent fault.Reason = "SentToSidecars"
	// ReasonNotReady means that the Ready condition has the cause.
	ReasonNotReady fault.Reason = "NotReady"
)

func (f Facts) mountsSynced() Condition {
	sites := f.active()
	reason, message := ReasonSynced, "every node serves the current mounts and keys"
	switch {
	case len(f.Sidecars) > 0:
		reason, message = ReasonSent, "every FUSE pod serves the current config, and it was sent to every sidecar; a sidecar confirms nothing, so see its log"
	case len(sites) == 0:
		message = "no node uses the dataset, so the mounts have not been tried"
	case f.Container != nil && !f.Container.Agent:
		message = "every node has the current config, and its mount table shows the mounts; the image does not confirm more"
	}
	return condition(MountsSynced, f.unsynced(sites), reason, message)
}

func (f Facts) unsynced(sites []fuse.Site) *fault.Fault {
	if f.Config == nil {
		return f.blocked()
	}
	if refused := fault.First(f.refusedMounts(), f.Setup); refused != nil {
		return refused
	}
	var failures, waits []string
	trouble := f.sidecarTrouble()
	for _, site := range sites {
		node := site.Node.Name
		trouble = fault.First(trouble, f.Refusals[node], site.Trouble(f.Goal(), f.Key.Namespace))
		report, applied := f.applied(site)
		switch {
		case !applied:
			waits = append(waits, "node "+node+" has not applied the config yet")
		case len(report.Problems) == 0 && report.State != mount.Serving && len(f.Config.Mounts) > 0:
			waits = append(waits, "on node "+node+", "+report.Detail)
		}
		for _, problem := range report.Problems {
			if line := describe([]mount.Problem{problem}, " on node "+node); applied && problem.Error != "" {
				failures = append(failures, line...)
			} else if applied {
				waits = append(waits, line...)
			}
		}
	}
	if !f.sent() {
		waits = append(waits, "the config is being sent to the sidecars")
	}
	switch {
	case len(failures) > 0:
		return fault.Waiting(ReasonMountFailed, "%s", few(failures, "; "))
	case trouble != nil:
		return trouble
	case len(waits) > 0:
		return fault.Waiting(ReasonSyncing, "%s", few(waits, "; "))
	}
	return nil
}

func (f Facts) sent() bool {
	return !slices.ContainsFunc(f.Sidecars, func(s fuse.Sidecar) bool { return !s.Sent(f.Config.Revision) })
}

// blocked points at the cause without repeating it as a second alarm.
func (f Facts) blocked() *fault.Fault {
	if cause := fault.First(f.deletion(), f.Blocker, f.Failure); cause != nil {
		return fault.Waiting(ReasonNotReady, "%s", cause.Message)
	}
	return fault.Waiting(ReasonNotReady, "see the Ready condition")
}

func (f Facts) applied(s fuse.Site) (mount.Report, bool) {
	report, _ := s.Report()
	return report, report.Applied == f.Config.Revision
}

func (f Facts) refusedMounts() *fault.Fault {
	if f.Config == nil || len(f.Config.Refused) == 0 {
		return nil
	}
	return fault.First(f.Config.Missing, fault.Invalid(ReasonMountRefused, "%s", few(describe(f.Config.Refused, ""), "; ")))
}

func describe(problems []mount.Problem, where string) []string {
	var lines []string
	for _, p := range problems {
		lines = append(lines, p.Describe(where))
	}
	return lines
}

// secretVersions moves a Secret's entry only when every mount that needs it serves with the new version on
// every node. A mount that fails for another reason holds up no other Secret. A sidecar confirms nothing, so one
// that predates the edit holds up all.
func (f Facts) secretVersions() map[string]string {
	if f.Config == nil {
		return f.SecretVersions
	}
	versions, sites := map[string]string{}, f.active()
	unconfirmed := f.Setup != nil || f.workersBehind() || slices.ContainsFunc(f.Sidecars, func(s fuse.Sidecar) bool { return !s.StartsWith(f.Config.Revision) })
	for name, use := range f.Config.Secrets {
		affects := func(p mount.Problem) bool { return slices.Contains(use.Paths, p.Path) }
		behind := unconfirmed || slices.ContainsFunc(f.Config.Refused, affects) || slices.ContainsFunc(sites, func(s fuse.Site) bool {
			report, applied := f.applied(s)
			return !applied || slices.ContainsFunc(report.Problems, affects)
		})
		if !behind {
			versions[name] = use.Version
		} else if previous, ok := f.SecretVersions[name]; ok {
			versions[name] = previous
		}
	}
	return versions
}
