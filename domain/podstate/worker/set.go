package worker

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/sluice/sluice/domain/podstate"
)

// Set is a dataset's workers or its masters, and what they should be.
type Set struct {
	Replicas int
	Strategy Strategy
	// Want is nil while no worker can be made.
	Want *Revision
	// Pods are sorted by ordinal.
	Pods      []Pod
	LastNodes map[int]LastNode
}

// Step is a change to one worker.
type Step int

// The steps.
const (
	Create Step = iota
	// Update changes the pod in place.
	Update
	// Replace deletes a pod, which a later Create makes again. It does nothing if the new pod would be invalid.
	Replace
	// Delete deletes a pod.
	Delete
	// ForceDelete removes a pod without waiting for its node.
	ForceDelete
)

// Action is a step for one worker.
type Action struct {
	Step     Step
	Ordinal  int
	Reason   string
	Affinity Affinity
	// DeletedNode is the deleted node that a new pod would have gone back to.
	DeletedNode string
}

// Pod returns the worker with that ordinal.
func (s Set) Pod(ordinal int) (Pod, bool) {
	i, found := slices.BinarySearchFunc(s.Pods, ordinal, func(p Pod, ordinal int) int { return p.Ordinal - ordinal })
	if !found {
		return Pod{}, false
	}
	return s.Pods[i], true
}

// Wanted returns the pods that are not scaled away.
func (s Set) Wanted() []Pod {
	return slices.DeleteFunc(slices.Clone(s.Pods), func(p Pod) bool { return p.Ordinal >= s.Replicas })
}

// Ready counts the wanted pods that are.
func (s Set) Ready() int {
	return len(slices.DeleteFunc(s.Wanted(), func(p Pod) bool { return !p.Ready() }))
}

// Outdated reports whether the pod lacks something of the wanted revision.
func (s Set) Outdated(p Pod) bool { return s.Want != nil && p.Has != *s.Want }

// Next returns the actions to take now, and how soon time alone changes them (zero for never). All that it needs is
// on the pods, so a restart loses nothing.
func (s Set) Next(now time.Time) (actions []Action, again time.Duration) {
	for _, p := range s.Pods {
		pin := s.Strategy.affinity(s.LastNodes[p.Ordinal])
		pause := p.Created.Add(podstate.RejectionPause(p.Rejections)).Sub(now)
		switch {
		case p.NodeGone:
			actions = append(actions, Action{Step: ForceDelete, Ordinal: p.Ordinal, Reason: "its node is gone"})
		case p.Evicted:
			actions = append(actions, Action{Step: ForceDelete, Ordinal: p.Ordinal, Reason: podstate.EvictionReason})
		case p.Terminating:
		case p.Rejected() && p.Ordinal < s.Replicas && !s.Outdated(p) && pause > 0:
			again = min(cmp.Or(again, pause), pause)
		case p.Ordinal >= s.Replicas:
			actions = append(actions, Action{Step: Delete, Ordinal: p.Ordinal, Reason: "it is no longer wanted"})
		case p.Finished && s.Want != nil:
			actions = append(actions, Action{Step: Delete, Ordinal: p.Ordinal, Reason: "it has ended"})
		case p.Node == "" && s.Want != nil && (p.Affinity.Required || pin.Required) && p.Affinity != pin:
			actions = append(actions, Action{
				Step: Replace, Ordinal: p.Ordinal, Reason: "it waits for a node that is no longer its own",
			})
		}
	}
	if s.Want == nil {
		return actions, again
	}
	for ordinal := range s.Replicas {
		if _, exists := s.Pod(ordinal); !exists {
			create := Action{
				Step: Create, Ordinal: ordinal, Reason: "it does not exist",
				Affinity: s.Strategy.affinity(s.LastNodes[ordinal]),
			}
			if last := s.LastNodes[ordinal]; last.Gone && s.Strategy != ReCreate {
				create.DeletedNode = last.Node
			}
			actions = append(actions, create)
		}
	}
	if slices.ContainsFunc(actions, func(a Action) bool { return a.Ordinal < s.Replicas }) {
		return actions, again
	}
	return append(actions, s.rollout()...), again
}

// rollout changes at most one worker, and none while another is away or has not settled on the wanted revision.
func (s Set) rollout() []Action {
	var next *Pod
	pods := s.Wanted()
	for i, p := range pods {
		switch {
		case p.Terminating:
			return nil
		case !s.Outdated(p) && p.Resize == Infeasible:
			return []Action{{Step: Replace, Ordinal: p.Ordinal, Reason: "its node cannot resize it"}}
		case !s.Outdated(p) && !p.RolledOut():
			return nil
		case s.Outdated(p) && (next == nil || next.RolledOut() || !p.RolledOut()):
			next = &pods[i] // one that is broken comes first, which is how a reverted edit recovers
		}
	}
	switch {
	case next == nil || s.Strategy == OnDelete:
		return nil
	case s.Strategy == ReCreate || next.Has.Fixed != s.Want.Fixed || next.Node == "":
		return []Action{{Step: Replace, Ordinal: next.Ordinal, Reason: "it is outdated, and is not to change in place"}}
	}
	return []Action{{Step: Update, Ordinal: next.Ordinal, Reason: "it is outdated"}}
}

// NodesToSave returns the node of each wanted worker: where it is ready, or else where it last was.
func (s Set) NodesToSave() map[int]LastNode {
	nodes := map[int]LastNode{}
	maps.Copy(nodes, s.LastNodes)
	maps.DeleteFunc(nodes, func(ordinal int, _ LastNode) bool { return ordinal >= s.Replicas })
	for _, p := range s.Wanted() {
		if p.Ready() {
			nodes[p.Ordinal] = LastNode{Node: p.Node}
		}
	}
	return nodes
}

// Nodes returns the nodes that have a worker.
func (s Set) Nodes() (nodes []string) {
	for _, p := range s.Pods {
		if p.Node != "" {
			nodes = append(nodes, p.Node)
		}
	}
	return nodes
}
