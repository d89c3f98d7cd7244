// Package controller implements the controller's ports on the Kubernetes API, and runs a pass for each change.
package controller

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrl "sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/sluice/sluice/adapters/kube/datasets"
	"github.com/sluice/sluice/adapters/metrics"
	"github.com/sluice/sluice/app/controller"
	"github.com/sluice/sluice/domain/dataset"
)

type reconciler struct {
	datasets.Settings
	// cached sees its own writes. live bypasses the cache, and is the only one that may touch a whole Secret:
	// through cached, that would start caching them all.
	cached, live client.Client
	// metadata reads the Secrets and Namespaces, of which no more is cached.
	metadata  client.Reader
	secrets   *secretReader
	events    events.EventRecorder
	metrics   *metrics.Controller
	log       *slog.Logger
	setupLock sync.Mutex
	passes    *passes
	ownWrites ownWrites
	// ownSecrets holds an ownSecretsOf by dataset.Key.
	ownSecrets sync.Map
}

// scope is what the ports of one pass start from.
type scope struct {
	*reconciler
	datasets.Objects
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	history, wait := r.passes.begin(req, time.Now())
	if wait > 0 {
		return ctrl.Result{RequeueAfter: wait}, nil
	}
	key := dataset.Key(req.NamespacedName)
	objects, err := datasets.Read(ctx, r.cached, r.Settings, key)
	if err != nil {
		return ctrl.Result{}, err
	}
	s := &scope{r, objects}
	result, err := controller.Dataset{
		Declarations: declarations{s}, Bindings: &bindings{scope: s}, FuseConfigs: fuseConfigs{s},
		FusePods: &fusePods{scope: s}, Sidecars: &sidecars{scope: s}, Workers: &workers{scope: s},
		SetupPods: &setupPods{scope: s}, Loads: &loads{scope: s}, Sharing: sharing{s},
		Renderer: objects.Template, MountRoot: r.MountRoot, Log: r.log.With("dataset", key.String()),
	}.Sync(ctx, history, time.Now())
	r.passes.end(req, result, err, time.Now())
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: result.Again}, nil
}
