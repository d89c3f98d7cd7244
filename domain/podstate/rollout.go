package podstate

import (
	"fmt"
	"time"

	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/nodemount"
)

// Canary is a pod of the new spec that runs beside an outdated FUSE pod, mounts where no reader sees it, and ends.
type Canary struct {
	Pod
	Succeeded bool
}

// Ignored reports whether kubelet has said nothing of the canary for long, as on a node that is down.
func (c *Canary) Ignored(now time.Time) bool {
	return !c.Finished && c.Container.NeverRan && c.Container.Reason == "" && now.Sub(c.Created) >= CanaryRetry
}

// RolloutStep is the next change on a node whose readers can carry on in a new FUSE pod.
type RolloutStep int

// The steps.
const (
	// NoRollout is for a node that is up to date, or that must wait until its readers have gone.
	NoRollout RolloutStep = iota
	// AwaitTurn lets other nodes, or a load on this one, go first.
	AwaitTurn
	CreateCanary
	AwaitCanary
	DeleteCanary
	// AwaitWriters waits for files that are open for writing, and for data that is not stored.
	AwaitWriters
	// HandOver deletes the pod, whose agent leaves its mounts to the next.
	HandOver
	AwaitNewPod
)

// nodesAtOnce is how many of so many nodes may be at work.
func nodesAtOnce(nodes int) int { return max(3, nodes/10) }

// Rollout returns each node's step. A node keeps its canary until its new pod serves, and holds a turn by it. So a
// spec that fails anywhere reaches only a few nodes, and the rollout goes on from any state.
func Rollout(g Goal, nodes []NodeState, now time.Time) []RolloutStep {
	steps, free := make([]RolloutStep, len(nodes)), nodesAtOnce(len(nodes))
	for i, s := range nodes {
		steps[i] = g.rolloutStep(s, now)
		if step := steps[i]; (step == AwaitCanary || step == DeleteCanary || step == AwaitNewPod) &&
			!s.Canary.Ignored(now) {
			free--
		}
	}
	for _, asking := range []RolloutStep{HandOver, CreateCanary} {
		for i, step := range steps {
			if step == asking && free <= 0 {
				steps[i] = AwaitTurn
			} else if step == asking {
				free--
			}
		}
	}
	return steps
}

func (g Goal) rolloutStep(s NodeState, now time.Time) RolloutStep {
	status, _ := s.Status()
	step, _ := Next(g, s, now)
	due := step == AwaitReaders && g.Rolls && status.Resumable
	switch c := s.Canary; {
	case c == nil && due:
		return CreateCanary
	case c == nil:
		return NoRollout
	case c.Terminating():
		return AwaitCanary
	case c.Revision != g.Revision || !g.Wants(s) || !g.Rolls:
		return DeleteCanary
	case c.Succeeded && (s.Pod == nil || s.Pod.Terminating() || (!g.Outdated(s.Pod.FusePod) && !s.Serving())):
		return AwaitNewPod
	case !due, c.Finished && !c.Succeeded && now.Sub(c.Created) >= CanaryRetry:
		return DeleteCanary
	case !c.Succeeded:
		return AwaitCanary
	case !s.NodeMount.Spec.Replacing || !s.NodeMount.UpToDate: // the node has yet to say whether files are open
		return AwaitCanary
	case status.Writing || s.Uploading():
		return AwaitWriters
	case len(s.Orders) > 0:
		return AwaitTurn
	}
	return HandOver
}

// CanaryRetry is the pause before a canary that kubelet has refused or evicted is made again. One that kubelet
// ignores gives up its turn then.
const CanaryRetry = time.Minute

// Replacing reports whether the node is to say if files are open for writing, which otherwise is not worth its updates.
func (s NodeState) Replacing(g Goal) bool {
	return s.Canary != nil && s.Pod != nil && g.Outdated(s.Pod.FusePod)
}

// RolloutProblem says what keeps the node from ending its turn.
func (s NodeState) RolloutProblem(g Goal, namespace string) *fault.Fault {
	c := s.Canary
	switch status, _ := s.Status(); {
	case c == nil || c.Terminating() || c.Revision != g.Revision:
		return nil
	case !c.Finished && c.Container.LastExit != nil && c.Container.LastExit.Code == 0:
		return nil // kubelet reports the pod's phase later
	case !c.Succeeded:
		return c.Container.Problem(fmt.Sprintf("canary pod %s/%s on node %s", namespace, c.Name, s.Node.Name),
			namespace, c.Name).At(s.Node.Name, c.Name)
	case status.State != nodemount.Serving:
		return s.Problem(g, namespace)
	}
	return nil
}
