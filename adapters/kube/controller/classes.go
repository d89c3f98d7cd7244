package controller

import (
	"context"
	"log/slog"
	"strings"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/fault"
)

// classFinalizer is on a class for as long as a runtime names it.
const classFinalizer = fusepod.Prefix + "class-in-use"

// protectClasses is a controller of its own, since a class belongs to no dataset.
func protectClasses(mgr manager.Manager, log *slog.Logger) error {
	classOf := func(_ context.Context, object client.Object) []ctrl.Request {
		runtime, _ := object.(*v1alpha1.CacheRuntime)
		return []ctrl.Request{
			{NamespacedName: client.ObjectKey{Name: strings.TrimSpace(runtime.Spec.RuntimeClassName)}},
		}
	}
	return builder.ControllerManagedBy(mgr).Named("class").For(&v1alpha1.CacheRuntimeClass{}).
		Watches(&v1alpha1.CacheRuntime{}, handler.EnqueueRequestsFromMapFunc(classOf)).
		Complete(reconcile.AsReconciler(mgr.GetClient(), classGuard{mgr.GetClient(), log}))
}

type classGuard struct {
	cached client.Client
	log    *slog.Logger
}

func (g classGuard) Reconcile(ctx context.Context, class *v1alpha1.CacheRuntimeClass) (ctrl.Result, error) {
	var users v1alpha1.CacheRuntimeList
	if err := g.cached.List(ctx, &users, client.MatchingFields{byClass: class.Name}); err != nil {
		return ctrl.Result{}, err
	}
	before, action, reason := class.DeepCopy(), "AddFinalizers", "a runtime uses it"
	if len(users.Items) == 0 && controllerutil.RemoveFinalizer(class, classFinalizer) {
		action, reason = "RemoveFinalizers", "no runtime uses it"
	} else if len(users.Items) == 0 || class.DeletionTimestamp != nil ||
		!controllerutil.AddFinalizer(class, classFinalizer) {
		return ctrl.Result{}, nil
	}
	err := written("update class "+class.Name,
		g.cached.Patch(ctx, class, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})))
	if err == nil {
		g.log.Info("applied", "action", action, "object", "cacheruntimeclass/"+class.Name, "reason", reason)
	} else if fault.IsStale(err) {
		err = nil // that change brings another pass
	}
	return ctrl.Result{}, err
}
