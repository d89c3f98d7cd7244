package status

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/admin"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/reconcile"
)

// These conditions are present only while they are false.
const (
	// SpecApplied is about fields that have no effect.
	SpecApplied = "SpecApplied"
	// CacheReported is about an engine that gives no stats.
	CacheReported = "CacheReported"
)

// Reasons of those conditions.
const (
	ReasonFieldIgnored fault.Reason = "FieldIgnored"
	ReasonStatsFailed  fault.Reason = "StatsFailed"
)

// engineReport is what the agent beside the engine says, while its pod is up.
func (f facts) engineReport() admin.Report {
	if lead := f.Servers().Lead(); lead.Ready() {
		return lead.Status.Engine
	}
	return admin.Report{}
}

// awaitedCauses says why the servers that clients wait for do not come.
func (f facts) awaitedCauses() []*fault.Fault {
	if f.Awaited == nil || !passes(f.Awaited.Reason) {
		return nil
	}
	return slices.Concat(f.Problems.Of(reconcile.Masters, reconcile.Workers), f.refusedMounts(),
		f.sourceProblems(false))
}

// sourceProblems returns the mounts that fail in the engine, with or without those of which an earlier form serves.
func (f facts) sourceProblems(withOutdated bool) (faults []*fault.Fault) {
	lead := f.Servers().Lead()
	for _, failure := range f.engineReport().Failures {
		problem := fault.Waiting(ReasonMountFailed, "%s",
			nodemount.MountProblem{Path: failure.Path, Error: failure.Error, Outdated: failure.Outdated}.Describe(""))
		problem.Mount = failure.Path
		if failure.Path == "" {
			problem = fault.Waiting(ReasonMountFailed, "in pod %s/%s, %s", f.Key.Namespace, lead.Name, failure.Error).
				Advise("it is tried again by itself; see kubectl logs -n %s %s", f.Key.Namespace, lead.Name)
		}
		if withOutdated || !failure.Outdated {
			faults = append(faults, problem)
		}
	}
	return faults
}

// sourcesBehind is set until the engine has tried the current mounts, and all of its pods have the current config.
func (f facts) sourcesBehind() *fault.Fault {
	masters, workers := f.Groups()
	switch {
	case f.Cluster == nil:
	case f.Awaited != nil:
		return f.blocked()
	case f.Cluster.MountsSources && f.engineReport().Applied != f.Master.Config.Revision:
		return fault.Waiting(ReasonSyncing, "the master has not applied the mounts yet")
	case behind(masters) || behind(workers):
		return fault.Waiting(ReasonSyncing, "the config is being sent to the masters and workers")
	}
	return nil
}

func (f facts) clusterChecks() (checks []check) {
	if f.Cluster == nil {
		return nil
	}
	var ignored, stats *fault.Fault
	if fields := slices.Concat(f.Ignored, f.Cluster.Ignored); len(fields) > 0 {
		slices.Sort(fields)
		ignored = fault.Invalid(ReasonFieldIgnored, "these fields have no effect: %s", strings.Join(fields, ", ")).
			Advise("remove them")
	}
	if cause, lead := f.engineReport().StatsError, f.Servers().Lead().Name; cause != "" {
		stats = fault.Waiting(ReasonStatsFailed, "in pod %s/%s, %s", f.Key.Namespace, lead, cause).
			Advise("it is tried again by itself; see kubectl logs -n %s %s", f.Key.Namespace, lead)
	}
	return slices.DeleteFunc([]check{
		checked(SpecApplied, "", "", ignored, f.Cluster.Warning), checked(CacheReported, "", "", stats),
	}, func(c check) bool { return c.True })
}
