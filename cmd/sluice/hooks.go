package main

import (
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice/adapters/host"
	"github.com/sluice/sluice/adapters/kube/fusepod"
)

// preStopCommand is named in the spec of running FUSE pods, which call the newest binary, so its flags must stay.
func preStopCommand() *cobra.Command {
	hook := host.PreStop{PodUID: os.Getenv(fusepod.PodUIDVariable)}
	command := &cobra.Command{
		Use: "pre-stop --mount-point=DIR [--unmount | -- COMMAND...]", Short: "The preStop hook of a FUSE container",
		Hidden: true,
		RunE: func(command *cobra.Command, args []string) (err error) {
			if hook.Root, err = hostDirectory("--mount-point", hook.Root); err != nil {
				return err
			}
			hook.Then = args
			return hook.Run(command.Context())
		},
	}
	command.Flags().StringVar(&hook.Root, "mount-point", "", "the dataset's root")
	command.Flags().BoolVar(&hook.Unmount, "unmount", false, "unmount the dataset afterwards")
	return command
}

func postStartCommand() *cobra.Command {
	// kubelet refreshes no volume while the hook runs, so a corrected key waits for this.
	const limit = 30 * time.Second
	var readyFile string
	command := &cobra.Command{
		Use: "post-start [-- COMMAND...]", Short: "The postStart hook of an agent-run sidecar", Hidden: true,
		RunE: func(command *cobra.Command, args []string) error {
			if err := host.AwaitFile(command.Context(), readyFile, limit); err != nil || len(args) == 0 {
				return err
			}
			return host.RunHook(command.Context(), args)
		},
	}
	command.Flags().StringVar(&readyFile, "ready-file", fusepod.ReadyFile, "the file that says that the dataset serves")
	return command
}

func installCommand() *cobra.Command {
	return &cobra.Command{
		Use: "install DIR", Short: "Copy this program into a directory", Hidden: true, Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return host.CopySelf(args[0]) },
	}
}
