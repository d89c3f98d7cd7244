package reconcile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/engine"
)

// objectActions makes the engine's objects as they should be, and removes those that it no longer has.
func (s State) objectActions() (actions []Action) {
	about := func(ref engine.ObjectRef, reason string) Description {
		return Description{strings.ToLower(string(ref.Kind)) + "/" + ref.Name, reason}
	}
	unwanted := maps.Clone(s.Objects)
	for _, object := range s.WantedObjects() {
		if current, exists := s.Objects[object.ObjectRef]; !exists {
			actions = append(actions, WriteObject{about(object.ObjectRef, "it does not exist"), object})
		} else if !current {
			actions = append(actions, WriteObject{about(object.ObjectRef, "it is outdated"), object})
		}
		delete(unwanted, object.ObjectRef)
	}
	for _, ref := range slices.SortedFunc(maps.Keys(unwanted), func(a, b engine.ObjectRef) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	}) {
		actions = append(actions, DeleteObject{about(ref, "no pod needs it"), ref})
	}
	return actions
}
