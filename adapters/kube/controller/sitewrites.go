package controller

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/adapters/kube/records"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
	"github.com/sluice/sluice/domain/mount"
)

// ReasonRepaired is the reason of the events for a repair.
const ReasonRepaired = "MountRepaired"

func (s *sites) Design(container fuse.Container) (mount.FusePod, error) {
	var err error
	if s.design, err = s.podTemplate().Render(container); err != nil {
		return mount.FusePod{}, err
	}
	return fusepod.Observe(s.design).FusePod, nil
}

func (s *sites) Assign(ctx context.Context, node string, a mount.Assignment) error {
	spec, seen := records.Spec(node, a), s.records[node]
	if seen == nil {
		labels := map[string]string{record.NodeLabel: dataset.NodeDigest(node), fusepod.DatasetLabel: s.key.Name}
		s.records[node] = &record.NodeMount{ObjectMeta: metav1.ObjectMeta{Name: s.key.RecordName(node), Labels: labels}, Spec: spec}
		return written("create the record for node "+node, s.cached.Create(ctx, s.records[node]))
	}
	if equality.Semantic.DeepEqual(seen.Spec, spec) {
		return nil
	}
	before := seen.DeepCopy()
	seen.Spec = spec
	// No lock: the spec has one writer, and the node's writes to the status must not hold it up.
	return written("update the record for node "+node, s.cached.Patch(ctx, seen, client.MergeFrom(before)))
}

func (s *sites) Forget(ctx context.Context, node string) error {
	return remove(ctx, s.cached, s.records[node])
}

// Start makes the record own the pod. kubectl drain wants a controller, and the Dataset cannot be it:
// its foreground deletion would stop the pod under its readers.
func (s *sites) Start(ctx context.Context, node string, grace time.Duration, nudge fuse.Nudge) (fuse.Pod, error) {
	pod, owner := fusepod.OnNode(s.design, node), s.records[node]
	pod.Name, pod.Spec.TerminationGracePeriodSeconds = s.key.FusePodName(node), new(int64(grace.Seconds()))
	pod.Annotations[fusepod.NudgeAnnotation] = nudge.String()
	pod.OwnerReferences = []metav1.OwnerReference{
		{APIVersion: record.GroupVersion.String(), Kind: "NodeMount", Name: owner.Name, UID: owner.UID, Controller: new(true)},
	}
	err := s.cached.Create(ctx, pod)
	if apierrors.IsAlreadyExists(err) {
		return fuse.Pod{}, fault.Waiting(dataset.ReasonNameTaken, "pod %s/%s exists and is not this dataset's FUSE pod: delete it", pod.Namespace, pod.Name)
	}
	s.pods[node] = pod
	return fusepod.Observe(pod), admitted(ReasonPodRefused, "create the privileged FUSE pod for node "+node, err)
}

func (s *sites) Stop(ctx context.Context, node string, grace time.Duration) error {
	return remove(ctx, s.cached, s.pods[node], client.GracePeriodSeconds(int64(grace.Seconds())))
}

func (s *sites) Nudge(ctx context.Context, node string, nudge fuse.Nudge) error {
	return s.annotate(ctx, s.pods[node], fusepod.NudgeAnnotation, nudge.String())
}

func (s *sites) Announce(site fuse.Site, repair mount.Repair) {
	s.metrics.Repaired(repair.Outage)
	message := fmt.Sprintf("dataset %s reads again on node %s after %s: %s; %s", s.key, site.Node.Name, repair.Outage, site.Cause(repair), repair.Aftermath())
	if s.dataset != nil {
		s.event(s.dataset, s.records[site.Node.Name], corev1.EventTypeWarning, ReasonRepaired, message)
	}
	for _, reader := range site.Readers {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: reader.Namespace, Name: reader.Name, UID: types.UID(reader.UID)}}
		s.event(pod, s.records[site.Node.Name], corev1.EventTypeWarning, ReasonRepaired, message)
	}
}
