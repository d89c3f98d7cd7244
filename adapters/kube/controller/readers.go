package controller

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// route is a claim through which pods read. Guest names its volume, if that needs the owner's consent.
type route struct {
	claim client.ObjectKey
	guest string
}

// findReaders returns, by node, the readers of all claims that lead to the dataset: its own, its guests', and those of
// hand-written volumes. It notes the routes for ConfirmIdle, with the dataset's own if that leads to another.
func (s *fusePods) findReaders(ctx context.Context) (map[string][]dataset.Reader, error) {
	var list corev1.PersistentVolumeList
	if err := s.cached.List(ctx, &list, client.MatchingFields{byDataset: s.Key.String()}); err != nil {
		return nil, err
	}
	readers := map[string][]dataset.Reader{}
	for i := range list.Items {
		volume := &list.Items[i]
		if volume.Spec.ClaimRef == nil {
			continue
		}
		name := client.ObjectKey{Namespace: volume.Spec.ClaimRef.Namespace, Name: volume.Spec.ClaimRef.Name}
		claim, err := kube.Find[corev1.PersistentVolumeClaim](ctx, s.cached, name)
		if err != nil {
			return nil, err
		} else if claim == nil || claim.Spec.VolumeName != volume.Name {
			continue
		}
		via := route{claim: name}
		if _, isGuest := guestOf(volume); isGuest {
			via.guest = volume.Name
		}
		found, err := s.readersOf(ctx, via)
		if err != nil {
			return nil, err
		}
		s.routes = append(s.routes, via)
		for _, reader := range found {
			if !slices.Contains(readers[reader.Node], reader) {
				readers[reader.Node] = append(readers[reader.Node], reader)
			}
		}
	}
	isGuest, err := s.isGuest(ctx)
	if isGuest {
		s.routes = append(s.routes, route{claim: client.ObjectKey(s.Key)})
	}
	return readers, err
}

func (s *scope) readersOf(ctx context.Context, via route) ([]dataset.Reader, error) {
	var pods corev1.PodList
	err := s.cached.List(ctx, &pods, client.MatchingFields{byClaim: via.claim.String()})
	var readers []dataset.Reader
	for i := range pods.Items {
		if reader, reads := s.readerOf(&pods.Items[i], via); reads {
			readers = append(readers, reader)
		}
	}
	return readers, err
}

func (s *scope) readerOf(pod *corev1.Pod, via route) (dataset.Reader, bool) {
	reader := dataset.Reader{
		Namespace: pod.Namespace, Name: pod.Name, UID: string(pod.UID), Node: pod.Spec.NodeName, Guest: via.guest,
		Terminating: pod.DeletionTimestamp != nil, Mounted: fusepod.HasVolumes(pod),
	}
	if grace := pod.Spec.TerminationGracePeriodSeconds; grace != nil {
		reader.Grace = time.Duration(*grace) * time.Second
	}
	return reader, !fusepod.Finished(pod) && slices.Contains(claimsOf(pod), via.claim.String()) &&
		s.Consent.Counts(s.Key, reader)
}

// claimsOf returns, as namespace/name, the claims of a pod that has a node.
func claimsOf(pod *corev1.Pod) []string {
	if pod.Spec.NodeName == "" {
		return nil
	}
	var claims []string
	for _, volume := range pod.Spec.Volumes {
		if volume.PersistentVolumeClaim != nil {
			claims = append(claims, pod.Namespace+"/"+volume.PersistentVolumeClaim.ClaimName)
		}
	}
	return claims
}

func (s *fusePods) ConfirmIdle(ctx context.Context, node string) error {
	const page = 500
	onNode := client.MatchingFields{}
	if node != "" {
		onNode["spec.nodeName"] = node
	}
	for _, via := range s.routes {
		for next, more := "", true; more; more = next != "" {
			var pods corev1.PodList
			err := s.live.List(ctx, &pods, client.InNamespace(via.claim.Namespace), onNode, client.Limit(page),
				client.Continue(next))
			if err != nil {
				return fmt.Errorf("look for readers of claim %s: %w", via.claim, err)
			}
			for i := range pods.Items {
				if _, reads := s.readerOf(&pods.Items[i], via); reads {
					return fault.ErrStale
				}
			}
			next = pods.Continue
		}
	}
	return nil
}
