package controller

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/fault"
)

// withRequests creates the pod with the requests that Sluice would like. If those are refused, as by a LimitRange, it
// tries the pod as the user has asked for it.
func (s *fusePods) withRequests(ctx context.Context, asked *corev1.Pod, create func(*corev1.Pod) error) error {
	pod := s.Template.WithRequests(asked)
	if err := s.fitRequests(ctx, pod); err != nil {
		return err
	}
	differs := !equality.Semantic.DeepEqual(pod.Spec.Containers[0].Resources, asked.Spec.Containers[0].Resources)
	err := create(pod)
	if !differs || fault.From(err) == nil {
		return err
	}
	// A quota refuses a pod with no requests for that alone, and the first refusal says more.
	if plain := create(asked); fault.From(plain) == nil {
		return plain
	}
	return err
}

// fitRequests reads past our caches, which do not keep the sizes of all pods.
func (s *fusePods) fitRequests(ctx context.Context, pod *corev1.Pod) error {
	if !fusepod.HasRequests(pod) || pod.Spec.NodeName == "" {
		return nil
	}
	var node corev1.Node
	var others corev1.PodList
	anyVersion := &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}} // the API server has an index
	if err := s.cached.Get(ctx, client.ObjectKey{Name: pod.Spec.NodeName}, &node); err != nil {
		return written("read node "+pod.Spec.NodeName, err)
	}
	if err := s.live.List(ctx, &others, anyVersion, client.MatchingFields{"spec.nodeName": node.Name}); err != nil {
		return fmt.Errorf("list the pods of node %s: %w", node.Name, err)
	}
	fusepod.FitRequests(pod, node.Status.Allocatable, others.Items)
	return nil
}
