package agent

import (
	"context"
	"slices"
	"time"

	rules "github.com/sluice/sluice/domain/datapath/agent"
	"github.com/sluice/sluice/ports"
)

// holdWait bounds how long the readers of one mount wait for the writers of another.
const holdWait = time.Second

// handOver serves on until all mounts can be left to the next agent with no loss, and reports false if none is
// awaited. It has no limit: kubelet sets one, and the next agent then finds the mounts as after a kill.
func (s *session) handOver(running context.Context) bool {
	for told := false; s.Successor != nil && running.Err() == nil && s.Successor.Awaited(); told = true {
		s.send(running, func() rules.Steps { s.stopping = true; s.takeOrders(nil); return rules.Steps{} })
		if s.holdAll(running) {
			s.Log.Info("leaving the mounts to the next agent")
			return true
		} else if !told {
			s.Log.Warn("waiting for written files to be closed and stored; to kill this container fails their writers")
		}
	}
	return false
}

// holdAll holds all mounts or none. Those that are written to come first, so that the others seldom wait in vain.
func (s *session) holdAll(running context.Context) bool {
	mounts := s.statuses.relayed()
	if s.statuses.sum(false, time.Now()).Unstored.Any() {
		for _, mount := range mounts {
			mount.UploadNow(running)
		}
		time.Sleep(drainPoll)
		return false
	}
	held := 0
	for _, mount := range mounts {
		wait, cancel := context.WithTimeout(running, holdWait)
		quiet := mount.Hold(wait)
		cancel()
		if !quiet {
			break
		}
		held++
	}
	// The close that has made a mount quiet may have left data to upload, for which no reader should wait.
	if held == len(mounts) && !slices.ContainsFunc(mounts,
		func(m ports.RelayedMount) bool { return m.Status(running).Unstored.Any() }) {
		return true
	}
	for _, mount := range mounts[:held] {
		mount.Continue()
	}
	time.Sleep(drainPoll)
	return false
}

// relayed returns the mounts that have a relay, those with a writer first.
func (t *statusTable) relayed() (mounts []ports.RelayedMount) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, e := range t.entries {
		if e.relayed != nil && e.status.Writing {
			mounts = slices.Insert(mounts, 0, e.relayed)
		} else if e.relayed != nil {
			mounts = append(mounts, e.relayed)
		}
	}
	return mounts
}

// hasDirect reports whether some mount would end with its client.
func (t *statusTable) hasDirect() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, e := range t.entries {
		if e.mount.Relay == nil {
			return true
		}
	}
	return false
}
