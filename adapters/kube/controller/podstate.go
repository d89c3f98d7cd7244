package controller

import (
	"context"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/worker"
)

func (w *workers) homes(ctx context.Context) (homes map[int]worker.Home, err error) {
	if w.state, err = find[v1alpha1.PersistentPodState](ctx, w.cached, w.objectKey(w.key.PodStateName())); w.state == nil {
		return nil, err
	}
	homes = map[int]worker.Home{}
	for name, state := range w.state.Status.PodStates {
		node, err := find[corev1.Node](ctx, w.cached, client.ObjectKey{Name: state.NodeName})
		if err != nil {
			return nil, err
		}
		if ordinal, ours := w.key.WorkerOrdinal(name); ours {
			homes[ordinal] = worker.Home{Node: state.NodeName, Gone: node == nil}
		}
	}
	return homes, nil
}

func (w *workers) Remember(ctx context.Context, homes map[int]worker.Home) error {
	switch {
	case w.state != nil && homes == nil:
		return remove(ctx, w.cached, w.state)
	case w.state == nil && len(homes) == 0:
		return nil
	case w.state == nil:
		w.state = &v1alpha1.PersistentPodState{ObjectMeta: metav1.ObjectMeta{
			Namespace: w.key.Namespace, Name: w.key.PodStateName(), Labels: map[string]string{fusepod.DatasetLabel: w.key.Name},
			OwnerReferences: []metav1.OwnerReference{w.runtime.AsOwner()},
		}}
		if err := w.cached.Create(ctx, w.state); err != nil {
			return admitted(ReasonWorkerRefused, "create PersistentPodState "+w.state.Name, err)
		}
	}
	states := map[string]v1alpha1.PodState{}
	for ordinal, home := range homes {
		states[w.key.WorkerName(ordinal)] = v1alpha1.PodState{NodeName: home.Node}
	}
	if maps.Equal(states, w.state.Status.PodStates) {
		return nil
	}
	w.state.Status = v1alpha1.PersistentPodStateStatus{PodStates: states, LastUpdateTime: new(metav1.Now())}
	return written("record the workers' nodes", w.cached.Status().Update(ctx, w.state))
}
