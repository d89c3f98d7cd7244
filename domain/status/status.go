// Package status sums up what is true of a dataset into its phase and conditions.
package status

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/cache"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
	"github.com/sluice/sluice/domain/share"
	"github.com/sluice/sluice/domain/worker"
)

// The condition types.
const (
	Ready        = "Ready"
	MountsSynced = "MountsSynced"
	FuseUpToDate = "FuseUpToDate"
	// Stalled is present while Ready is false and a spec must change; Reconciling while it is false otherwise.
	Stalled     = "Stalled"
	Reconciling = "Reconciling"
)

// The phases of a Dataset.
const (
	NotBound = "NotBound"
	Bound    = "Bound"
	Failed   = "Failed"
)

// Facts is what one pass over a dataset found.
type Facts struct {
	fuse.Blueprint
	Binding  dataset.Binding
	Sites    []fuse.Site
	Sidecars []fuse.Sidecar
	// Unbound says what the binding waits for, and Refusals why a node's pod could not be made.
	Unbound  *fault.Fault
	Refusals map[string]*fault.Fault
	Fleet    worker.Fleet
	// WorkerProblem says why workers cannot be made or changed, and Setup what the set-up waits for.
	WorkerProblem, Setup *fault.Fault
	Sharing              share.Facts
	// Loading names the DataLoads that run.
	Loading []string
	// Failure is an error of the pass itself.
	Failure *fault.Fault
}

// Condition is one statement about a dataset.
type Condition struct {
	Type    string
	True    bool
	Reason  fault.Reason
	Message string
}

// Status is what the Dataset and its runtime should show.
type Status struct {
	Phase          string
	Conditions     []Condition
	SecretVersions map[string]string
	Fuses          Count
	Sidecars       int
	Workers        WorkerCount
	// Cache is nil while no client gives figures.
	Cache    *cache.Summary
	Prepared string
	Loading  []string
	Guests   []dataset.Key
	// Mirrors is true for a guest that shows its owner's figures.
	Mirrors bool
}

// Count tallies pods.
type Count struct{ Desired, Current, Ready int }

// Phase is Fluid's word for the count.
func (c Count) Phase() string {
	switch {
	case c.Ready >= c.Desired:
		return "Ready"
	case c.Ready > 0:
		return "PartialReady"
	}
	return "NotReady"
}

// Summarize returns the status.
func Summarize(f Facts) Status {
	problem, readersSuffer := f.unready()
	s := Status{
		Phase: NotBound, SecretVersions: f.secretVersions(), Sidecars: len(f.Sidecars), Workers: f.workerCount(), Cache: f.cacheSummary(),
		Prepared: f.Prepared, Loading: f.Loading, Guests: f.Sharing.Guests, Mirrors: f.admitted(),
	}
	switch {
	case f.Binding.Bound() && readersSuffer:
		s.Phase = Failed
	case f.Binding.Bound():
		s.Phase = Bound
	}
	s.Conditions = []Condition{
		condition(Ready, problem, ReasonReady, fmt.Sprintf("pods can mount claim %s", f.Key.Name)),
		f.mountsSynced(),
		f.fuseUpToDate(),
	}
	if f.Spec.IsGuest() {
		s.Conditions[1], s.Conditions[2] = f.ownerCondition(MountsSynced), f.ownerCondition(FuseUpToDate)
	}
	if f.Binding.Misshapen && len(f.Sharing.Visitors) > 0 {
		s.Conditions[2] = f.formerReference()
	}
	s.Conditions = slices.Concat(s.Conditions, f.workerConditions(), f.dataConditions())
	if problem != nil {
		kind := Reconciling
		if problem.Kind == fault.KindInvalid {
			kind = Stalled
		}
		s.Conditions = append(s.Conditions, Condition{kind, true, problem.Reason, problem.Message})
	}
	for _, site := range f.active() {
		s.Fuses.Desired++
		if site.Pod != nil {
			s.Fuses.Current++
		}
		if site.Serving() {
			s.Fuses.Ready++
		}
	}
	return s
}

// active returns the nodes that have a pod which is meant to stay, or that need one.
func (f Facts) active() []fuse.Site {
	goal := f.Goal()
	return slices.DeleteFunc(slices.Clone(f.Sites), func(s fuse.Site) bool {
		stays := s.Pod != nil && !s.Pod.Terminating()
		return s.Node.Gone || (!stays && len(s.Readers) == 0 && !goal.Wants(s))
	})
}

func condition(kind string, problem *fault.Fault, reason fault.Reason, message string) Condition {
	if problem != nil {
		return Condition{kind, false, problem.Reason, problem.Message}
	}
	return Condition{kind, true, reason, message}
}

// few joins the first items and counts the rest, so that a message stays short on any number of nodes.
func few(items []string, separator string) string {
	const shown = 5
	if len(items) <= shown {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s%sand %d more", strings.Join(items[:shown], separator), separator, len(items)-shown)
}
