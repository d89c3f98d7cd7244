package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"

	"github.com/go-logr/logr"
	"go.uber.org/fx"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/sluice/sluice/adapters/kube"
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
	options, err := kube.ManagerOptions()
	if err != nil {
		return nil, err
	}
	options.HealthProbeBindAddress, options.PprofBindAddress = f.healthAddress, f.pprofAddress
	options.Metrics.BindAddress = cmp.Or(f.metricsAddress, "0")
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
