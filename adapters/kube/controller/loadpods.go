package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/reconcile"
)

type loadPods struct {
	*scope
	pods map[string]*corev1.Pod
}

func (s *loadPods) Observe(ctx context.Context) (seen []podstate.LoadPod, _ error) {
	var pods corev1.PodList
	if err := s.cached.List(ctx, &pods, client.MatchingFields{byLoader: s.Key.String()}); err != nil {
		return nil, err
	}
	s.pods = map[string]*corev1.Pod{}
	for i := range pods.Items {
		pod, _ := fusepod.ObserveLoad(&pods.Items[i])
		s.pods[pod.Name], seen = &pods.Items[i], append(seen, pod)
	}
	return seen, nil
}

func (s *loadPods) Create(ctx context.Context, create reconcile.CreateLoadPod) error {
	var load v1alpha1.DataLoad
	if err := s.cached.Get(ctx, s.objectKey(create.Load), &load); err != nil {
		return written("read DataLoad "+create.Load, err)
	}
	pod, err := s.Template.RenderLoad(create.Container, load.Spec)
	if err != nil {
		return err
	}
	pod.Name = create.Name
	pod.OwnerReferences = []metav1.OwnerReference{{
		APIVersion: v1alpha1.GroupVersion.String(), Kind: "DataLoad", Name: load.Name, UID: load.UID,
		Controller: new(true),
	}}
	return s.create(ctx, s.cached, pod, dataset.ReasonWorkerRefused, "the pod of DataLoad "+load.Name)
}

func (s *loadPods) Delete(ctx context.Context, name string) error {
	return remove(ctx, s.cached, s.pods[name])
}
