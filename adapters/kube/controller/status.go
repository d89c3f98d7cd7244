package controller

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/adapters/kube/runtimes"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/explain/status"
)

func (d declarations) Report(ctx context.Context, s status.Status) error {
	var errs []error
	if d.Dataset != nil {
		before := d.Dataset.Status
		d.Dataset.Status = d.datasetStatus(s)
		if !equality.Semantic.DeepEqual(before, d.Dataset.Status) {
			errs = append(errs, d.writeStatus(ctx, d.Dataset, before.Conditions, s.Conditions, false))
		}
	}
	if d.Runtime != nil {
		events := s.Conditions
		if d.Dataset != nil {
			events = nil // the Dataset has had the events
		}
		errs = append(errs, d.writeRuntimeStatus(ctx, d.Runtime, d.runtimeStatus(s), events))
	}
	for _, r := range d.Conflicting {
		refused := status.Conflicting(d.Key, d.Runtime.Kind.Name)
		next := v1alpha1.RuntimeStatus{
			ObservedGeneration: r.GetGeneration(),
			Conditions:         conditions(r.Status.Conditions, refused, r.GetGeneration()),
		}
		errs = append(errs, d.writeRuntimeStatus(ctx, r, next, refused))
	}
	return errors.Join(errs...)
}

func (d declarations) writeRuntimeStatus(
	ctx context.Context, r *runtimes.Runtime, next v1alpha1.RuntimeStatus, events []dataset.Condition,
) error {
	before := *r.Status
	*r.Status = next
	if equality.Semantic.DeepEqual(before, next) {
		return nil
	}
	// A set-up pod is removed only by a pass that has read of its success.
	return d.writeStatus(ctx, r.Object, before.Conditions, events, before.SetupRevision != next.SetupRevision)
}

// writeStatus also gives each new problem an event, once the status shows it.
func (d declarations) writeStatus(
	ctx context.Context, object client.Object, before []v1alpha1.Condition, now []dataset.Condition, passAgain bool,
) error {
	failed := func() {}
	if !passAgain {
		failed = d.ownWrites.expect(object)
	}
	if err := d.cached.Status().Update(ctx, object); err != nil {
		failed()
		return written("update the status of "+object.GetName(), err)
	}
	d.announce(object, before, now)
	return nil
}

func (d declarations) datasetStatus(s status.Status) v1alpha1.DatasetStatus {
	next := v1alpha1.DatasetStatus{
		ObservedGeneration: d.Dataset.Generation, Phase: s.Phase, SecretVersions: s.SecretVersions,
		Sidecars:   int32(s.Sidecars),
		Conditions: conditions(d.Dataset.Status.Conditions, s.Conditions, d.Dataset.Generation),
	}
	if s.Phase != status.NotBound && d.Runtime != nil {
		next.Runtimes = []v1alpha1.RuntimeRef{
			{Name: d.Key.Name, Namespace: d.Key.Namespace, Category: "Accelerate", Type: d.Runtime.Kind.Engine},
		}
		next.Mounts = d.mountStatuses()
	}
	if s.Cache != nil {
		next.CacheStates = s.Cache.States()
		next.UfsTotal, next.FileNum = s.Cache.Source()
	}
	if s.OwnersStats != nil {
		next.CacheStates, next.UfsTotal, next.FileNum = s.OwnersStats.States, s.OwnersStats.Total, s.OwnersStats.Files
	}
	for _, p := range s.Problems {
		next.Problems = append(next.Problems, v1alpha1.Problem{
			Reason: string(p.Reason), Message: p.Message, Remedy: p.Remedy, Condition: p.Condition,
			Mount: p.Mount, Node: p.Node, Pod: p.Pod,
		})
	}
	if len(s.Loading) > 0 {
		next.OperationRef = map[string]string{"DataLoad": strings.Join(s.Loading, ",")}
	}
	for _, guest := range s.Guests {
		next.DatasetRef = append(next.DatasetRef, guest.String())
	}
	return next
}

func (d declarations) runtimeStatus(s status.Status) v1alpha1.RuntimeStatus {
	previous := d.Runtime.Status
	generation := d.Runtime.GetGeneration()
	engine := d.Runtime.Kind.Engine
	fuses := s.Fuses
	workers := s.Workers
	next := v1alpha1.RuntimeStatus{
		ObservedGeneration: generation, ValueFile: "N/A", SetupDuration: previous.SetupDuration,
		SetupRevision: s.SetupRevision, Conditions: conditions(previous.Conditions, s.RuntimeConditions(), generation),
		DesiredFuseNumberScheduled: int32(fuses.Desired), CurrentFuseNumberScheduled: int32(fuses.Current),
		FuseNumberReady: int32(fuses.Ready), FuseNumberAvailable: int32(fuses.Ready),
		FuseNumberUnavailable:        int32(fuses.Desired - fuses.Ready),
		DesiredWorkerNumberScheduled: int32(workers.Desired), CurrentWorkerNumberScheduled: int32(workers.Current),
		WorkerNumberUpdated: int32(workers.Updated),
		WorkerNumberReady:   int32(workers.Ready), WorkerNumberAvailable: int32(workers.Ready),
		WorkerNumberUnavailable: int32(workers.Desired - workers.Ready),
		Selector:                fmt.Sprintf("app=%s,release=%s,role=%[1]s-worker", engine, d.Key.Name),
		WorkerReason:            s.WorkerReason(),
	}
	if s.Phase != status.NotBound && d.Dataset != nil {
		next.FusePhase, next.WorkerPhase, next.Mounts = fuses.Phase(), workers.Phase(), d.mountStatuses()
		if next.SetupDuration == "" {
			next.SetupDuration = time.Since(d.Runtime.GetCreationTimestamp().Time).Truncate(time.Second).String()
		}
		if d.Declared.Workers != nil {
			next.CacheAffinity = cacheAffinity(d.Dataset.Spec.NodeAffinity, d.Declared.Workers.NodeSelector)
		}
	}
	if s.Cache != nil {
		next.CacheStates = s.Cache.States()
	}
	return next
}

// cacheAffinity describes the nodes on which workers may run, or is nil if that is all.
func cacheAffinity(asked *v1alpha1.NodeAffinity, selector map[string]string) *corev1.NodeAffinity {
	var nodes *corev1.NodeSelector
	if asked != nil {
		nodes = asked.Required
	}
	if labelled := nodeAffinity(selector); labelled != nil {
		nodes = fusepod.Narrow(nodes, labelled.Required.NodeSelectorTerms)
	}
	if nodes == nil {
		return nil
	}
	return &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: nodes}
}

func (d declarations) mountStatuses() []v1alpha1.MountStatus {
	var mounts []v1alpha1.MountStatus
	for _, m := range d.Dataset.Spec.Mounts {
		mounts = append(mounts, v1alpha1.MountStatus{
			Name: m.Name, Path: m.Path, ReadOnly: m.ReadOnly, Shared: m.Shared,
		})
	}
	return mounts
}

// conditions keeps each timestamp unless what it dates has changed.
func conditions(previous []v1alpha1.Condition, now []dataset.Condition, generation int64) []v1alpha1.Condition {
	stamp := metav1.Now()
	var list []v1alpha1.Condition
	for _, c := range now {
		next := v1alpha1.Condition{
			Type: c.Type, Status: metav1.ConditionFalse, ObservedGeneration: generation, Reason: string(c.Reason),
			Message: c.Message, LastTransitionTime: &stamp, LastUpdateTime: &stamp,
		}
		if c.True {
			next.Status = metav1.ConditionTrue
		}
		i := slices.IndexFunc(previous, func(old v1alpha1.Condition) bool {
			return old.Type == c.Type && old.Status == next.Status
		})
		if i >= 0 {
			old := previous[i]
			next.LastTransitionTime = old.LastTransitionTime
			if old.Reason == next.Reason && old.Message == next.Message && old.ObservedGeneration == generation {
				next.LastUpdateTime = old.LastUpdateTime
			}
		}
		list = append(list, next)
	}
	return list
}
