package controller

import (
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
)

const (
	// userPrefix, followed by a Dataset's name, labels an object that the dataset uses. No object has an owner: a
	// foreground deletion would take it from under readers.
	userPrefix = "used-by." + fusepod.Prefix
	// classLabel holds a digest of the name of the class that a ConfigMap follows.
	classLabel = fusepod.Prefix + "class"
)

var objectKinds = map[engine.ObjectKind]struct {
	new  func() client.Object
	list func() client.ObjectList
}{
	engine.Service: {
		func() client.Object { return &corev1.Service{} }, func() client.ObjectList { return &corev1.ServiceList{} },
	},
	engine.ConfigMap: {
		func() client.Object { return &corev1.ConfigMap{} },
		func() client.ObjectList { return &corev1.ConfigMapList{} },
	},
	engine.NetworkPolicy: {
		func() client.Object { return &networkingv1.NetworkPolicy{} },
		func() client.ObjectList { return &networkingv1.NetworkPolicyList{} },
	},
}

// usersOf returns the datasets that use the object.
func usersOf(object client.Object) (keys []dataset.Key) {
	for label := range object.GetLabels() {
		if name, uses := strings.CutPrefix(label, userPrefix); uses {
			keys = append(keys, dataset.Key{Namespace: object.GetNamespace(), Name: name})
		}
	}
	return keys
}

type engineObjects struct {
	*scope
	seen map[engine.ObjectRef]client.Object
}

func (o *engineObjects) Observe(ctx context.Context, want []engine.Object) (map[engine.ObjectRef]bool, error) {
	o.seen = map[engine.ObjectRef]client.Object{}
	current := map[engine.ObjectRef]bool{}
	for kind, typed := range objectKinds {
		list := typed.list()
		if err := o.cached.List(ctx, list, client.MatchingFields{byDataset: o.Key.String()}); err != nil {
			return nil, err
		}
		_ = meta.EachListItem(list, func(item runtime.Object) error { // fails only for what is not a list
			object, _ := item.(client.Object)
			ref := engine.ObjectRef{Kind: kind, Name: object.GetName()}
			o.seen[ref], current[ref] = object, false
			return nil
		})
	}
	for _, w := range want {
		if seen := o.seen[w.ObjectRef]; seen != nil {
			current[w.ObjectRef] = equality.Semantic.DeepEqual(seen, o.render(w, seen))
		} else if w.Kind == engine.ConfigMap {
			other, err := kube.Find[corev1.ConfigMap](ctx, o.live, o.objectKey(w.Name))
			switch {
			case err != nil:
				return nil, err
			case other != nil && other.Labels[kube.ManagedLabel] == "":
				current[w.ObjectRef] = true
			case other != nil:
				o.seen[w.ObjectRef], current[w.ObjectRef] = other, false
			}
		}
	}
	return current, nil
}

func (o *engineObjects) Write(ctx context.Context, want engine.Object) error {
	seen, what := o.seen[want.ObjectRef], fmt.Sprintf("%s %s", want.Kind, o.objectKey(want.Name))
	if seen == nil {
		return o.create(ctx, o.cached, o.render(want, objectKinds[want.Kind].new()), dataset.ReasonConfigRefused, what)
	}
	next := o.render(want, seen)
	if len(usersOf(next)) > 1 && next.GetLabels()[classLabel] != seen.GetLabels()[classLabel] {
		return fault.Waiting(dataset.ReasonNameTaken, "%s belongs to another class, which a runtime here uses", what).
			Advise("rename it in one of the classes")
	}
	return o.admitted(dataset.ReasonConfigRefused, "update "+what, o.cached.Update(ctx, next))
}

func (o *engineObjects) Delete(ctx context.Context, ref engine.ObjectRef) error {
	seen := o.seen[ref]
	if len(usersOf(seen)) > 1 {
		return o.editMetadata(ctx, seen, func() { delete(seen.GetLabels(), userPrefix+o.Key.Name) })
	}
	// The version keeps it for a dataset that has just come to use it.
	unchanged := client.Preconditions{UID: new(seen.GetUID()), ResourceVersion: new(seen.GetResourceVersion())}
	return written("delete "+ref.Name, client.IgnoreNotFound(o.cached.Delete(ctx, seen, unchanged)))
}
