package agent

import (
	"log/slog"
	"slices"
	"sync"

	"github.com/sluice/sluice/adapters/gateway"
	"github.com/sluice/sluice/domain/datapath/client"
	rules "github.com/sluice/sluice/domain/datapath/gateway"
)

// gateways keeps all of an agent's gateways, also those of replaced mounts, with the workers of the latest plan.
type gateways struct {
	mu      sync.Mutex
	running []*gateway.Gateway
	workers *rules.Workers
}

func (all *gateways) follow(workers *rules.Workers) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.workers = workers
	all.update()
}

func (all *gateways) update() {
	for _, g := range all.running {
		if all.workers != nil {
			g.SetWorkers(*all.workers)
		}
	}
}

func (all *gateways) open(mount client.Mount, log *slog.Logger) (*gateway.Gateway, error) {
	g, err := gateway.Open(*mount.Gateway, mount.ReadOnly, log)
	if err != nil {
		return nil, err
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	all.running = append(all.running, g)
	all.update()
	return g, nil
}

func (all *gateways) close(g *gateway.Gateway) {
	g.Close()
	all.mu.Lock()
	defer all.mu.Unlock()
	all.running = slices.DeleteFunc(all.running, func(other *gateway.Gateway) bool { return other == g })
}
