package controller

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/sluice/sluice/adapters/kube"
	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/operation/load"
)

// fluidLoadFinalizer is on DataLoads that were exported from Fluid. Sluice needs none: a load stops when its orders go.
const fluidLoadFinalizer = "fluid-dataload-controller-finalizer"

type loads struct {
	*scope
	objects map[string]*v1alpha1.DataLoad
}

func loadTarget(l *v1alpha1.DataLoad) dataset.Key {
	return dataset.Key{Namespace: l.Namespace, Name: strings.TrimSpace(l.Spec.Dataset.Name)}
}

// predecessor returns the operation that the load still waits for.
func predecessor(l *v1alpha1.DataLoad) (dataset.Key, bool) {
	after, waits := l.Spec.RunAfter, l.Status.WaitingFor.OperationComplete
	if after == nil {
		return dataset.Key{}, false
	}
	return dataset.Key{
		Namespace: cmp.Or(strings.TrimSpace(after.Namespace), l.Namespace), Name: strings.TrimSpace(after.Name),
	}, waits == nil || *waits
}

func (s *loads) Observe(ctx context.Context) ([]load.Load, error) {
	var list v1alpha1.DataLoadList
	if err := s.cached.List(ctx, &list, client.MatchingFields{byDataset: s.Key.String()}); err != nil {
		return nil, err
	}
	slices.SortFunc(list.Items, func(a, b v1alpha1.DataLoad) int { return cmp.Compare(a.Name, b.Name) })
	s.objects = map[string]*v1alpha1.DataLoad{}
	var seen []load.Load
	for i := range list.Items {
		object := &list.Items[i]
		if object.DeletionTimestamp != nil && !controllerutil.ContainsFinalizer(object, fluidLoadFinalizer) {
			continue
		}
		l, err := s.load(ctx, object)
		if err != nil {
			return nil, err
		}
		s.objects[object.Name], seen = object, append(seen, l)
	}
	return seen, nil
}

func (s *loads) load(ctx context.Context, object *v1alpha1.DataLoad) (load.Load, error) {
	spec := object.Spec
	l := load.Load{
		Key: dataset.Key(client.ObjectKeyFromObject(object)), Version: loadVersion(object, object.Generation),
		Created: object.CreationTimestamp.Time,
		Dataset: dataset.Key{Namespace: strings.TrimSpace(spec.Dataset.Namespace), Name: s.Key.Name},
		Options: spec.Options, Policy: spec.Policy, State: loadState(object),
	}
	l.Terminating, l.Relist = object.DeletionTimestamp != nil, spec.LoadMetadata
	l.Schedule, l.BadSchedule = parseSchedule(spec.Schedule)
	for _, target := range spec.Target {
		l.Paths, l.Replicas = append(l.Paths, target.Path), append(l.Replicas, int(target.Replicas))
	}
	if spec.RunAfter != nil {
		key, _ := predecessor(object)
		first, err := kube.Find[v1alpha1.DataLoad](ctx, s.cached, client.ObjectKey(key))
		if err != nil {
			return l, err
		}
		l.After = (&load.Predecessor{Kind: spec.RunAfter.Kind, Key: key})
		if first != nil {
			l.After.Phase = cmp.Or(load.Phase(first.Status.Phase), load.Pending)
		}
		if l.After.Behind, err = s.behind(ctx, first); err != nil {
			return l, err
		}
	}
	if spec.TTLSecondsAfterFinished == nil {
		return l, nil
	}
	var successors v1alpha1.DataLoadList
	err := s.cached.List(ctx, &successors, client.MatchingFields{byPredecessor: l.Key.String()})
	waits := func(successor v1alpha1.DataLoad) bool { return successor.Status.Phase != string(load.Failed) }
	l.TTL = new(time.Duration(*spec.TTLSecondsAfterFinished) * time.Second)
	l.Awaited = slices.ContainsFunc(successors.Items, waits)
	return l, err
}

// behind follows runAfter from the load, which may be nil, until it ends or repeats.
func (s *loads) behind(ctx context.Context, l *v1alpha1.DataLoad) (chain []dataset.Key, err error) {
	for l != nil {
		key, waits := predecessor(l)
		if !waits || slices.Contains(chain, key) {
			break
		}
		chain = append(chain, key)
		l, err = kube.Find[v1alpha1.DataLoad](ctx, s.cached, client.ObjectKey(key))
	}
	return chain, err
}

func parseSchedule(text string) (next func(time.Time) time.Time, problem string) {
	text = strings.TrimSpace(text)
	switch {
	case text == "":
		return nil, ""
	case strings.Contains(text, "TZ="): // the parser panics on some of these
		return nil, "it is in UTC, and takes no time zone"
	}
	schedule, err := cron.ParseStandard(text)
	if err != nil {
		return nil, err.Error()
	}
	return func(last time.Time) time.Time { return schedule.Next(last.UTC()) }, ""
}

func loadVersion(l *v1alpha1.DataLoad, generation int64) string {
	return dataset.Digest([]byte(l.UID)) + "-" + strconv.FormatInt(generation, 10)
}

func (s *loads) Delete(ctx context.Context, name string) error {
	if object := s.objects[name]; object.DeletionTimestamp != nil {
		return s.removeFinalizer(ctx, object, fluidLoadFinalizer)
	}
	return remove(ctx, s.cached, s.objects[name])
}

func (s *loads) Report(ctx context.Context, name string, state load.State) error {
	object := s.objects[name]
	before := loadState(object)
	next := loadStatus(object, state)
	if equality.Semantic.DeepEqual(next, object.Status) {
		return nil
	}
	object.Status = next
	if err := s.cached.Status().Update(ctx, object); err != nil {
		return written("update the status of DataLoad "+name, err)
	}
	if state.NeedsEvent(before) {
		s.event(object, nil, eventKind(state.IsWarning()), string(state.Reason), state.Message)
	}
	return nil
}
