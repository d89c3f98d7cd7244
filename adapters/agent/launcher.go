package agent

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/cache"
	"github.com/sluice/sluice/domain/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/ports"
)

// Launcher implements ports.ClientLauncher. A process may have only one, since it reaps all children.
type Launcher struct {
	// HostDirs maps the cache directories that are on the node to their paths there.
	HostDirs map[string]string

	private string // a tmpfs that propagates nowhere, for mounts and private files
	scratch string // on disk
	log     *slog.Logger
	reaper  *reaper
	mounts  *mountWatch
	runs    sync.WaitGroup
	stop    context.CancelFunc
}

// OpenLauncher prepares workDir, which must be in the container's own file system.
func OpenLauncher(workDir string, log *slog.Logger) (*Launcher, error) {
	workDir, err := makeRealDir(workDir)
	if err != nil {
		return nil, err
	}
	l := &Launcher{private: filepath.Join(workDir, "private"), scratch: filepath.Join(workDir, "scratch"), log: log}
	if err := errors.Join(l.detachPrivate(), os.MkdirAll(l.private, 0o700), os.MkdirAll(l.scratch, 0o700)); err != nil {
		return nil, err
	}
	if err := mountTmpfs("sluice-private", l.private, 0, "mode=0700"); err != nil {
		return nil, err
	}
	if err := unix.Mount("", l.private, "", unix.MS_PRIVATE, ""); err != nil {
		return nil, fmt.Errorf("make %s private: %w", l.private, err)
	}
	ctx, stop := context.WithCancel(context.Background())
	l.reaper, l.mounts, l.stop = newReaper(), watchMounts(ctx), stop
	go l.reaper.run(ctx)
	return l, nil
}

// Close must follow the exit of every client.
func (l *Launcher) Close() error {
	l.runs.Wait()
	l.stop()
	return l.detachPrivate()
}

func (l *Launcher) detachPrivate() error {
	return bounded(func() error { return linux.DetachAll(l.private) })
}

// Launch implements ports.ClientLauncher.
func (l *Launcher) Launch(ctx context.Context, mount client.Mount) (ports.ClientProcess, error) {
	p := l.newProcess(mount)
	if err := p.launch(ctx); err != nil {
		p.cleanUp()
		return nil, err
	}
	l.runs.Go(func() {
		<-p.exited
		p.output.log.Info("client is gone", "outcome", p.outcome())
		// Before anyone hears of the exit, or the next client would start with another slot and miss this one's unsent files.
		if p.slot != nil && !p.discard.Load() {
			p.slot.unlock()
		}
		close(p.gone)
		p.cleanUp()
	})
	return p, nil
}

func (l *Launcher) newProcess(mount client.Mount) *process {
	run := rand.Text()
	return &process{
		launcher: l,
		mount:    mount,
		gone:     make(chan struct{}),
		dirs: client.Dirs{
			Target:  filepath.Join(l.private, run+".mount"),
			Files:   filepath.Join(l.private, run+".files"),
			Scratch: filepath.Join(l.scratch, run+".scratch"),
		},
		output: &output{log: l.log.With("mount", mount.Name), redactor: mount.Process.Redactor(os.Environ())},
	}
}

// launch returns an error that is fit for a report.
func (p *process) launch(ctx context.Context) error {
	plan := &p.mount.Process
	err := makeDirs(p.dirs, plan.Files)
	if spec := plan.Cache; err == nil && spec != nil && spec.Kind == cache.Rclone && len(spec.Roots) > 0 {
		if p.slot, err = takeSlot(ctx, *spec, p.mount.ReadOnly); err == nil {
			plan.Env = dataset.Overlay(plan.Env, map[string]string{"RCLONE_CACHE_DIR": p.slot.path()})
			p.discard.Store(p.slot.fresh)
		}
	}
	if err == nil {
		if err := p.runSteps(ctx); err != nil {
			return err
		}
		p.command, err = p.start(plan.Args)
	}
	if err != nil {
		return errors.New(p.Explain(err))
	}
	return nil
}
