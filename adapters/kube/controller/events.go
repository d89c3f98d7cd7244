package controller

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/explain/status"
)

func (s *scope) announce(object client.Object, before []v1alpha1.Condition, now []dataset.Condition) {
	var shown []string
	for _, old := range before {
		shown = append(shown, old.Message)
	}
	for _, c := range status.Events(shown, now) {
		s.event(object, nil, eventKind(status.IsWarning(c)), string(c.Reason), c.Message)
	}
}

func eventKind(warning bool) string {
	if warning {
		return corev1.EventTypeWarning
	}
	return corev1.EventTypeNormal
}

// event cuts the message to what the API takes. Events that differ only in their message are merged, so related,
// which may be nil, is what tells them apart.
func (s *scope) event(object client.Object, related runtime.Object, kind, reason, message string) {
	s.events.Eventf(object, related, kind, reason, "Reconcile", "%s", status.Shorten(message))
}
