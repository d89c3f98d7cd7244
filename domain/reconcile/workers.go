package reconcile

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate/worker"
)

// planWorkers saves the nodes first, so that no pod is deleted whose node is not saved. The steps form one sequence,
// since the others would meet the same refusal.
func planWorkers(s State) Plan {
	if s.TearingDown() && s.InService() && !s.Spec.IsGuest() {
		return Plan{}
	}
	set := s.WorkerSet
	set.LastNodes = nil
	if s.Workers != nil && !s.TearingDown() {
		set.LastNodes = s.WorkerSet.NodesToSave()
	}
	var actions []Action
	if saved := s.WorkerSet.LastNodes; !maps.Equal(saved, set.LastNodes) || (saved != nil && set.LastNodes == nil) {
		about := Description{"persistentpodstate/" + s.Key.PodStateName(), "the workers or their nodes have changed"}
		actions = []Action{SaveWorkerNodes{about, set.LastNodes}}
	}
	steps, again := set.Next(s.Now)
	for _, step := range steps {
		actions = append(actions, s.workerActions(step)...)
	}
	plans := []Plan{do(Subject{Part: Workers}, actions...).again(again)}
	for _, w := range set.Pods {
		touched := slices.ContainsFunc(steps, func(step worker.Action) bool { return step.Ordinal == w.Ordinal })
		if w.Mounter.Reports() && !w.Terminating && !touched {
			plans = append(plans, s.planWorkerConfig(w))
		}
	}
	return join(plans...)
}

func (s State) workerActions(step worker.Action) []Action {
	name, container := s.Key.WorkerName(step.Ordinal), s.Worker.Container
	remove := DeleteWorker{
		Description: pod(name, step.Reason), Ordinal: step.Ordinal, Force: step.Step == worker.ForceDelete,
	}
	if w, _ := s.WorkerSet.Pod(step.Ordinal); w.Rejected() {
		remove.Rejected = name
	}
	switch {
	case step.Step == worker.Create:
		refresh := fuseconfig.Refresh{Revision: cmp.Or(s.Worker.Config, &fuseconfig.Config{}).Revision, At: s.Now}
		return append(s.writeWorkerConfig(step.Ordinal), CreateWorker{remove.Description, step, container, refresh})
	case step.Step == worker.Update:
		remove.Reason = "it cannot be resized in place"
		update := UpdateWorker{pod(name, step.Reason), step.Ordinal, container, remove}
		return append([]Action{update}, s.writeWorkerConfig(step.Ordinal)...)
	case step.Step == worker.Replace:
		return []Action{DryRunWorker{Container: container}, remove}
	case step.Ordinal >= s.WorkerSet.Replicas:
		return append(s.deleteSecret(s.Key.WorkerConfigName(step.Ordinal)), remove)
	}
	return []Action{remove}
}

// planWorkerConfig brings a worker new keys at once, unless its options are still to be rolled out, and has kubelet
// deliver its config.
func (s State) planWorkerConfig(w worker.Pod) Plan {
	var actions []Action
	if c := s.Worker.Config; c != nil && (w.Config == "" || w.Has.Options == c.Options) {
		actions = s.writeWorkerConfig(w.Ordinal)
		if len(actions) > 0 {
			w.Config, w.Refresh = c.Revision, fuseconfig.Refresh{Restored: w.Config == c.Revision}
		}
	}
	refresh, wait := w.Refresh.Due(w.Config, w.Status.Applied, s.Now)
	if refresh != nil && w.Config != "" {
		actions = append(actions, RefreshWorker{refreshing(w.Name, *refresh), w.Ordinal, *refresh})
	}
	return do(Subject{Workers, w.Name}, actions...).again(wait)
}

func (s State) writeWorkerConfig(ordinal int) []Action {
	name, c := s.Key.WorkerConfigName(ordinal), s.Worker.Config
	if c == nil {
		return s.deleteSecret(name)
	}
	return s.writeSecret(name, c.Revision, c.Options, c.Files, true)
}
