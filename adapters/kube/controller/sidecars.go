package controller

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
	"github.com/sluice/sluice/domain/podstate"
)

type sidecars struct {
	*scope
	pods map[string]*corev1.Pod
}

// sidecarDatasets returns the datasets that an unfinished pod has sidecars for.
func sidecarDatasets(pod *corev1.Pod) []dataset.Key {
	if fusepod.Finished(pod) {
		return nil
	}
	var keys []dataset.Key
	for _, annotation := range fusepod.InjectionOf(pod).Sidecars {
		keys = append(keys, dataset.Key{Namespace: pod.Namespace, Name: annotation.Dataset})
	}
	return keys
}

func (s *sidecars) Observe(ctx context.Context) ([]podstate.Sidecar, error) {
	var pods corev1.PodList
	if err := s.cached.List(ctx, &pods, client.MatchingFields{bySidecar: s.Key.String()}); err != nil {
		return nil, err
	}
	s.pods = map[string]*corev1.Pod{}
	var seen []podstate.Sidecar
	for i := range pods.Items {
		pod := &pods.Items[i]
		s.pods[pod.Name] = pod
		for n, annotation := range fusepod.InjectionOf(pod).Sidecars {
			if annotation.Dataset == s.Key.Name {
				seen = append(seen, sidecarOf(pod, n, annotation))
			}
		}
	}
	slices.SortFunc(seen, func(a, b podstate.Sidecar) int { return cmp.Compare(a.Name, b.Name) })
	return seen, nil
}

func sidecarOf(pod *corev1.Pod, n int, annotation fusepod.InjectedSidecar) podstate.Sidecar {
	seen := podstate.Sidecar{
		Name: pod.Name, Revision: annotation.Revision, Secrets: annotation.Secrets, Scheduled: pod.Spec.NodeName != "",
		Refresh: fuseconfig.ParseRefresh(pod.Annotations[fusepod.SidecarRefreshAnnotation(annotation.Dataset)]),
	}
	for _, status := range fusepod.StuckInjections(pod) {
		if pod.DeletionTimestamp == nil &&
			(status.Name == sidecar.ContainerName(n) || status.Name == fusepod.InstallerName) {
			seen.Container, seen.State = status.Name, fusepod.ObserveContainer(status)
		}
	}
	return seen
}

func (s *sidecars) Refresh(ctx context.Context, pod string, refresh fuseconfig.Refresh) error {
	return s.annotate(ctx, s.pods[pod], fusepod.SidecarRefreshAnnotation(s.Key.Name), refresh.String())
}

func (s *sidecars) ConfirmNone(ctx context.Context) error {
	var pods corev1.PodList
	err := s.live.List(ctx, &pods, client.InNamespace(s.Key.Namespace), client.HasLabels{sidecar.DoneLabel})
	if err != nil {
		return err
	}
	for i := range pods.Items {
		if slices.Contains(sidecarDatasets(&pods.Items[i]), s.Key) {
			return fault.ErrStale
		}
	}
	return nil
}
