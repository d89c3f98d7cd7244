package agent

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/sluice/sluice/domain/datapath/client"
)

// exitGrace is how long a client that has given up gets to exit, since its exit says more than a broken call does.
const exitGrace = time.Second

var (
	errExited   = errors.New("the client exited without serving")
	errNoSource = errors.New("check that what mountPoint names exists")
)

// process is one run of a client, with or without a relay.
type process struct {
	command
	launcher *Launcher
	mount    client.Mount
	dirs     client.Dirs
	output   *output
	gone     chan struct{} // closed when it has exited, and the next may start
	// file is zero unless the source is a single one, and listedAt is when that was listed, in Unix nanoseconds.
	file     client.OneFile
	listedAt atomic.Int64
}

func (p *process) Paused() <-chan bool { return p.paused }

func (p *process) Exited() <-chan struct{} { return p.gone }

func (p *process) Kill() { p.signal(syscall.SIGKILL) }

// launch calls prepare once the directories are there. Its error is fit for a report.
func (p *process) launch(ctx context.Context, prepare func() error) (err error) {
	defer func() {
		if err != nil {
			p.cleanUp()
		}
	}()
	if err = makeDirs(p.dirs, p.mount.Process.Files); err == nil {
		err = prepare()
	}
	if err == nil {
		if err := p.runSteps(ctx); err != nil {
			return err
		}
		p.command, err = p.start(p.mount.Process.Args, nil)
	}
	if err != nil {
		return errors.New(p.Explain(err))
	}
	return nil
}

// follow calls ended when the client has exited, before anyone hears of that.
func (p *process) follow(ended func()) {
	p.launcher.runs.Go(func() {
		<-p.exited
		p.output.log.Info("client is gone", "outcome", p.outcome())
		ended()
		close(p.gone)
		p.cleanUp()
	})
}

func (p *process) exitError() error {
	if p.status.Exited() && p.status.ExitStatus() == 0 {
		return fmt.Errorf("%w (it must stay in the foreground)", errExited)
	}
	return fmt.Errorf("%w (%s)", errExited, p.outcome())
}

// orExit returns the client's exit in place of err, if that comes soon.
func (p *process) orExit(ctx context.Context, err error) error {
	if !p.lives(ctx, exitGrace) && ctx.Err() == nil {
		return p.exitError()
	}
	return err
}

func (p *process) confirmEmpty(ctx context.Context) error {
	if len(p.mount.Process.ConfirmEmpty) == 0 {
		return nil
	}
	err := p.run(ctx, p.mount.Process.ConfirmEmpty, nil)
	if _, failed := errors.AsType[exitError](err); failed {
		return errNoSource
	}
	return err
}

func (p *process) Explain(observed error) string {
	seen := p.output.redactor.Redact(observed.Error())
	cause := p.dirs.Explain(p.output.lastLines(), seen)
	if errors.Is(observed, errNoSource) && !strings.HasPrefix(cause, seen) {
		cause = p.dirs.Explain(nil, seen+": "+cause)
	}
	return p.mount.Process.Advise(cause)
}

// awaitExit kills the client when ctx ends.
func (p *process) awaitExit(ctx context.Context) {
	p.signal(syscall.SIGCONT)
	select {
	case <-p.exited:
	case <-ctx.Done():
		p.Kill()
	}
	<-p.gone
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
	if err := p.launcher.removeDirs(p.dirs); err != nil {
		p.output.log.Error("cannot clean up after a client", "error", err)
	}
}
