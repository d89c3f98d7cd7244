package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/spf13/pflag"
	"go.uber.org/fx"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"
	"sigs.k8s.io/yaml"

	"github.com/sluice/sluice/adapters/kube"
	"github.com/sluice/sluice/adapters/kube/controller"
	"github.com/sluice/sluice/adapters/kube/datasets"
)

// garbagePercent replaces Go's 100. The heap is mostly caches, and the burst of passes after a start would more than
// double it.
const garbagePercent = 60

type controllerFlags struct{ profiles, classes string }

func controllerRole(flags *pflag.FlagSet) fx.Option {
	f, elect := &controllerFlags{}, &election{}
	flags.BoolVar(&elect.enabled, "leader-elect", true, "controller: act only while holding the lease")
	flags.StringVar(&elect.namespace, "leader-elect-namespace", "",
		"controller: the lease's namespace; the default is the pod's own")
	flags.StringVar(&f.profiles, "profiles", "",
		"controller: ThinRuntimeProfiles to install, as a JSON object of names and specs")
	flags.StringVar(&f.classes, "classes", "",
		"controller: CacheRuntimeClasses to install, as a JSON object of names and classes")
	return fx.Module("controller", fx.Supply(f, elect), fx.Invoke(collectSooner, registerController))
}

func collectSooner() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(garbagePercent)
	}
}

func registerController(settings datasets.Settings, f *controllerFlags, mgr manager.Manager, log *slog.Logger) error {
	var builtIn controller.BuiltIn
	if err := yaml.UnmarshalStrict([]byte(f.profiles), &builtIn.Profiles); err != nil {
		return fmt.Errorf("--profiles must be an object of names and ThinRuntimeProfile specs: %w", err)
	}
	if err := yaml.UnmarshalStrict([]byte(f.classes), &builtIn.Classes); err != nil {
		return fmt.Errorf("--classes must be an object of names and CacheRuntimeClasses: %w", err)
	}
	if err := controller.RefuseFluid(context.Background(), mgr.GetAPIReader()); err != nil {
		return err
	}
	if err := kube.AwaitKinds(context.Background(), mgr.GetClient(), log); err != nil {
		return err
	}
	// Every replica does this, so that none is ready before the profiles exist. The manager has filled its caches by
	// then.
	var ready atomic.Bool
	install := func(ctx context.Context) error {
		for {
			err := builtIn.Install(ctx, mgr.GetAPIReader(), mgr.GetClient())
			ready.Store(err == nil)
			if err == nil {
				return nil
			}
			log.Warn("cannot install the built-in profiles and classes yet", "error", err.Error())
			select {
			case <-ctx.Done():
				return nil
			case <-time.After(time.Second):
			}
		}
	}
	return errors.Join(controller.Register(mgr, settings, ctrlmetrics.Registry, log), mgr.Add(everyReplica(install)),
		mgr.AddReadyzCheck("controller", func(*http.Request) error {
			if !ready.Load() {
				return errors.New("the caches or the built-in profiles are not ready")
			}
			return nil
		}))
}
