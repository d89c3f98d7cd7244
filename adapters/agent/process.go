package agent

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/client"
)

var errExited = errors.New("the client exited without serving")

// process implements ports.ClientProcess.
type process struct {
	command
	launcher           *Launcher
	mount              client.Mount
	dirs               client.Dirs
	output             *output
	probing, measuring atomic.Bool
	volumeID           string // of a JuiceFS volume; guarded by measuring
	slot               *slot
	gone               chan struct{} // closed when it has exited and its slot is free for the next
	// discard is true if no later client should find the slot.
	discard atomic.Bool
}

func (p *process) Aside() string           { return p.dirs.Target }
func (p *process) Paused() <-chan bool     { return p.paused }
func (p *process) Exited() <-chan struct{} { return p.gone }
func (p *process) Kill()                   { p.signal(syscall.SIGKILL) }

func (p *process) AwaitMount(ctx context.Context) error {
	err := p.launcher.mounts.await(ctx, p.dirs.Target, p.exited)
	if errors.Is(err, errExited) {
		return p.exitError()
	}
	return err
}

func (p *process) exitError() error {
	if p.status.Exited() && p.status.ExitStatus() == 0 {
		return fmt.Errorf("%w (it must stay in the foreground)", errExited)
	}
	return fmt.Errorf("%w (%s)", errExited, p.outcome())
}

func (p *process) Explain(observed error) string {
	seen := p.output.redactor.Redact(observed.Error())
	cause := p.dirs.Explain(p.output.lastLines(), seen)
	if errors.Is(observed, errNoSource) && !strings.HasPrefix(cause, seen) {
		cause = p.dirs.Explain(nil, seen+": "+cause)
	}
	return p.mount.Process.Advise(cause)
}

func (p *process) LetGo(ctx context.Context) {
	if p.mount.Process.Spools && p.lives(ctx, spoolLinger) {
		p.awaitIdle(ctx, p.mayUpload)
	}
	if ctx.Err() != nil {
		return
	}
	p.discard.Store(true)
	if err := bounded(func() error { return linux.DetachAll(p.dirs.Target) }); err != nil {
		p.output.log.Error("cannot let a client go", "error", err)
	}
}

func (p *process) Stop(ctx context.Context) {
	p.signal(syscall.SIGCONT)
	if p.mount.Process.Spools {
		p.awaitIdle(ctx, p.Uploading)
	}
	p.signal(syscall.SIGTERM)
	select {
	case <-p.exited:
	case <-ctx.Done():
		p.Kill()
		<-p.exited
	}
}

// lives waits, and reports false as soon as the client exits or ctx ends.
func (p *process) lives(ctx context.Context, wait time.Duration) bool {
	select {
	case <-time.After(wait):
		return true
	case <-p.exited:
	case <-ctx.Done():
	}
	return false
}

func (p *process) cleanUp() {
	err := removeDirs(p.dirs)
	if p.slot != nil && p.slot.locked() {
		err = errors.Join(err, p.slot.release(p.discard.Load()))
	}
	if err != nil {
		p.output.log.Error("cannot clean up after a client", "error", err)
	}
}
