// Package runtimes lists the kinds of runtime, and translates each for its engine.
package runtimes

import (
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Kinds has one entry for each engine. Every role and command goes by this list.
var Kinds = []Kind{thinKind, juiceFSKind, alluxioKind, vineyardKind, cacheKind}

// Kind is a kind of runtime.
type Kind struct {
	// Name is the API's, and Engine the one in paths and labels.
	Name, Engine string
	New          func() client.Object
	NewList      func() client.ObjectList
	view         func(client.Object) Runtime
}

// Of takes an object of the type that New returns.
func (k Kind) Of(object client.Object) *Runtime {
	r := k.view(object)
	r.Object, r.Kind = object, k
	return &r
}

// Items takes a list of the type that NewList returns.
func (k Kind) Items(list client.ObjectList) (items []*Runtime) {
	_ = meta.EachListItem(list, func(item runtime.Object) error { // fails only for what is not a list
		object, _ := item.(client.Object)
		items = append(items, k.Of(object))
		return nil
	})
	return items
}

// Engines returns the engines' names.
func Engines() (names []string) {
	for _, kind := range Kinds {
		names = append(names, kind.Engine)
	}
	return names
}
