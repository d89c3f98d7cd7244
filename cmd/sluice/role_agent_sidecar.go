package main

import (
	"context"
	"errors"
	"fmt"
	"path"

	"github.com/sluice/sluice/adapters/host"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/app/agent"
	usecase "github.com/sluice/sluice/app/sidecar"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
	"github.com/sluice/sluice/domain/node/mount"
)

func runSidecar(ctx context.Context, supervisor agent.Supervisor, f *agentFlags, mountRoot dataset.MountRoot) error {
	mounts, err := host.NewMounts()
	if err != nil {
		return err
	}
	mounts.Served = true
	space := host.SidecarDir{Mounts: mounts, Dir: mount.SidecarDir(f.sidecarDir), ReadyFile: fusepod.ReadyFile}
	keeper := &usecase.Views{
		AgentRoot: supervisor.Root, AgentReports: supervisor.Reports, Space: space, Dir: space.Dir,
		Failed: func(err error) { supervisor.Log.Warn(err.Error()) },
	}
	var ok bool
	keeper.DatasetDir, ok = mountRoot.DirOf(f.mountPoint)
	if !ok {
		return errors.New("in a sidecar, --mount-point must be a dataset's root below --mount-root")
	}
	for _, text := range f.views {
		view, err := sidecar.ParseView(text)
		if err != nil {
			return err
		}
		keeper.Wanted = append(keeper.Wanted, view)
	}
	if err := space.Claim(ctx); err != nil {
		return fmt.Errorf("claim a directory on the node: %w", err)
	}
	if f.skipWait {
		if err := keeper.SkipWait(ctx); err != nil {
			return err
		}
	}
	go func() {
		if _, err := host.RemoveAbandonedSidecars(ctx, path.Dir(f.sidecarDir)); err != nil {
			supervisor.Log.Warn("cannot remove what other sidecars have left", "error", err.Error())
		}
	}()
	supervisor.Root, supervisor.Reports = keeper, keeper
	if err := supervisor.Run(ctx); ctx.Err() == nil || !keeper.Announced() {
		return err // the views stay, for the restarted container to stack on
	}
	return host.RemoveSidecarDir(context.WithoutCancel(ctx), space.Dir)
}
