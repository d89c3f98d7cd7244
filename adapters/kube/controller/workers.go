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

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
	"github.com/sluice/sluice/domain/worker"
	"github.com/sluice/sluice/ports"
)

// Reasons about workers.
const (
	ReasonWorkerRefused fault.Reason = "WorkerRefused"
	ReasonWorkerMoved   fault.Reason = "WorkerMoved"
)

// optionsLabel tells from a worker's Secret which options its plan has.
const optionsLabel = fusepod.Prefix + "options"

type workers struct {
	*scope
	pods   map[int]*corev1.Pod
	state  *v1alpha1.PersistentPodState
	design fusepod.Worker
	// admitted is the design after the cluster's defaults.
	admitted *corev1.Pod
}

func (w *workers) Observe(ctx context.Context) ([]worker.Pod, map[int]worker.Home, error) {
	var pods corev1.PodList
	if err := w.cached.List(ctx, &pods, client.MatchingFields{byDataset: w.key.String()}); err != nil {
		return nil, nil, err
	}
	w.pods = map[int]*corev1.Pod{}
	var seen []worker.Pod
	for i := range pods.Items {
		pod, isWorker := fusepod.ObserveWorker(w.key, &pods.Items[i])
		if !isWorker {
			continue
		}
		if plan, err := (configs{w.scope}).metadata(ctx, w.key.WorkerConfigName(pod.Ordinal)); err != nil {
			return nil, nil, err
		} else if plan != nil && pod.Agent {
			pod.Config, pod.Has.Options = plan.Labels[revisionLabel], plan.Labels[optionsLabel]
		}
		w.pods[pod.Ordinal], seen = &pods.Items[i], append(seen, pod)
	}
	slices.SortFunc(seen, func(a, b worker.Pod) int { return a.Ordinal - b.Ordinal })
	homes, err := w.homes(ctx)
	return seen, homes, err
}

func (w *workers) Design(container fuse.Container) (_ worker.Revision, err error) {
	w.design, err = w.podTemplate().RenderWorker(container)
	return w.design.Revision, err
}

func (w *workers) Vet(ctx context.Context) error {
	w.admitted = w.design.Pod(0, worker.Pin{}, fuse.Nudge{})
	w.admitted.Name += "-trial"
	return admitted(ReasonWorkerRefused, "make a worker with these settings", w.tryCreate(ctx, w.admitted))
}

func (w *workers) Create(ctx context.Context, action worker.Action, nudge fuse.Nudge) error {
	owner := w.runtime.AsOwner()
	for _, claim := range w.design.Claims(action.Ordinal, owner) {
		if err := w.provide(ctx, claim); err != nil {
			return err
		}
	}
	pod := w.design.Pod(action.Ordinal, action.Pin, nudge)
	pod.OwnerReferences = []metav1.OwnerReference{owner}
	err := w.cached.Create(ctx, pod)
	if apierrors.IsAlreadyExists(err) {
		return fault.Waiting(dataset.ReasonNameTaken, "pod %s/%s exists and is not this dataset's worker: delete it", pod.Namespace, pod.Name)
	}
	if err == nil && action.Left != "" {
		message := fmt.Sprintf("node %s was deleted, so worker %s is placed afresh, with an empty cache", action.Left, pod.Name)
		w.event(w.runtime.Object, pod, corev1.EventTypeWarning, string(ReasonWorkerMoved), message)
		w.event(w.dataset, pod, corev1.EventTypeWarning, string(ReasonWorkerMoved), message)
	}
	return w.count(worker.Create, admitted(ReasonWorkerRefused, "create the privileged worker "+pod.Name, err))
}

// provide waits for a claim that is being deleted: a new pod would not hold it, and would then wait for it for ever.
func (w *workers) provide(ctx context.Context, claim *corev1.PersistentVolumeClaim) error {
	seen, err := find[corev1.PersistentVolumeClaim](ctx, w.live, client.ObjectKeyFromObject(claim))
	switch {
	case err != nil:
		return err
	case seen == nil:
		return admitted(ReasonWorkerRefused, "create claim "+claim.Name, w.live.Create(ctx, claim))
	case seen.DeletionTimestamp != nil:
		return fault.Waiting(dataset.ReasonTerminating, "PersistentVolumeClaim %s/%s is being deleted; its worker is made once it has gone", claim.Namespace, claim.Name)
	}
	return nil
}

func (w *workers) count(step worker.Step, err error) error {
	if err == nil {
		w.metrics.Stepped(step)
	}
	return err
}

func (w *workers) Update(ctx context.Context, ordinal int) error {
	pod := w.pods[ordinal]
	patches := w.design.Patches(pod, w.admitted)
	strategic := func(patch []byte) client.Patch { return client.RawPatch(types.StrategicMergePatchType, patch) }
	if patches.Resize != nil {
		if err := w.cached.Patch(ctx, pod, strategic(patches.Mark)); err != nil {
			return written("mark worker "+pod.Name, err)
		}
		switch err := w.live.SubResource("resize").Patch(ctx, pod, strategic(patches.Resize)); {
		case overQuota(err):
			return admitted(ReasonWorkerRefused, "resize worker "+pod.Name, err)
		case apierrors.IsNotFound(err) || apierrors.IsInvalid(err) || apierrors.IsForbidden(err) || apierrors.IsMethodNotSupported(err):
			return ports.ErrCannotResize
		case err != nil:
			return written("resize worker "+pod.Name, err)
		}
	}
	return w.count(worker.Update, admitted(ReasonWorkerRefused, "update worker "+pod.Name, w.cached.Patch(ctx, pod, strategic(patches.Finish))))
}

func (w *workers) Stop(ctx context.Context, ordinal int, force bool) error {
	var options []client.DeleteOption
	if force {
		options = append(options, client.GracePeriodSeconds(0))
	}
	return w.count(worker.Remove, remove(ctx, w.cached, w.pods[ordinal], options...))
}

func (w *workers) Configure(ctx context.Context, ordinal int, config *fuse.Config) error {
	name := w.key.WorkerConfigName(ordinal)
	if config == nil {
		return configs{w.scope}.remove(ctx, name)
	}
	return configs{w.scope}.store(ctx, name, map[string]string{revisionLabel: config.Revision, optionsLabel: config.Options}, config.Files, w.runtime.AsOwner())
}

func (w *workers) Nudge(ctx context.Context, ordinal int, nudge fuse.Nudge) error {
	return w.annotate(ctx, w.pods[ordinal], fusepod.NudgeAnnotation, nudge.String())
}
