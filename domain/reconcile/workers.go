package reconcile

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/podstate/worker"
)

// Group is a dataset's workers or its masters.
type Group struct {
	Role dataset.Role
	Part Part
	// Asked is nil if the runtime has no such pods.
	Asked *worker.Spec
	engine.DesiredWorker
	worker.Set
}

// Groups returns the masters and the workers.
func (s State) Groups() (masters, workers Group) {
	return Group{dataset.Master, Masters, s.Masters, s.Master, s.MasterSet},
		Group{dataset.Worker, Workers, s.Workers, s.Worker, s.WorkerSet}
}

// planServers leaves pods alone while a deletion waits, unless readers depend on them. Those outlast the FUSE pods too.
func planServers(s State) Plan {
	hasFusePod := slices.ContainsFunc(s.Nodes, func(n podstate.NodeState) bool { return n.Pod != nil })
	if s.HasCluster() && s.RemovesOwnPods() && hasFusePod {
		return Plan{}
	} else if !s.HasCluster() && s.TearingDown() && s.InService() && !s.Spec.IsGuest() {
		return Plan{}
	}
	masters, workers := s.Groups()
	return join(s.planGroup(masters), s.planGroup(workers))
}

// planGroup saves the nodes first, so that no pod is deleted whose node is not saved. The steps form one sequence,
// since the others would meet the same refusal.
func (s State) planGroup(g Group) Plan {
	set := g.Set
	set.LastNodes = nil
	if g.Asked != nil && !s.TearingDown() {
		set.LastNodes = g.NodesToSave()
	}
	var actions []Action
	if saved := g.LastNodes; !maps.Equal(saved, set.LastNodes) || (saved != nil && set.LastNodes == nil) {
		about := Description{
			"persistentpodstate/" + s.Key.PodStateName(g.Role),
			"the " + g.Role.String() + "s or their nodes have changed",
		}
		actions = []Action{SaveWorkerNodes{about, g.Role, set.LastNodes}}
	}
	steps, again := set.Next(s.Now)
	for _, step := range steps {
		actions = append(actions, s.workerActions(g, step)...)
	}
	plans := []Plan{do(Subject{Part: g.Part}, actions...).again(again)}
	for _, w := range set.Pods {
		touched := slices.ContainsFunc(steps, func(step worker.Action) bool { return step.Ordinal == w.Ordinal })
		if w.Mounter.Reports() && !w.Terminating && !touched {
			plans = append(plans, s.planWorkerConfig(g, w))
		}
	}
	return join(plans...)
}

func (s State) workerActions(g Group, step worker.Action) []Action {
	name := s.Key.PodName(g.Role, step.Ordinal)
	remove := DeleteWorker{
		Description: pod(name, step.Reason), Role: g.Role, Ordinal: step.Ordinal,
		Force: step.Step == worker.ForceDelete,
	}
	if w, _ := g.Pod(step.Ordinal); w.Rejected() {
		remove.Rejected = name
	}
	switch {
	case step.Step == worker.Create:
		refresh := fuseconfig.Refresh{Revision: cmp.Or(g.Config, &fuseconfig.Config{}).Revision, At: s.Now}
		return append(s.writeWorkerConfig(g, step.Ordinal),
			CreateWorker{remove.Description, step, g.Container, refresh})
	case step.Step == worker.Update:
		remove.Reason = "it cannot be resized in place"
		update := UpdateWorker{pod(name, step.Reason), step.Ordinal, g.Container, remove}
		return append([]Action{update}, s.writeWorkerConfig(g, step.Ordinal)...)
	case step.Step == worker.Replace:
		return []Action{DryRunWorker{Container: g.Container}, remove}
	case step.Ordinal >= g.Replicas:
		return append(s.deleteSecret(s.Key.PodConfigName(g.Role, step.Ordinal)), remove)
	}
	return []Action{remove}
}

// planWorkerConfig brings a pod new keys at once, unless its options are still to be rolled out, and has kubelet
// deliver its config.
func (s State) planWorkerConfig(g Group, w worker.Pod) Plan {
	var actions []Action
	if c := g.Config; c != nil && (w.Config == "" || w.Has.Options == c.Options) {
		actions = s.writeWorkerConfig(g, w.Ordinal)
		if len(actions) > 0 {
			w.Config, w.Refresh = c.Revision, fuseconfig.Refresh{Restored: w.Config == c.Revision}
		}
	}
	refresh, wait := w.Refresh.Due(w.Config, w.Status.Applied, s.Now)
	if refresh != nil && w.Config != "" {
		actions = append(actions, RefreshWorker{refreshing(w.Name, *refresh), g.Role, w.Ordinal, *refresh})
	}
	return do(Subject{g.Part, w.Name}, actions...).again(wait)
}

func (s State) writeWorkerConfig(g Group, ordinal int) []Action {
	name := s.Key.PodConfigName(g.Role, ordinal)
	if g.Config == nil {
		return s.deleteSecret(name)
	}
	return s.writeSecret(name, g.Config.Revision, g.Config.Options, g.Config.Files, !s.HasCluster())
}
