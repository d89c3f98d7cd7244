package reconcile

import "github.com/sluice/sluice/domain/podstate"

// planRollout replaces outdated FUSE pods under their readers.
func planRollout(s State) Plan {
	var plans []Plan
	for i, step := range podstate.Rollout(s.Goal(), s.Nodes, s.Now) {
		n := s.Nodes[i]
		node, subject, canary := n.Node.Name, Subject{Rollout, n.Node.Name}, s.Key.CanaryPodName(n.Node.Name)
		switch refused := s.History.Failures[subject]; {
		case step == podstate.CreateCanary && refused.Version == s.admissionVersion() && refused.RetryAt.After(s.Now):
			plans = append(plans, Plan{}.waiting(subject, refused.Problem.Fault).again(refused.RetryAt.Sub(s.Now)))
		case step == podstate.CreateCanary:
			about := pod(canary, "the new spec must serve on node "+node+" before its FUSE pod is replaced")
			plans = append(plans, do(subject, CreateCanary{about, node, *s.Container}))
		case step == podstate.DeleteCanary:
			plans = append(plans, do(subject, DeleteCanary{pod(canary, "its trial is over"), node}))
		case step == podstate.HandOver:
			about := pod(n.Pod.Name, "it is outdated, its canary has served, and no file is open for writing")
			plans = append(plans, do(subject, DeleteFusePod{Description: about, Node: node, Grace: n.DeletionGrace()}))
		case step == podstate.AwaitCanary && !n.Canary.Succeeded:
			plans = append(plans, Plan{}.again(max(n.Canary.Created.Add(podstate.CanaryRetry).Sub(s.Now), 0)))
		}
	}
	return join(plans...)
}
