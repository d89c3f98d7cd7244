// Package controller implements the controller's ports on the Kubernetes API, and runs a pass for each change.
package controller

import (
	"context"
	"errors"
	"sync"
	"time"

	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/adapters/kube/runtimes"
	"github.com/sluice/sluice/adapters/metrics"
	"github.com/sluice/sluice/app/controller"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
	"github.com/sluice/sluice/domain/mount"
	"github.com/sluice/sluice/ports"
)

// Reasons for writes that the API server refuses.
const (
	ReasonPodRefused    fault.Reason = "FusePodRefused"
	ReasonVolumeRefused fault.Reason = "VolumeRefused"
	ReasonConfigRefused fault.Reason = "ConfigRefused"
)

// staleRetry is a backstop: the change that made a pass stale normally starts the next one sooner.
const staleRetry = time.Second

// Settings are the controller's install-wide choices.
type Settings struct {
	Layout  mount.Layout
	Pods    fusepod.Install
	Engines runtimes.Settings
	// ShareOpenly lets any namespace refer to a Dataset that does not say otherwise.
	ShareOpenly bool
}

type reconciler struct {
	Settings
	// cached sees its own writes. live bypasses the cache, and is the only one that may touch a whole Secret:
	// through cached, that would start caching them all.
	cached, live client.Client
	secrets      *secretReader
	events       events.EventRecorder
	metrics      *metrics.Controller
	setupTurn    sync.Mutex
	pacer        pacer
	echoes       echoes
}

// scope is what the ports of one pass share.
type scope struct {
	*reconciler
	key     dataset.Key
	dataset *v1alpha1.Dataset
	runtime *runtimeObject
	rivals  []*runtimes.Runtime
	// owner is the scope of the Dataset that a guest refers to.
	owner *scope
}

func (r *reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	s := &scope{reconciler: r, key: dataset.Key(req.NamespacedName)}
	if wait := r.pacer.wait(s.key, time.Now()); wait > 0 {
		return reconcile.Result{RequeueAfter: wait}, nil
	}
	nodes := &sites{scope: s}
	again, err := controller.Dataset{
		Declarations: declarations{s}, Volumes: &volumes{scope: s}, Configs: configs{s}, Sites: nodes,
		Sidecars: &sidecars{scope: s}, Workers: &workers{scope: s}, Setups: &setups{scope: s},
		Loads: &loads{scope: s}, Shares: shares{s}, Layout: r.Layout,
	}.Sync(ctx, time.Now())
	r.pacer.rest(s.key, time.Now(), fuse.Pace(len(nodes.records)))
	switch {
	case errors.Is(err, ports.ErrStale):
		return reconcile.Result{RequeueAfter: staleRetry}, nil
	case err != nil:
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: again}, nil
}
