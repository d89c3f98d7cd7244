package reconcile

import (
	"cmp"
	"maps"
	"time"

	"github.com/sluice/sluice/domain/fault"
)

const (
	// A refused write is tried again after half of the time for which it has been refused, within these bounds.
	// Nothing that we watch tells when a quota or a policy changes.
	minRefusalPause, maxRefusalPause = time.Second, 30 * time.Second
	// conflictPause is a backstop: the change behind a conflict normally starts the next pass sooner.
	conflictPause = time.Second
	// conflictLimit is how long one write may conflict before that is reported.
	conflictLimit = 15 * time.Second
	// A failure is forgotten if it does not recur within failureMemory of its retry, and likewise a rejection.
	failureMemory, rejectionMemory = 10 * time.Second, 10 * time.Minute
)

// History is what the passes over a dataset hand on. It is kept in memory, since its loss only shortens a pause.
type History struct {
	Failures map[Subject]Failure
	// Rejections counts, by name, the pods that kubelet has refused.
	Rejections map[string]Rejections
	// Admitted is the admissionVersion with which a dry run of the FUSE pod last passed.
	Admitted string
}

// Failure is a sequence that has failed each time since Since.
type Failure struct {
	// Problem has no fault for a conflict that may still pass.
	Problem              Problem
	Since, Last, RetryAt time.Time
	Version              string
}

// Rejections is how often kubelet has refused a pod, and when the last was deleted.
type Rejections struct {
	Count int
	Last  time.Time
}

// IsZero reports whether there is nothing to hand on.
func (h History) IsZero() bool { return len(h.Failures)+len(h.Rejections) == 0 && h.Admitted == "" }

// NextHistory returns the history for the next pass. A dataset that has gone leaves none.
func (s State) NextHistory() History {
	if !s.InService() && len(s.History.Failures) == 0 {
		return History{}
	}
	return s.History
}

// admissionVersion changes with all that we watch of what decides whether a FUSE pod is admitted.
func (s State) admissionVersion() string { return s.Pod.Revision + " " + s.NamespaceVersion }

func (f Failure) repeated(r Result, version string, now time.Time) Failure {
	next := Failure{Since: cmp.Or(f.Since, now), Last: now, RetryAt: now, Version: version}
	switch lasted := now.Sub(next.Since); {
	case fault.From(r.Err) != nil:
		next.Problem = Problem{r.Subject, fault.From(r.Err)}
		next.RetryAt = now.Add(min(max(lasted/2, minRefusalPause), maxRefusalPause))
	case r.IsError() || lasted >= conflictLimit:
		next.Problem = Problem{Subject{Part: Pass}, errorProblem(r.Err)}
	}
	if fault.IsStale(r.Err) {
		next.RetryAt = now.Add(conflictPause)
	}
	return next
}

// refusal returns the last refusal of a FUSE pod, and how much of its pause is left. A new pod or level ends that.
func (s State) refusal(node string) (*fault.Fault, time.Duration) {
	f := s.History.Failures[Subject{NewFusePod, node}]
	if f.Problem.Part != NewFusePod || f.Version != s.admissionVersion() {
		return nil, 0
	}
	return f.Problem.At(node, ""), max(f.RetryAt.Sub(s.Now), 0)
}

func (h History) failedAt(subject Subject, now time.Time) bool {
	f, failed := h.Failures[subject]
	return failed && f.Last.Equal(now)
}

func (h History) reject(pod string, now time.Time) {
	if pod != "" {
		h.Rejections[pod] = Rejections{h.Rejections[pod].Count + 1, now}
	}
}

// at returns a copy without what is over by now.
func (h History) at(now time.Time) History {
	h = h.clone()
	maps.DeleteFunc(h.Failures, func(_ Subject, f Failure) bool { return now.Sub(f.RetryAt) > failureMemory })
	maps.DeleteFunc(h.Rejections, func(_ string, r Rejections) bool { return now.Sub(r.Last) > rejectionMemory })
	return h
}

func (h History) clone() History {
	clone := History{map[Subject]Failure{}, map[string]Rejections{}, h.Admitted}
	maps.Copy(clone.Failures, h.Failures)
	maps.Copy(clone.Rejections, h.Rejections)
	return clone
}

// AgainAfterConflict is Again for a pass whose status could not be written.
func (s State) AgainAfterConflict() time.Duration { return sooner(s.Again, conflictPause) }
