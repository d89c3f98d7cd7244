package main

import (
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"path"
	"syscall"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/adapters/agent"
	"github.com/sluice/sluice/domain/fuseconfig"
)

func setUpCommand() *cobra.Command {
	return &cobra.Command{
		Use: "set-up DIR", Short: "Prepare a dataset's storage, with DIR for private files", Hidden: true,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			ctx, stop := signal.NotifyContext(command.Context(), syscall.SIGTERM)
			defer stop()
			err := agent.SetUp(ctx, path.Join(fuseconfig.Dir, fuseconfig.PlanFile), args[0],
				slog.New(slog.NewJSONHandler(os.Stderr, nil)))
			if err != nil {
				return errors.Join(err, os.WriteFile(corev1.TerminationMessagePathDefault, []byte(err.Error()), 0o644))
			}
			return nil
		},
	}
}

// servingCommand is named in the spec of running workers, which call the newest binary, so its arguments must stay.
func servingCommand() *cobra.Command {
	return &cobra.Command{
		Use: "serving REPORT", Short: "The startup probe of a worker", Hidden: true, Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return agent.CheckReport(args[0]) },
	}
}
