package diagnosis

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// Verdict sums up a pod.
type Verdict string

// The verdicts.
const (
	Healthy Verdict = "Healthy"
	// Blocked cannot use a dataset.
	Blocked Verdict = "Blocked"
	// Degraded still reads, from a dataset that has a fault.
	Degraded Verdict = "Degraded"
	// Unrelated has a fault that no dataset shows.
	Unrelated Verdict = "Unrelated"
	// Underway has no fault so far, and is not ready.
	Underway Verdict = "Underway"
	// Undecided has no fault in the part that could be read.
	Undecided Verdict = "Undecided"
)

// State is how a pod with that verdict stands.
func (v Verdict) State() State {
	return map[Verdict]State{
		Healthy: OK, Blocked: Broken, Degraded: Warning, Unrelated: Broken, Underway: Waiting, Undecided: Unknown,
	}[v]
}

// Answer says why a pod is as it is.
type Answer struct {
	Pod     dataset.Key  `json:"pod"`
	Node    string       `json:"node,omitempty"`
	Status  string       `json:"status"`
	Verdict Verdict      `json:"verdict"`
	Summary string       `json:"summary"`
	Reason  fault.Reason `json:"reason,omitempty"`
	Cause   string       `json:"cause,omitempty"`
	Next    string       `json:"next,omitempty"`
	Chains  []Chain      `json:"trails,omitempty"`
}

// Why finds the first real cause. A dataset's fault comes before the pod's own, which is often only its effect.
func Why(p Pod) Answer {
	a := Answer{Pod: p.Key, Node: p.Node, Status: p.Status}
	for _, use := range p.Uses {
		a.Chains = append(a.Chains, p.follow(use))
	}
	links := slices.Concat(a.Chains...)
	first := func(state State) (Finding, bool) {
		i := slices.IndexFunc(links, func(l Link) bool { return l.State == state })
		if i < 0 {
			return Finding{}, false
		}
		f := links[i].Finding
		if f.Reason == "" { // a bare note needs its subject
			f.Message = links[i].Kind + " " + links[i].Name + ": " + f.Message
		}
		return f, true
	}
	own := p.ownProblem()
	cause, isBroken := first(Broken)
	warning, warns := first(Warning)
	wait, waits := first(Waiting)
	gap, hasGap := first(Unknown)
	switch {
	case p.Succeeded:
		return a.conclude(Healthy, "The pod has completed.", Finding{})
	case p.Terminating && !p.Mounted: // it no longer waits for anything
		return a.conclude(Underway, "The pod is being deleted.",
			Finding{Message: own.Message, Next: "ask again in a moment"})
	case isBroken:
		return a.conclude(Blocked, "The pod cannot use its data.", cause)
	case own.State == Broken:
		return a.conclude(Unrelated, p.unrelated(links), own)
	case warns:
		return a.conclude(Degraded, "The pod keeps the mounts that it has, but its dataset has a fault.", warning)
	case waits || own.State == Waiting:
		wait = cmp.Or(wait, own)
		wait.Next = cmp.Or(wait.Next, "ask again in a moment")
		return a.conclude(Underway, "No fault so far, but the pod is not ready to work.", wait)
	case hasGap:
		gap.Next = "ask someone who may read it"
		return a.conclude(Undecided, "The pod runs, but too little could be read to vouch for its data.", gap)
	case !p.usesDataset():
		return a.conclude(Healthy, "The pod runs, and names no dataset.", Finding{})
	}
	return a.conclude(Healthy, "Nothing is wrong: the pod runs, and its datasets serve.", Finding{})
}

func (a Answer) conclude(decision Verdict, summary string, f Finding) Answer {
	a.Verdict, a.Summary, a.Reason, a.Cause, a.Next = decision, summary, f.Reason, f.Message, f.Next
	return a
}

// unrelated claims no more than was seen: a mount may have failed when the pod did, and serve again now.
func (p Pod) unrelated(links []Link) string {
	switch {
	case !Chain(links).settled():
		return "The pod has a fault of its own; its storage is as shown."
	case !p.usesDataset():
		return "The pod has a fault of its own, and names no dataset."
	}
	return "The pod has a fault of its own; its datasets show none now."
}

func (p Pod) usesDataset() bool {
	return slices.ContainsFunc(p.Uses, func(u Use) bool { return u.Dataset != nil })
}
