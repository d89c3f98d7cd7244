package fuse

import (
	"time"

	"github.com/sluice/sluice/domain/mount"
)

// Goal is what all nodes should have.
type Goal struct {
	// Revision is the hash of the wanted pod, or empty while no pod can be made.
	Revision string
	Policy   CleanPolicy
	// Selector limits FUSE pods to some nodes. Prestart, unless empty, asks for pods ahead of readers.
	Selector, Prestart map[string]string
	// BesideWorkers asks for pods ahead of readers on the workers' nodes.
	BesideWorkers bool
	// Ending is true while the Dataset or the runtime is gone or going.
	Ending bool
	// Discard is true if that is not to wait for data that is not stored.
	Discard bool
}

// Step is the next change on one node.
type Step int

// The steps.
const (
	Keep Step = iota
	// Start makes a pod.
	Start
	// AwaitReaders leaves an outdated pod in place.
	AwaitReaders
	// Retire deletes a pod that has no readers.
	Retire
	// Replace deletes a pod that does not serve its readers.
	Replace
	// Drop removes a pod without waiting for its node.
	Drop
	// Release asks the node to clean up, or keeps a record that is there only for workers and caches.
	Release
	// Forget deletes the record.
	Forget
)

const (
	// rejectionPause keeps a pod that kubelet refuses from being made again in a tight loop.
	rejectionPause = 10 * time.Second
	// stubbornAfter is how long readers wait for a deleted pod whose image ignores SIGTERM.
	stubbornAfter = 2 * time.Second
)

// Wants reports whether the node should have a pod, whether or not one is there.
func (g Goal) Wants(s Site) bool {
	return !s.Node.Gone && s.Node.Matches(g.Selector) && (len(s.Readers) > 0 || g.StartsAhead(s) || (g.AwaitsUploads(s) && !s.Node.Cordoned))
}

// AwaitsUploads reports whether the node has data to store before its pod may go.
func (g Goal) AwaitsUploads(s Site) bool { return s.Uploading() && !g.Discard && !s.Node.Gone }

// StartsAhead reports whether the node is one that should have a pod with no reader.
func (g Goal) StartsAhead(s Site) bool {
	chosen := (len(g.Prestart) > 0 && s.Node.Matches(g.Prestart)) || (g.BesideWorkers && len(s.Workers) > 0)
	return chosen && !s.Node.Cordoned && !g.Ending
}

// Outdated reports whether the pod was made from an earlier spec.
func (g Goal) Outdated(pod mount.FusePod) bool { return g.Revision != "" && pod.Revision != g.Revision }

// Next returns the step for one node, and how soon time alone changes the answer (zero for never).
func Next(g Goal, s Site, now time.Time) (Step, time.Duration) {
	switch {
	case s.Pod == nil:
		return withoutPod(g, s), 0
	case s.Node.Gone, g.Discard && s.Uploading() && len(s.Readers) == 0:
		return Drop, 0
	case s.Pod.Terminating() && (s.Pod.Agent || len(s.Readers) == 0 || s.Exit() == mount.ExitHeld):
		return Keep, 0
	case s.Pod.Terminating():
		return after(s.Pod.Deleted.Add(stubbornAfter), now, Drop)
	case s.Pod.Finished && g.Wants(s) && !g.Outdated(s.Pod.FusePod) && s.Pod.Container.NeverRan:
		return after(s.Pod.Created.Add(rejectionPause), now, Drop)
	case s.Pod.Finished:
		return Drop, 0
	case len(s.Readers) > 0:
		return inUse(g, s), 0
	}
	return idle(g, s), 0
}

func after(due, now time.Time, step Step) (Step, time.Duration) {
	if wait := due.Sub(now); wait > 0 {
		return Keep, wait
	}
	return step, 0
}

// inUse spares an outdated pod that serves, because its readers' open files would die with it.
func inUse(g Goal, s Site) Step {
	report, _ := s.Report()
	switch {
	case g.Revision == "" || !g.Wants(s):
		return Keep // nothing could take its place
	case report.ReplacePod:
		return Drop
	case !g.Outdated(s.Pod.FusePod):
		return Keep
	case report.Alive || report.State == mount.Serving:
		return AwaitReaders
	}
	return Replace
}

func idle(g Goal, s Site) Step {
	report, _ := s.Report()
	unwanted := g.Policy == OnDemand && !g.Wants(s)
	switch replace := g.Outdated(s.Pod.FusePod) || report.ReplacePod; {
	case g.AwaitsUploads(s) && (report.Alive || !replace): // with no client at work, another pod may do better
		return Keep
	case g.Ending || replace || unwanted:
		return Retire
	}
	return Keep
}

func withoutPod(g Goal, s Site) Step {
	record := s.Record
	switch {
	case record != nil && s.Node.Gone:
		return Forget
	case record != nil && record.Assignment.Released:
		return released(g, s)
	case g.Revision != "" && (g.Wants(s) || replacesIdlePod(g, s)):
		return Start
	case len(s.Readers) > 0 || g.Wants(s) || s.Node.Gone || (record == nil && (g.Ending || !s.holdsCache())):
		return Keep
	case record != nil && !record.Answered && !s.holdsCache():
		return Forget // no plugin runs there; one that starts later sweeps what it finds
	}
	return Release
}

// released sees a release through even if a reader has come, or it could remove the new pod's directory.
func released(g Goal, s Site) Step {
	confirmed := s.Record.Current && s.Record.Report.State == mount.Released
	switch {
	case !s.holdsCache() && (confirmed || !s.Record.Answered):
		return Forget
	case confirmed && g.Revision != "" && g.Wants(s):
		return Start
	case confirmed && len(s.Readers) > 0:
		return Keep // the record tells them what they wait for
	}
	return Release
}

// replacesIdlePod tells a pod that was retired for a new spec from one that someone deleted, which stays away.
func replacesIdlePod(g Goal, s Site) bool {
	if s.Record == nil || s.Record.Assignment.Pod.UID == "" {
		return false
	}
	welcome := !s.Node.Gone && !s.Node.Cordoned && s.Node.Matches(g.Selector)
	return g.Policy == OnRuntimeDeleted && !g.Ending && welcome && g.Outdated(s.Record.Assignment.Pod)
}
