package reconcile

import (
	"maps"
	"slices"

	"github.com/sluice/sluice/domain/podstate"
)

// planCleanUp removes the Secrets and other objects once no pod is left, and the finalizers once nothing is.
func planCleanUp(s State) Plan {
	subject := Subject{Part: CleanUp}
	remains := func(n podstate.NodeState) bool { return n.Pod != nil || n.Canary != nil || n.NodeMount != nil }
	actions := s.deleteSetup()
	if len(s.WorkerSet.Pods)+len(s.MasterSet.Pods)+len(s.LoadPods)+len(s.Sidecars) > 0 ||
		slices.ContainsFunc(s.Nodes, remains) {
		return do(subject, actions...)
	}
	actions = append(actions, s.objectActions()...)
	for _, name := range slices.Sorted(maps.Keys(s.OwnSecrets)) {
		if name != s.Key.SetupName() {
			actions = append(actions, s.deleteSecret(name)...)
		}
	}
	unbound := !s.Binding.Claim.Ours() && !s.Binding.Volume.Ours()
	if !s.InService() && unbound && s.Deleting() && !s.FinalizersRemoved {
		actions = append(actions, RemoveFinalizers{
			Description{
				"dataset/" + s.Key.Name,
				"nothing is left, so what is being deleted may go; a Dataset takes its runtime with it",
			},
		})
	}
	return do(subject, actions...)
}
