package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/go-logr/logr"
	"go.uber.org/fx"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/sluice/sluice/adapters/kube"
	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
)

// election is supplied by a role of which only one replica may act.
type election struct {
	enabled   bool
	namespace string
}

func newManager(
	lifecycle fx.Lifecycle, shutdowner fx.Shutdowner, f *sharedFlags, log *slog.Logger, elect *election,
) (manager.Manager, error) {
	ctrllog.SetLogger(logr.FromSlogHandler(log.Handler()))
	klog.SetSlogLogger(log)
	restConfig, err := config.GetConfig()
	if err != nil {
		return nil, fmt.Errorf("find the cluster: run in a pod, or set KUBECONFIG: %w", err)
	}
	// Warnings are about users' pod settings and Fluid's finalizer names, and would repeat for every dataset.
	restConfig.WarningHandlerWithContext = rest.NoWarnings{}
	scheme := runtime.NewScheme()
	if err := errors.Join(corev1.AddToScheme(scheme), appsv1.AddToScheme(scheme), v1alpha1.AddToScheme(scheme),
		record.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	options := manager.Options{
		Scheme: scheme, HealthProbeBindAddress: f.healthAddress,
		Metrics: metrics.Options{BindAddress: cmp.Or(f.metricsAddress, "0")}, PprofBindAddress: f.pprofAddress,
		Cache: cache.Options{
			NewInformer: kube.NewInformer, DefaultTransform: kube.Strip, SyncPeriod: new(time.Duration(0)),
		},
		Client: client.Options{Cache: &client.CacheOptions{EnableReadYourWritesConsistency: new(true)}},
	}
	if elect != nil && elect.enabled {
		options.LeaderElection = true
		options.LeaderElectionID = "sluice-controller"
		options.LeaderElectionNamespace = elect.namespace
		options.LeaderElectionReleaseOnCancel = true
	}
	mgr, err := manager.New(restConfig, options)
	if err != nil {
		return nil, err
	}
	background(lifecycle, shutdowner, mgr.Start)
	return mgr, mgr.AddHealthzCheck("process", healthz.Ping)
}

// everyReplica is work for the manager that does not wait for leadership.
type everyReplica func(context.Context) error

func (work everyReplica) Start(ctx context.Context) error { return work(ctx) }

func (everyReplica) NeedLeaderElection() bool { return false }
