package load

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/podstate"
)

// runState is one look at a run.
type runState struct {
	orders        []NodeOrder
	done, total   warm.Count
	each          warm.Count
	pods          int
	busy, skipped []string
	overfull      bool
	failure       *fault.Fault
	// account takes the place of the counts, for a pod that gives none.
	account string
}

// run keeps the orders of pods that have finished, so that they go on saying so.
func (g Targets) run(order warm.Order) (r runState) {
	if g.Support.Runner == warm.OwnPod {
		return g.runInPod(order)
	}
	for _, t := range g.Pods {
		if !t.Ready && t.Problem != nil {
			r.skipped = append(r.skipped, t.Name)
			continue
		}
		progress := r.place(t, t.UID, order)
		if progress.Finished && t.Follower != "" {
			progress.Finished = r.place(t, t.Follower, warm.Order{ID: order.ID, Rescan: true}).Finished
		}
		r.pods++
		if !progress.Finished {
			r.busy = append(r.busy, t.Name)
		}
		r.done, r.total, r.each = r.done.Plus(progress.Done), r.total.Plus(progress.Total), progress.Done
		r.overfull = r.overfull || (t.Capacity > 0 && progress.Total.Bytes > t.Capacity)
		r.failure = fault.First(r.failure, failureOf(progress, t.Name+" on node "+t.Node))
	}
	return r
}

func failureOf(progress warm.Progress, pod string) *fault.Fault {
	if len(progress.Missing) > 0 {
		return fault.Invalid(ReasonPathMissing, "the dataset has no %s", quoted(progress.Missing)).
			Advise("correct spec.target")
	} else if progress.Error != "" {
		return fault.Waiting(ReasonFailed, "in pod %s: %s", pod, progress.Error)
	}
	return nil
}

// sharedOutcome is the end of a pod that has had the workers fetch their shares.
func (g Targets) sharedOutcome(end warm.Progress, pod string) runState {
	r := runState{done: end.Done, total: end.Total, each: end.Done, failure: failureOf(end, pod)}
	var capacity int64
	for _, t := range g.Pods {
		if t.Ready || t.Problem == nil {
			r.pods, capacity = r.pods+1, capacity+t.Capacity
		} else {
			r.skipped = append(r.skipped, t.Name)
		}
	}
	r.pods, r.overfull = max(r.pods, 1), capacity > 0 && end.Total.Bytes > capacity
	return r
}

func (g Targets) runInPod(order warm.Order) runState {
	name := g.Key.LoadPodName(order.ID)
	r := runState{pods: 1, orders: []NodeOrder{{Order: order}}, busy: []string{name}, account: "pod " + name + " runs"}
	i := slices.IndexFunc(g.OwnPods, func(p podstate.LoadPod) bool { return p.Name == name && !p.Terminating })
	if i < 0 {
		return r
	}
	pod := g.OwnPods[i]
	switch problem := pod.Container.Problem("pod "+name, g.Key.Namespace, name); {
	case pod.Outcome != nil && (pod.Succeeded || pod.Failed):
		return g.sharedOutcome(*pod.Outcome, name)
	case pod.Succeeded:
		r.busy, r.account = nil, "pod "+name+" has finished"
	case pod.Failed:
		r.failure = fault.First(problem, &fault.Fault{Message: "pod " + name + " has failed"}).Wrap(ReasonFailed, "")
	case problem != nil:
		r.account = problem.Error()
	}
	return r
}

func (r *runState) place(t Target, pod string, order warm.Order) warm.Progress {
	placed := func(p NodeOrder) bool { return p.Pod == pod }
	order.Pod = pod
	if pod != "" && t.Node != "" && !slices.ContainsFunc(r.orders, placed) {
		r.orders = append(r.orders, NodeOrder{t.Node, order})
	}
	i := slices.IndexFunc(t.Reports, func(p warm.Progress) bool { return p.ID == order.ID && p.Pod == pod })
	if i >= 0 {
		return t.Reports[i]
	}
	return warm.Progress{}
}

func (r runState) outcome() string {
	if r.account != "" {
		return r.account
	}
	files := "files"
	if r.each.Files == 1 {
		files = "file"
	}
	text := fmt.Sprintf("loaded %d %s (%s) on %d of %d pods",
		r.each.Files, files, cache.Bytes(r.each.Bytes), r.pods, r.pods+len(r.skipped))
	if len(r.skipped) > 0 {
		text += fmt.Sprintf("; %s could not start", r.skipped[0])
	}
	if r.overfull {
		text += "; that is more than the cache holds, so some of it was evicted: raise the tieredstore quota"
	}
	return text
}

func (r runState) slowestPod() string {
	if len(r.busy) == 0 {
		return ", and no pod is ready"
	}
	return ", in pod " + r.busy[0]
}

func quoted(paths []string) string {
	var words []string
	for _, p := range paths {
		words = append(words, fmt.Sprintf("%.200q", p))
	}
	return strings.Join(words, " and no ")
}
