package agent

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/ports"
)

const (
	// listDeadline is a backstop for a caller that sets none.
	listDeadline  = time.Hour
	probeDeadline = 2 * time.Second
	// spoolLinger lets the node plugin move readers to the new mount, after which they open no more files here.
	spoolLinger = 2 * time.Second
	spoolPoll   = 250 * time.Millisecond
)

// directClient implements ports.DirectClient.
type directClient struct {
	*process
	meter   *meter
	slot    *slot
	probing atomic.Bool
	// leftovers is nil with no slot.
	leftovers *leftovers
}

// Launch implements ports.ClientLauncher.
func (l *Launcher) Launch(ctx context.Context, mount client.Mount) (ports.DirectClient, error) {
	if l.plugin != nil {
		return nil, errors.New("a client with no relay needs a privileged pod, which is on its way")
	}
	d := &directClient{process: l.newProcess(mount)}
	d.meter = newMeter(d.process, mounted(d.dirs.Target), &volume{})
	free := func() {
		if d.slot != nil {
			d.slot.release(d.output.log)
		}
	}
	if err := d.launch(ctx, func() (err error) {
		if spec := mount.Process.Cache; spec != nil && spec.Kind == cache.Rclone && len(spec.Roots) > 0 {
			if d.slot, err = takeSlot(ctx, *spec, mount.ReadOnly); err == nil {
				err = d.slot.prepare(ctx, d.process)
			}
		}
		return err
	}); err != nil {
		free()
		return nil, err
	}
	d.follow(free)
	return d, nil
}

func (d *directClient) StagingPath() string { return d.dirs.Target }

func (d *directClient) Wrote() <-chan struct{} { return nil }

func (d *directClient) CatchingUp() bool { return false }

func (d *directClient) Measure(ctx context.Context) (client.Usage, error) { return d.meter.usage(ctx) }

func (d *directClient) Status(ctx context.Context) (status client.Status) {
	if d.mount.WritesBack() {
		status.Unstored = d.meter.unstored(ctx)
	}
	if d.leftovers != nil {
		status = d.leftovers.addTo(status)
	}
	return status
}

func (d *directClient) AwaitMount(ctx context.Context) error {
	err := d.launcher.mounts.await(ctx, d.dirs.Target, d.exited)
	if errors.Is(err, errExited) {
		return d.exitError()
	}
	return err
}

func (d *directClient) Verify(ctx context.Context) error {
	empty, err := d.listsNothing(ctx)
	if err == nil && empty {
		err = d.confirmEmpty(ctx)
	}
	if err == nil {
		err = d.launcher.calls.Run(d.secureMount)
	}
	if err == nil && d.slot != nil {
		d.slot.discard.Store(false)
		d.leftovers = newLeftovers(d.process, d.slot)
		go d.leftovers.catchUp(context.Background())
	}
	if errors.Is(err, linux.ErrUnmounted) || linux.Disconnected(err) {
		return d.orExit(ctx, err)
	}
	return err
}

func (d *directClient) secureMount() error {
	return linux.AtMount(d.dirs.Target, func(staged linux.MountPoint) error {
		if !d.mount.ReadOnly {
			return nil
		}
		// The superblock's flag covers every copy of the mount, and a client that ignores its own.
		return staged.SetFileSystemReadOnly(true)
	})
}

func (d *directClient) listsNothing(ctx context.Context) (bool, error) {
	err := linux.Bounded(ctx, listDeadline, func() error {
		dir, err := os.OpenFile(d.dirs.Target, os.O_RDONLY|syscall.O_DIRECTORY, 0)
		if err != nil {
			return err
		}
		defer dir.Close()
		_, err = dir.Readdirnames(1)
		return err
	})
	if errors.Is(err, io.EOF) {
		return true, nil
	}
	return false, listingError(err)
}

func listingError(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return fmt.Errorf("listing the new mount failed: %w", errno)
	}
	return err
}

// Disconnected has at most one call in flight, since each one that hangs costs a thread.
func (d *directClient) Disconnected() bool {
	if !d.probing.CompareAndSwap(false, true) {
		return false
	}
	return linux.Disconnected(linux.Bounded(context.Background(), probeDeadline, func() error {
		defer d.probing.Store(false)
		return linux.At(d.dirs.Target, linux.MountPoint.Probe)
	}))
}

func (d *directClient) Waiting() bool {
	control, err := d.launcher.fuseControl()
	if err != nil {
		return true // which costs only a wait
	}
	device, err := linux.FuseDevice(d.dirs.Target)
	return err == nil && control.Waiting(device)
}

// Detach waits while a client may still get data to write back, since the last close would end it. It takes two idle
// looks in a row, because a file is neither open nor counted just after its close.
func (d *directClient) Detach(ctx context.Context) {
	if d.mount.WritesBack() && d.lives(ctx, spoolLinger) {
		for idle := 0; idle < 2 && d.lives(ctx, spoolPoll); {
			idle++
			if d.meter.inUse(ctx) || d.meter.unstored(ctx).Any() {
				idle = 0
			}
		}
	}
	if ctx.Err() == nil {
		d.slot.discardAtRelease()
		if err := d.launcher.calls.Run(func() error { return linux.DetachAll(d.dirs.Target) }); err != nil {
			d.output.log.Error("cannot detach a client", "error", err)
		}
	}
}

func (d *directClient) Stop(ctx context.Context) {
	d.signal(syscall.SIGTERM)
	d.awaitExit(ctx)
}

// mounted is a client's root, reached through the kernel.
type mounted string

func (m mounted) ReadFile(name string, limit int) (content []byte, err error) {
	err = linux.InOwnNamespace(func() error {
		file, err := linux.OpenBeneath(string(m), name)
		if err != nil {
			return err
		}
		defer file.Close()
		content, err = io.ReadAll(io.LimitReader(file, int64(limit)))
		return err
	})
	return content, err
}

func (m mounted) Used() (bytes, files float64, err error) {
	var usage unix.Statfs_t
	err = unix.Statfs(string(m), &usage)
	return (float64(usage.Blocks) - float64(usage.Bfree)) * float64(usage.Bsize), float64(usage.Files) -
		float64(usage.Ffree), err
}
