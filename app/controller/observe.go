package controller

import (
	"context"
	"errors"
	"time"

	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/reconcile"
)

// Observe reads what exists, and has the domain work out what should. It writes nothing.
func (d Dataset) Observe(
	ctx context.Context, declared engine.Declaration, history reconcile.History, now time.Time,
) (reconcile.State, error) {
	seen, err := d.observeObjects(ctx, declared)
	if err != nil {
		return reconcile.State{}, err
	}
	state := reconcile.NewState(declared, seen, history, now)
	in, err := d.observeInputs(ctx, state)
	if err != nil {
		state = state.WithoutInputs(err)
	}
	state = state.Render(in, d.MountRoot, d.Renderer)
	state.Binding, err = d.Bindings.Observe(ctx, state.Volume)
	return state, err
}

func (d Dataset) observeObjects(ctx context.Context, declared engine.Declaration) (reconcile.Observed, error) {
	var seen reconcile.Observed
	var errs [8]error
	seen.WorkerSet.Pods, seen.WorkerSet.LastNodes, errs[0] = d.Workers.Observe(ctx)
	seen.Nodes, errs[1] = d.FusePods.Observe(ctx, declared.Prestart, seen.WorkerSet.Nodes())
	seen.NamespaceVersion, errs[2] = d.FusePods.NamespaceVersion(ctx)
	seen.Sidecars, errs[3] = d.Sidecars.Observe(ctx)
	seen.SetupPod, errs[4] = d.SetupPods.Observe(ctx)
	seen.Sharing, errs[5] = d.Sharing.Observe(ctx)
	seen.Loads, errs[6] = d.Loads.Observe(ctx)
	seen.OwnSecrets, errs[7] = d.FuseConfigs.Observe(ctx)
	return seen, errors.Join(errs[:]...)
}

// observeInputs reads the source claim and the Secrets, if an engine is to render from them.
func (d Dataset) observeInputs(ctx context.Context, state reconcile.State) (in engine.Inputs, err error) {
	if !state.NeedsComponents() {
		_, err = d.FuseConfigs.Secrets(ctx, nil) // so that none is watched or kept
		return in, err
	}
	in = state.Inputs(d.MountRoot)
	if claim, _ := state.Spec.SourceClaim(); claim != "" {
		source, err := d.FuseConfigs.Source(ctx, claim)
		if err != nil {
			return in, err
		}
		in.Source = &source
	}
	in.Secrets, err = d.FuseConfigs.Secrets(ctx, state.SecretRefs(in))
	return in, err
}
