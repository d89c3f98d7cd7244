// Package node holds the node plugin's use cases: publishing a dataset to a pod, and tending it afterwards.
package node

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/ports"
)

// Ports is what the node plugin works through.
type Ports struct {
	Mounts      ports.HostMounts
	DatasetDirs ports.DatasetDirs
	Agents      ports.Agents
	Caches      ports.Caches
	Targets     ports.Targets
	Ledger      ports.Ledger
	Cluster     ports.Cluster
	// Containers is nil if the plugin may not enter containers.
	Containers ports.Containers
}

// Settings are the node plugin's install-wide choices.
type Settings struct {
	Node        string
	MountRoot   dataset.MountRoot
	Method      mountmode.Method
	FrozenAfter time.Duration
	// PublishWait bounds one call of Publish. It is well below kubelet's two minutes, because a pod cannot
	// be deleted while the call lasts.
	PublishWait time.Duration
	// AgentProblem, if set, says why no agent can run on this node.
	AgentProblem string
}

// Service is the node plugin. Each dataset has a goroutine of its own, so that none holds up another.
type Service struct {
	Ports
	Settings
	log         *slog.Logger
	lifetime    context.Context
	running     sync.WaitGroup
	ledgerCache *ledgerCache
	// reported is called when a dataset's Report changes.
	reported func(dataset.Key)

	mu    sync.Mutex
	loops map[dataset.Dir]*datasetLoop
	swept bool
}

// New returns a service that works until lifetime ends.
func New(lifetime context.Context, p Ports, settings Settings, log *slog.Logger, reported func(dataset.Key)) (*Service, error) {
	book, err := openLedgerCache(p.Ledger)
	if err != nil {
		return nil, fmt.Errorf("read the node's ledger: %w", err)
	}
	return &Service{Ports: p, Settings: settings, log: log, lifetime: lifetime, ledgerCache: book, reported: reported, loops: map[dataset.Dir]*datasetLoop{}}, nil
}

// Wait returns when all work has stopped after the end of the lifetime.
func (s *Service) Wait() { s.running.Wait() }

// SetNodeMount passes on a record. Last is the report that the record holds.
func (s *Service) SetNodeMount(a nodemount.Spec, last nodemount.Status) {
	s.edit(s.MountRoot.Dir(a.Engine, a.Dataset), last, func(t *datasetLoop) {
		if t.spec == nil {
			t.cacheDirs, t.lastStats = last.CacheDirs, last.Cache
		}
		t.spec = &a
	})
}

// DeleteNodeMount says that a dataset's record is gone.
func (s *Service) DeleteNodeMount(key dataset.Key) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for dir, t := range s.loops {
		if dir.Dataset == key {
			t.spec, t.status = nil, nil
			t.wake()
		}
	}
}

// Status returns what is true of the latest assignment, once there is something to say.
func (s *Service) Status(a nodemount.Spec) (nodemount.Status, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := s.loops[s.MountRoot.Dir(a.Engine, a.Dataset)]
	if t == nil || t.status == nil || (t.status.State == nodemount.Released) != a.Released {
		return nodemount.Status{}, false
	}
	return *t.status, true
}

// Sweep looks at every dataset directory on the node, and so removes those that no record speaks for.
// It must follow the first Assign of every record.
func (s *Service) Sweep() error {
	s.mu.Lock()
	s.swept = true
	s.mu.Unlock()
	s.MountsChanged()
	homes, err := s.DatasetDirs.List()
	for _, dir := range homes {
		s.edit(dir, nodemount.Status{}, func(*datasetLoop) {})
	}
	return err
}

// MountsChanged says that the mount table has changed.
func (s *Service) MountsChanged() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, t := range s.loops {
		t.wake()
	}
}

// edit changes a tender's inputs and wakes it, starting it if need be.
func (s *Service) edit(dir dataset.Dir, last nodemount.Status, change func(*datasetLoop)) *datasetLoop {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := s.loops[dir]
	if t == nil {
		t = newDatasetLoop(s, dir, last)
		s.loops[dir] = t
		s.running.Go(t.run)
	}
	change(t)
	t.wake()
	return t
}
