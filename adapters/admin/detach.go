package admin

import (
	"context"
	"log/slog"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// Detach starts this program with those arguments, and leaves it running. The runtime waits for a hook's output to be
// closed, so the program gets that of the container's first process, or none.
func Detach(args ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	attr := &os.ProcAttr{Files: make([]*os.File, 3), Sys: &syscall.SysProcAttr{Setsid: true}}
	for i, name := range []string{os.DevNull, os.DevNull, "/proc/1/fd/2"} {
		if attr.Files[i], err = os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0); err != nil {
			attr.Files[i] = attr.Files[0]
		}
	}
	process, err := os.StartProcess(self, append([]string{self}, args...), attr)
	if err != nil {
		return err
	}
	return process.Release()
}

// Restart runs this program with those arguments again and again, since kubelet watches only a container's first
// process.
func Restart(ctx context.Context, args ...string) error {
	for ctx.Err() == nil {
		child := exec.CommandContext(ctx, "/proc/self/exe", args...) // which an upgrade cannot remove
		child.Args[0], child.Stderr = os.Args[0], os.Stderr
		slog.Warn("Sluice's agent has ended, and starts again", "cause", child.Run())
		time.Sleep(time.Second)
	}
	return ctx.Err()
}
