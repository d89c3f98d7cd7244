package controller

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube"
	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate/worker"
	"github.com/sluice/sluice/domain/reconcile"
	"github.com/sluice/sluice/ports"
)

// ReasonWorkerMoved is that of the event for a worker whose node was deleted.
const ReasonWorkerMoved fault.Reason = "WorkerMoved"

type workers struct {
	*scope
	role  dataset.Role
	pods  map[int]*corev1.Pod
	state *v1alpha1.PersistentPodState
}

func (w *workers) Observe(ctx context.Context) ([]worker.Pod, map[int]worker.LastNode, error) {
	var pods corev1.PodList
	if err := w.cached.List(ctx, &pods, client.MatchingFields{byDataset: w.Key.String()}); err != nil {
		return nil, nil, err
	}
	w.pods = map[int]*corev1.Pod{}
	var seen []worker.Pod
	for i := range pods.Items {
		pod, isWorker := fusepod.ObserveWorker(w.Key, &pods.Items[i])
		if !isWorker || pod.Role != w.role {
			continue
		}
		w.pods[pod.Ordinal], seen = &pods.Items[i], append(seen, pod)
	}
	slices.SortFunc(seen, func(a, b worker.Pod) int { return a.Ordinal - b.Ordinal })
	nodes, err := w.savedNodes(ctx)
	return seen, nodes, err
}

func (w *workers) DryRun(ctx context.Context, c engine.Container) error {
	_, _, err := w.dryRun(ctx, c)
	return err
}

// dryRun also returns the pod as it is after the cluster's defaults.
func (w *workers) dryRun(ctx context.Context, c engine.Container) (fusepod.Worker, *corev1.Pod, error) {
	rendered, err := w.Template.RenderWorker(c)
	if err != nil {
		return rendered, nil, err
	}
	pod := rendered.Pod(0, worker.Affinity{}, fuseconfig.Refresh{})
	pod.Name += "-trial"
	return rendered, pod, w.admitted(dataset.ReasonWorkerRefused, "make a "+w.role.String()+" with these settings",
		w.tryCreate(ctx, pod))
}

func (w *workers) Create(ctx context.Context, action reconcile.CreateWorker) error {
	rendered, err := w.Template.RenderWorker(action.Container)
	if err != nil {
		return err
	}
	owner := w.Runtime.AsOwner()
	for _, claim := range rendered.Claims(action.Ordinal, owner) {
		if err := w.provide(ctx, claim); err != nil {
			return err
		}
	}
	pod := rendered.Pod(action.Ordinal, action.Affinity, action.Refresh)
	if w.Declared.Runtime == dataset.Present { // a foreground deletion would take it from its readers again
		pod.OwnerReferences = []metav1.OwnerReference{owner}
	}
	err = w.create(ctx, w.cached, pod, dataset.ReasonWorkerRefused, "the "+described(pod, w.role.String()+" "+pod.Name))
	if err == nil && action.DeletedNode != "" {
		message := fmt.Sprintf("node %s was deleted, so %s %s is placed afresh, with an empty cache",
			action.DeletedNode, w.role, pod.Name)
		w.event(w.Runtime.Object, pod, corev1.EventTypeWarning, string(ReasonWorkerMoved), message)
		w.event(w.Dataset, pod, corev1.EventTypeWarning, string(ReasonWorkerMoved), message)
	}
	return w.count(worker.Create, err)
}

// provide waits for a claim that is being deleted: a new pod would not hold it, and would then wait for it for ever.
func (w *workers) provide(ctx context.Context, claim *corev1.PersistentVolumeClaim) error {
	seen, err := kube.Find[corev1.PersistentVolumeClaim](ctx, w.live, client.ObjectKeyFromObject(claim))
	switch {
	case err != nil:
		return err
	case seen == nil:
		return w.admitted(dataset.ReasonWorkerRefused, "create claim "+claim.Name, w.live.Create(ctx, claim))
	case seen.DeletionTimestamp != nil:
		return fault.Waiting(dataset.ReasonTerminating,
			"PersistentVolumeClaim %s/%s is being deleted; its worker is made once it has gone",
			claim.Namespace, claim.Name)
	}
	return nil
}

func (w *workers) count(step worker.Step, err error) error {
	if err == nil {
		w.metrics.Stepped(step)
	}
	return err
}

func (w *workers) Update(ctx context.Context, ordinal int, c engine.Container) error {
	rendered, admitted, err := w.dryRun(ctx, c)
	if err != nil {
		return err
	}
	pod := w.pods[ordinal]
	patches := rendered.Patches(pod, admitted)
	strategic := func(patch []byte) client.Patch { return client.RawPatch(types.StrategicMergePatchType, patch) }
	if patches.Resize != nil {
		if err := w.cached.Patch(ctx, pod, strategic(patches.Mark)); err != nil {
			return written("mark worker "+pod.Name, err)
		}
		switch err := w.live.SubResource("resize").Patch(ctx, pod, strategic(patches.Resize)); {
		case overQuota(err):
			return w.admitted(dataset.ReasonWorkerRefused, "resize worker "+pod.Name, err)
		case apierrors.IsNotFound(err) || apierrors.IsInvalid(err) || apierrors.IsForbidden(err) ||
			apierrors.IsMethodNotSupported(err):
			return ports.ErrCannotResize
		case err != nil:
			return written("resize worker "+pod.Name, err)
		}
	}
	return w.count(worker.Update,
		w.admitted(dataset.ReasonWorkerRefused, "update worker "+pod.Name,
			w.cached.Patch(ctx, pod, strategic(patches.Finish))))
}

func (w *workers) Delete(ctx context.Context, ordinal int, force bool) error {
	var options []client.DeleteOption
	if force {
		options = append(options, client.GracePeriodSeconds(0))
	}
	return w.count(worker.Delete, remove(ctx, w.cached, w.pods[ordinal], options...))
}

func (w *workers) Refresh(ctx context.Context, ordinal int, refresh fuseconfig.Refresh) error {
	return w.annotate(ctx, w.pods[ordinal], fusepod.RefreshAnnotation, refresh.String())
}
