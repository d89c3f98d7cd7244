package controller

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/adapters/kube/nodemounts"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
)

// ReasonRepaired is the reason of the events for a repair.
const ReasonRepaired = "MountRepaired"

func (s *fusePods) WriteNodeMount(ctx context.Context, node string, want nodemount.Spec) error {
	spec, seen := nodemounts.EncodeSpec(node, want), s.nodeMounts[node]
	if seen == nil {
		labels := map[string]string{record.NodeLabel: dataset.NodeDigest(node), fusepod.DatasetLabel: s.Key.Name}
		s.nodeMounts[node] = &record.NodeMount{
			ObjectMeta: metav1.ObjectMeta{Name: s.Key.NodeMountName(node), Labels: labels}, Spec: spec,
		}
		return s.create(ctx, s.cached, s.nodeMounts[node], dataset.ReasonFusePodRefused, "the NodeMount for node "+node)
	}
	before := seen.DeepCopy()
	seen.Spec = spec
	// No lock: the spec has one writer, and the node's writes to the status must not hold it up.
	return written("update the NodeMount for node "+node, s.cached.Patch(ctx, seen, client.MergeFrom(before)))
}

func (s *fusePods) DeleteNodeMount(ctx context.Context, node string) error {
	return remove(ctx, s.cached, s.nodeMounts[node])
}

func (s *fusePods) Announce(state podstate.NodeState, repair nodemount.Repair) {
	s.metrics.Repaired(repair.Outage)
	message := fmt.Sprintf("dataset %s reads again on node %s after %s: %s; %s",
		s.Key, state.Node.Name, repair.Outage, state.Cause(repair), repair.Impact())
	if s.Dataset != nil {
		s.event(s.Dataset, s.nodeMounts[state.Node.Name], corev1.EventTypeWarning, ReasonRepaired, message)
	}
	for _, reader := range state.Readers {
		pod := &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: reader.Namespace, Name: reader.Name, UID: types.UID(reader.UID)},
		}
		s.event(pod, s.nodeMounts[state.Node.Name], corev1.EventTypeWarning, ReasonRepaired, message)
	}
}
