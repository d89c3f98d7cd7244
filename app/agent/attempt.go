package agent

import (
	"context"
	"errors"
	"fmt"
	"time"

	rules "github.com/sluice/sluice/domain/agent"
	"github.com/sluice/sluice/ports"
)

// overdueAfter is how long a silent client counts as starting, and so how long it can hold back readiness.
const overdueAfter = 5 * time.Second

var errCatchingUp = errors.New("the client is uploading files that an earlier one left, and mounts when they are stored")

func silentFor(limit time.Duration) error {
	return fmt.Errorf("the client has not answered within %s: check that the node can reach the storage", limit)
}

// attend sees one attempt through to the exit of its client. running ends with the agent, wanted on release.
func (s *session) attend(running, wanted context.Context, attempt rules.Attempt) {
	ended := func(problem string) { s.send(running, func() rules.Steps { return s.ended(attempt, problem) }) }
	select {
	case <-time.After(attempt.Delay):
	case <-wanted.Done():
		return
	}
	leave, err := s.lanes[attempt.Lane].enter(wanted)
	if err != nil {
		return
	}
	defer leave()
	process, err := s.Launcher.Launch(wanted, attempt.Mount)
	if err != nil {
		ended(err.Error())
		return
	}
	s.tasks.Go(func() { s.killIfFrozen(attempt, process) })

	if err := s.awaitAnswer(wanted, attempt, process, leave); err != nil {
		// No reader has seen this client, so it has nothing to finish.
		process.Kill()
		<-process.Exited()
		ended(process.Explain(err))
		return
	}
	s.send(running, func() rules.Steps { return s.attach(attempt, process) })
	if attempt.Mount.Process.Cache != nil {
		s.tasks.Go(func() { s.measure(wanted, attempt, process) })
	}
	if s.serve(wanted, attempt, process) {
		ended("the client exited")
		return
	}
	retire(running, process)
}

func (s *session) awaitAnswer(wanted context.Context, attempt rules.Attempt, process ports.ClientProcess, mounted func()) error {
	overdue := time.AfterFunc(overdueAfter, func() {
		problem := silentFor(overdueAfter)
		if process.Uploading(wanted) {
			problem = errCatchingUp
		}
		s.send(wanted, func() rules.Steps { return s.supervision.Overdue(attempt.ID, problem.Error()) })
	})
	defer overdue.Stop()
	for {
		ctx, cancel := context.WithTimeout(wanted, s.StartTimeout)
		err := process.AwaitMount(ctx)
		mounted()
		// A new start would send the same file again from its first byte, and never get further.
		catchingUp := errors.Is(err, context.DeadlineExceeded) && process.Uploading(wanted)
		if err == nil {
			err = process.Prove(ctx)
		}
		if cancel(); !errors.Is(err, context.DeadlineExceeded) {
			return err
		} else if !catchingUp {
			return silentFor(s.StartTimeout)
		}
	}
}

// serve waits until the client exits or is no longer wanted.
func (s *session) serve(wanted context.Context, attempt rules.Attempt, process ports.ClientProcess) (exited bool) {
	audit := time.NewTicker(auditEvery)
	defer audit.Stop()
	for {
		select {
		case <-process.Exited():
			return true
		case <-wanted.Done():
			return false
		case <-audit.C:
			// A client normally exits when its connection is aborted, but a deadlocked one cannot.
			s.tasks.Go(func() {
				if process.Disconnected() && wanted.Err() == nil {
					s.Log.Warn("killing a client that has lost its connection", "mount", attempt.Mount.Name)
					process.Kill()
				}
			})
		}
	}
}

// retire sets no time limit while the agent runs, because readers may use a detached mount for as long as they like.
func retire(running context.Context, process ports.ClientProcess) {
	if running.Err() == nil {
		process.LetGo(running)
	}
	select {
	case <-process.Exited():
	case <-running.Done():
		grace, cancel := context.WithTimeout(context.WithoutCancel(running), StopGrace)
		defer cancel()
		process.Stop(grace)
	}
}

// killIfFrozen also covers clients that were let go, whose last readers would otherwise hang for good.
func (s *session) killIfFrozen(attempt rules.Attempt, process ports.ClientProcess) {
	var frozen <-chan time.Time
	for {
		select {
		case <-process.Exited():
			return
		case paused := <-process.Paused():
			frozen = nil
			if paused {
				frozen = time.After(s.FrozenAfter)
			}
		case <-frozen:
			s.Log.Warn("killing a frozen client", "mount", attempt.Mount.Name, "stoppedFor", s.FrozenAfter.String())
			process.Kill()
		}
	}
}
