package controller

import (
	"cmp"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/operation/load"
)

func loadState(l *v1alpha1.DataLoad) load.State {
	s := l.Status
	when := func(t *metav1.Time) time.Time { return cmp.Or(t, &metav1.Time{}).Time }
	_, waits := predecessor(l)
	state := load.State{
		Phase: load.Phase(s.Phase), Version: loadVersion(l, s.ObservedGeneration), Cleared: !waits,
		Started: when(s.StartTime), Ended: when(s.CompletionTime), LastSchedule: when(s.LastScheduleTime),
		LastSuccess: when(s.LastSuccessfulTime),
	}
	if len(s.Conditions) > 0 {
		state.Reason, state.Message = fault.Reason(s.Conditions[0].Reason), s.Conditions[0].Message
	}
	if p := s.Progress; p != nil {
		state.Done = warm.Count{Files: p.Files, Bytes: p.Bytes}
		state.Total = warm.Count{Files: p.TotalFiles, Bytes: p.TotalBytes}
		state.Pods, state.PodsDone = int(p.TotalPods), int(p.Pods)
	}
	return state
}

func loadStatus(l *v1alpha1.DataLoad, s load.State) v1alpha1.OperationStatus {
	when := func(t time.Time) *metav1.Time {
		if t.IsZero() {
			return nil
		}
		return &metav1.Time{Time: t}
	}
	condition := dataset.Condition{
		Type: string(load.Complete), True: s.Phase == load.Complete, Reason: s.Reason, Message: s.Message,
	}
	if s.Phase == load.Failed {
		condition.Type, condition.True = string(load.Failed), true
	}
	next := v1alpha1.OperationStatus{
		ObservedGeneration: l.Generation, Phase: string(s.Phase), Duration: "Unfinished",
		Conditions: conditions(l.Status.Conditions, []dataset.Condition{condition}, l.Generation),
		StartTime:  when(s.Started), CompletionTime: when(s.Ended), LastScheduleTime: when(s.LastSchedule),
		LastSuccessfulTime: when(s.LastSuccess),
	}
	if !s.Ended.IsZero() {
		next.Duration = s.Ended.Sub(s.Started).String()
	}
	if l.Spec.RunAfter != nil {
		next.WaitingFor.OperationComplete = new(!s.Cleared)
	}
	if s.Pods > 0 {
		next.Progress = &v1alpha1.Progress{
			Files: s.Done.Files, TotalFiles: s.Total.Files, Bytes: s.Done.Bytes, TotalBytes: s.Total.Bytes,
			Pods: int32(s.PodsDone), TotalPods: int32(s.Pods),
		}
		next.Infos = map[string]string{
			"files":  fmt.Sprint(s.Done.Files, "/", s.Total.Files),
			"loaded": cache.Bytes(s.Done.Bytes) + "/" + cache.Bytes(s.Total.Bytes),
		}
	}
	return next
}
