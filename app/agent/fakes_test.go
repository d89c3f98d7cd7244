package agent_test

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/sluice/sluice/domain/cache"
	"github.com/sluice/sluice/domain/client"
	"github.com/sluice/sluice/ports"
)

// node is every port of the agent, in memory. A client behaves as its program's name says.
type node struct {
	plans chan client.Plan

	mu        sync.Mutex
	report    *client.Report
	mounts    map[string]string
	processes []*process
	rootErr   error
	warmings  []context.Context
}

func (n *node) Watch(ctx context.Context, changed func(client.Plan)) error {
	for {
		select {
		case plan, open := <-n.plans:
			if !open {
				return errors.New("the watch broke")
			}
			changed(plan)
		case <-ctx.Done():
			return nil
		}
	}
}

func (n *node) locked(change func()) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	change()
	return nil
}

func (n *node) Publish(report client.Report) error { return n.locked(func() { n.report = &report }) }
func (n *node) Withdraw() error                    { return n.locked(func() { n.report = nil }) }
func (n *node) Close() error                       { return n.locked(func() { clear(n.mounts) }) }

func (n *node) changeRoot(change func()) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.rootErr == nil {
		change()
	}
	return n.rootErr
}

func (n *node) Attach(path, aside string) error {
	return n.changeRoot(func() { n.mounts[path] = aside })
}

func (n *node) Retain(paths []string) error {
	return n.changeRoot(func() { maps.DeleteFunc(n.mounts, func(path, _ string) bool { return !slices.Contains(paths, path) }) })
}

func (n *node) Mounted() (paths []string, err error) {
	err = n.locked(func() { paths = slices.Collect(maps.Keys(n.mounts)) })
	return paths, err
}

func (n *node) Launch(_ context.Context, mount client.Mount) (ports.ClientProcess, error) {
	p := &process{program: mount.Process.Args[0], paused: make(chan bool), answer: make(chan struct{})}
	p.life, p.exit = context.WithCancelCause(context.Background())
	return p, n.locked(func() {
		p.aside = strconv.Itoa(len(n.processes))
		n.processes = append(n.processes, p)
	})
}

var (
	errKilled  = errors.New("killed")
	errStopped = errors.New("stopped")
)

type process struct {
	program, aside string
	life           context.Context
	exit           context.CancelCauseFunc
	paused         chan bool
	answer         chan struct{} // ends the wait of a "hangs"
	letGo          bool
	cached         atomic.Int64
	uploading      atomic.Bool
}

func (p *process) Aside() string                 { return p.aside }
func (p *process) Paused() <-chan bool           { return p.paused }
func (p *process) Exited() <-chan struct{}       { return p.life.Done() }
func (p *process) Disconnected() bool            { return p.program == "aborted" }
func (p *process) Explain(observed error) string { return observed.Error() }
func (p *process) LetGo(context.Context)         { p.letGo = true }
func (p *process) Kill()                         { p.exit(errKilled) }
func (p *process) end() error                    { return context.Cause(p.life) }

func (p *process) Uploading(context.Context) bool { return p.uploading.Load() }

func (p *process) Measure(context.Context) (client.Usage, error) {
	return client.Usage{Cache: &cache.Figures{Cached: p.cached.Load()}}, nil
}

func (p *process) AwaitMount(ctx context.Context) error {
	if p.program != "hangs" {
		return nil
	}
	select {
	case <-p.answer:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *process) Prove(context.Context) error {
	if p.program == "fails" {
		return errors.New("wrong key")
	}
	return nil
}

func (p *process) Stop(ctx context.Context) {
	if p.program == "stubborn" {
		<-ctx.Done()
		p.Kill()
	}
	p.exit(errStopped)
}
