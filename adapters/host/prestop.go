package host

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path"
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/nodemount"
)

// PreStop is the FUSE container's preStop hook. It waits while the node plugin says that readers must go first.
type PreStop struct {
	Root, PodUID string
	// Then is the user's own hook. Without one, Unmount asks for the dataset to be unmounted.
	Then    []string
	Unmount bool
}

// Run ends at the latest when kubelet kills the container.
func (h PreStop) Run(ctx context.Context) error {
	const recheck = 50 * time.Millisecond
	signal := h.readSignal()
	for start := time.Now(); signal.Waits(h.PodUID, time.Since(start)); signal = h.readSignal() {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(recheck):
		}
	}
	switch {
	case signal.Supersedes(h.PodUID):
		return nil
	case len(h.Then) > 0:
		return RunHook(ctx, h.Then)
	case h.Unmount:
		return detachAll(ctx, h.Root)
	}
	return nil
}

// RunHook runs a user's own hook.
func RunHook(ctx context.Context, args []string) error {
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	return command.Run()
}

// readSignal is empty, and so holds nothing, where no node plugin has left one.
func (h PreStop) readSignal() nodemount.ExitSignal {
	var signal nodemount.ExitSignal
	text, err := os.ReadFile(path.Join(dataset.StateDirBeside(h.Root), dataset.ExitFile))
	if err != nil || json.Unmarshal(text, &signal) != nil {
		return nodemount.ExitSignal{}
	}
	return signal
}
