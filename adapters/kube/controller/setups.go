package controller

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
)

// ReasonSetupRefused means that the API server refuses the set-up pod.
const ReasonSetupRefused fault.Reason = "SetupPodRefused"

type setups struct {
	*scope
	pod, design *corev1.Pod
}

func (s *setups) Observe(ctx context.Context) (*fuse.SetupPod, error) {
	pod, err := find[corev1.Pod](ctx, s.cached, s.objectKey(s.key.SetupName()))
	if pod == nil || pod.Labels[fusepod.DatasetLabel] != s.key.Name {
		return nil, err
	}
	s.pod = pod
	return new(fusepod.ObserveSetup(pod)), nil
}

func (s *setups) Design(container fuse.Container) (_ string, err error) {
	s.design, err = s.podTemplate().RenderSetup(container)
	return dataset.Digest(fuse.JSON(s.design)), err
}

// Start holds a lock from its look at live state to the creation, because passes of other datasets run beside it.
func (s *setups) Start(ctx context.Context, setup fuse.Setup, try fuse.SetupTry) error {
	s.setupTurn.Lock()
	defer s.setupTurn.Unlock()
	var rivals corev1.PodList
	if err := s.live.List(ctx, &rivals, client.MatchingLabels{fusepod.SubjectLabel: setup.Subject}); err != nil {
		return err
	}
	for i := range rivals.Items {
		if rival := &rivals.Items[i]; !fusepod.Finished(rival) && (s.pod == nil || rival.UID != s.pod.UID) {
			return fault.Waiting(fuse.ReasonSettingUp, "waiting for pod %s/%s, which sets up the same storage", rival.Namespace, rival.Name)
		}
	}
	owner := s.runtime.AsOwner()
	if err := (configs{s.scope}).store(ctx, s.key.SetupName(), map[string]string{revisionLabel: setup.Revision}, map[string][]byte{fuse.PlanFile: setup.Plan}, owner); err != nil {
		return err
	}
	if s.pod != nil {
		if err := remove(ctx, s.cached, s.pod); err != nil {
			return err
		}
	}
	pod := fusepod.SetupTry(s.design, setup.Subject, try)
	pod.OwnerReferences = []metav1.OwnerReference{owner}
	err := s.cached.Create(ctx, pod)
	if apierrors.IsForbidden(err) { // as by a LimitRange
		s.podTemplate().SizeAsFusePod(pod, s.key)
		err = s.cached.Create(ctx, pod)
	}
	return admitted(ReasonSetupRefused, "create the set-up pod", err)
}

func (s *setups) Remove(ctx context.Context) error {
	_, err := s.Observe(ctx)
	if s.pod != nil && s.pod.DeletionTimestamp == nil {
		err = remove(ctx, s.cached, s.pod)
	}
	return errors.Join(err, configs{s.scope}.remove(ctx, s.key.SetupName()))
}
