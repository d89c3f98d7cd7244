package controller

import (
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

// ownWrites knows the controller's own status writes when they come back by the watch, so that they start no pass.
// It holds the version that a write replaces, because the event can arrive before the write's answer.
type ownWrites struct{ replaced sync.Map }

// expect must come before the write. Call failed if that fails, since the next change is then another's.
func (e *ownWrites) expect(object client.Object) (failed func()) {
	uid, version := object.GetUID(), object.GetResourceVersion()
	e.replaced.Store(uid, version)
	return func() { e.replaced.CompareAndDelete(uid, version) }
}

func (e *ownWrites) filter() predicate.Predicate {
	return predicate.Funcs{
		UpdateFunc: func(update event.UpdateEvent) bool {
			before, after := update.ObjectOld, update.ObjectNew
			// Another's write may have won, or have come in the same event.
			return !e.replaced.CompareAndDelete(before.GetUID(), before.GetResourceVersion()) ||
				before.GetUID() != after.GetUID() ||
				before.GetGeneration() != after.GetGeneration() || !sameEditable(before, after)
		},
		DeleteFunc: func(deletion event.DeleteEvent) bool {
			e.replaced.Delete(deletion.Object.GetUID())
			return true
		},
	}
}
