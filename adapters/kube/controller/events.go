package controller

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/domain/status"
)

func (s *scope) announce(object client.Object, before []v1alpha1.Condition, now []status.Condition) {
	var shown []string
	for _, old := range before {
		shown = append(shown, old.Message)
	}
	for _, c := range status.News(shown, now) {
		s.event(object, nil, eventKind(c.Alarming()), string(c.Reason), c.Message)
	}
}

func eventKind(alarming bool) string {
	if alarming {
		return corev1.EventTypeWarning
	}
	return corev1.EventTypeNormal
}

// event cuts the message to what the API takes. Events that differ only in their message are merged, so related,
// which may be nil, is what tells them apart.
func (s *scope) event(object client.Object, related runtime.Object, kind, reason, message string) {
	const maxNoteBytes = 1024
	if len(message) > maxNoteBytes {
		message = strings.ToValidUTF8(message[:maxNoteBytes-3], "") + "..."
	}
	s.events.Eventf(object, related, kind, reason, "Reconcile", "%s", message)
}
