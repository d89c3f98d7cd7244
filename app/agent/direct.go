package agent

import (
	"context"
	"time"

	rules "github.com/sluice/sluice/domain/datapath/agent"
	"github.com/sluice/sluice/ports"
)

// runDirect runs a client that mounts by itself. Its death ends the attempt.
func (s *session) runDirect(running, wanted context.Context, attempt rules.Attempt, ended func(problem string)) {
	process, err := start(wanted, s, attempt, func() (ports.DirectClient, error) {
		return s.Launcher.Launch(wanted, attempt.Mount)
	})
	if err != nil {
		ended(err.Error())
		return
	}
	defer s.watch(running, attempt, process)()
	s.send(running, func() rules.Steps { return s.attach(attempt, process) })
	if s.serve(wanted, attempt, process) {
		ended("the client exited")
		return
	}
	// There is no time limit while the agent runs, because readers may use a detached mount for as long as they like.
	if running.Err() == nil {
		process.Detach(running)
	}
	select {
	case <-process.Exited():
	case <-running.Done():
		s.awaitReleased(running, attempt, process)
		stop(running, process)
	}
}

// releaseWait keeps busy readers from holding up the end.
const releaseWait = 2 * time.Second

// awaitReleased is awaitStored that looks again while a request is unanswered. rclone uploads within a file's release,
// and for a moment before that the file is neither open nor counted.
func (s *session) awaitReleased(running context.Context, attempt rules.Attempt, process ports.DirectClient) {
	for limit := time.Now().Add(releaseWait); ; time.Sleep(drainPoll) {
		releasing := attempt.Mount.WritesBack() && process.Waiting()
		s.awaitStored(running, attempt, process, process.Exited())
		if !releasing || time.Now().After(limit) {
			return
		}
	}
}

// serve waits until the client exits or is no longer wanted.
func (s *session) serve(wanted context.Context, attempt rules.Attempt, process ports.DirectClient) (exited bool) {
	resync := time.NewTicker(resyncEvery)
	defer resync.Stop()
	for {
		select {
		case <-process.Exited():
			return true
		case <-wanted.Done():
			return false
		case <-resync.C:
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
