package gateway

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	rules "github.com/sluice/sluice/domain/datapath/gateway"
)

const (
	// pingAfter is how long a worker may be silent before it is asked whether it lives, and pingLimit its time to say
	// so. No limit on the answer itself could tell a frozen worker from a slow store.
	pingAfter, pingLimit = time.Second, 2 * time.Second
	// blockLimit is for a worker that has begun its answer, and so has the whole block.
	blockLimit = 10 * time.Second
)

var (
	errFrozen  = errors.New("it does not answer")
	errDamaged = errors.New("its copy of a block is damaged")
	// These two say nothing against the worker's other blocks.
	errFull    = errors.New("its cache is full")
	errRefused = errors.New("the store has refused it the block")
)

// workers is the shared cache, as one gateway sees it.
type workers struct {
	transport *http.Transport
	pings     singleflight.Group
	log       *slog.Logger
	// planned is true if the dataset has a shared cache, even one with no worker.
	planned atomic.Bool

	mu sync.Mutex
	rules.Workers
	skips map[rules.Worker]rules.Skip
	// givenUp has those that a load no longer waits for.
	givenUp map[rules.Worker]bool
}

func newWorkers(log *slog.Logger) *workers {
	return &workers{
		log:     log,
		skips:   map[rules.Worker]rules.Skip{},
		givenUp: map[rules.Worker]bool{},
		transport: &http.Transport{
			DialContext: (&net.Dialer{Timeout: pingLimit}).DialContext, MaxIdleConnsPerHost: 64,
			IdleConnTimeout: 20 * time.Second, DisableCompression: true,
		},
	}
}

// SetWorkers takes effect with the next block.
func (g *Gateway) SetWorkers(next rules.Workers) {
	w := g.workers
	w.mu.Lock()
	defer w.mu.Unlock()
	w.Workers = next
	w.planned.Store(true)
	maps.DeleteFunc(w.skips, func(old rules.Worker, _ rules.Skip) bool { return !slices.Contains(next.Members, old) })
}

// shares reports whether blocks go through workers. Those of SSE-C do not, since workers would see the key.
func (g *Gateway) shares() bool {
	g.workers.mu.Lock()
	defer g.workers.mu.Unlock()
	return len(g.workers.Members) > 0 && g.spec.CustomerKey == nil
}

func (w *workers) owners(block rules.Block) []rules.Worker {
	path, now := block.Path(), time.Now()
	w.mu.Lock()
	defer w.mu.Unlock()
	return rules.Owners(path, w.Members, func(member rules.Worker) bool { return w.skips[member].Over(now) })
}

func (w *workers) note(worker rules.Worker, failure error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	skip, failed := w.skips[worker]
	switch {
	case failure != nil && !failed:
		w.log.Warn("a cache worker fails, so its share is read elsewhere", "worker", worker.Name,
			"cause", innermost(failure).Error())
		fallthrough
	case failure != nil:
		w.skips[worker] = skip.Failed(time.Now())
	case failed && skip.Over(time.Now()):
		w.log.Info("a cache worker serves again", "worker", worker.Name)
		delete(w.skips, worker)
	}
}

// askWorkers fills into with the block, and returns nil if the bucket has to be asked.
func (g *Gateway) askWorkers(ctx context.Context, block rules.Block, into []byte) http.Header {
	for _, worker := range g.workers.owners(block) {
		header, err := g.askWorker(ctx, worker, block, into, false)
		if errors.Is(err, errDamaged) {
			header, err = g.askWorker(ctx, worker, block, into, true)
		}
		if _, unsigned := errors.AsType[*rules.Failure](err); unsigned || ctx.Err() != nil ||
			errors.Is(err, errFull) || errors.Is(err, errRefused) {
			return nil
		}
		g.workers.note(worker, err)
		if err == nil {
			g.movedAt.Store(time.Now().UnixNano())
			return header
		}
	}
	return nil
}

// askWorker with no into has the worker fetch the block and keep it.
func (g *Gateway) askWorker(
	ctx context.Context, worker rules.Worker, block rules.Block, into []byte, refetch bool,
) (http.Header, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	request, keys, err := g.requestFor(ctx, worker, block)
	if err != nil {
		return nil, err
	} else if into == nil {
		request.Method = http.MethodHead
	}
	if refetch {
		request.Header.Set(rules.RefetchHeader, "1")
	}
	watching := time.AfterFunc(pingAfter, func() { cancel(g.workers.watch(ctx, worker)) })
	defer watching.Stop()
	response, err := g.workers.transport.RoundTrip(request)
	if err != nil {
		return nil, causeOf(ctx, err)
	}
	defer response.Body.Close()
	header := response.Header
	proves := func(key string) bool { return strings.Contains(header.Get(rules.ProofHeader), rules.Proof(key)) }
	switch status := response.StatusCode; {
	case status == rules.StatusFull:
		return nil, errFull
	case status == rules.StatusRefused:
		return nil, errRefused
	case status != http.StatusOK:
		return nil, fmt.Errorf("it answers %s: see its log", response.Status)
	case !slices.ContainsFunc(keys, proves):
		return nil, errors.New("another pod has its address")
	case into == nil:
		return header, nil
	}
	defer time.AfterFunc(blockLimit, func() { cancel(errDamaged) }).Stop() // nginx falls silent where a file ends early
	if _, err := io.ReadFull(response.Body, into); err != nil {
		return nil, causeOf(ctx, err)
	} else if rules.Checksum(into) != header.Get(rules.SumHeader) {
		return nil, errDamaged
	}
	return header, nil
}

// requestFor signs a request for the store, which the worker makes only if it lacks the block.
func (g *Gateway) requestFor(
	ctx context.Context, worker rules.Worker, block rules.Block,
) (_ *http.Request, keys []string, _ error) {
	c := g.ranged(block.Key, block.Span())
	c.header.Set("If-Match", `"`+block.ETag+`"`)
	g.mu.Lock()
	storeKeys, region := g.keys, g.region
	g.mu.Unlock()
	signed, failure := g.prepare(ctx, c, nil, storeKeys, region)
	if failure != nil {
		return nil, nil, failure
	}
	path := block.Path()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+worker.Address+path, nil)
	if err != nil {
		return nil, nil, err
	}
	request.Header.Set(rules.SignedHeader,
		rules.Signed{Region: region, VirtualHost: c.VirtualHost, Header: signed.Header}.String())
	g.workers.mu.Lock()
	keys = g.workers.Keys
	g.workers.mu.Unlock()
	for _, key := range keys {
		request.Header.Set(rules.LinkHeader(key), rules.Link(key, path, time.Now()))
	}
	return request, keys, nil
}

// watch returns when the request has ended, or should.
func (w *workers) watch(ctx context.Context, worker rules.Worker) error {
	for limit := time.After(2 * readSilence); ; {
		if _, err, _ := w.pings.Do(worker.Address, func() (any, error) { return nil, w.ping(worker) }); err != nil {
			return errFrozen
		}
		select {
		case <-ctx.Done():
			return nil
		case <-limit:
			return errFrozen
		case <-time.After(pingAfter):
		}
	}
}

func (w *workers) ping(worker rules.Worker) error {
	caller := http.Client{Transport: w.transport, Timeout: pingLimit}
	response, err := caller.Head("http://" + worker.Address + rules.ReadyPath) //nolint:noctx // many requests share it
	if err != nil {
		return err
	}
	return response.Body.Close()
}
