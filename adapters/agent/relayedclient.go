package agent

import (
	"context"
	"errors"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sluice/sluice/adapters/relay"
	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	rules "github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/ports"
)

// exitTimeout is how long a client may outlive its connection. JuiceFS closes its session then.
const exitTimeout = 2 * time.Second

// relayedClient implements ports.ClientProcess.
type relayedClient struct {
	*process
	relayed *relayedMount
	// connection, meter and failure are set before initialized is closed.
	initialized chan struct{}
	connection  *relay.Client
	meter       *meter
	failure     error
	catchingUp  atomic.Bool
	// serving is held by whatever must end before the next client starts.
	serving sync.Mutex
}

func (m *relayedMount) Launch(ctx context.Context) (ports.ClientProcess, error) {
	c := &relayedClient{process: m.launcher.newProcess(m.mount), relayed: m, initialized: make(chan struct{})}
	c.mount.Process.Env["PATH"] = m.launcher.fusermount.dir + ":" + c.mount.Process.Variable(os.Environ(), "PATH")
	listener, err := relay.Listen(c.dirs.Target)
	if err != nil {
		return nil, err
	}
	restoreHelpers := func() {}
	started := func() { restoreHelpers(); listener.Close() }
	if err := c.launch(ctx, func() (err error) {
		switch m.mount.Relay.Kind {
		case rules.Rclone:
			if err = c.askIfFile(ctx); err == nil {
				err = m.cache.prepare(ctx, c.process)
			}
		case rules.JuiceFS:
			// The locks belong to the dead client's session, and would stand in the way until that expires.
			if session := m.relay.Session(); session != 0 && m.relay.ResumesLocks() {
				c.mount.Process.Env["_JFS_META_SID"] = strconv.FormatUint(session, 10)
			}
		default:
			if m.launcher.plugin == nil { // otherwise the pod's own volumes hide them
				restoreHelpers, err = m.launcher.fusermount.bindOverHelpers()
			}
		}
		return err
	}); err != nil {
		started()
		return nil, err
	}
	m.client.Store(c)
	life, end := context.WithCancel(context.Background())
	go func() {
		defer close(c.initialized)
		c.connection, c.failure = m.relay.Accept(life, listener)
		started()
		if c.failure == nil {
			c.meter = newMeter(c.process, c.connection, &m.volume)
		}
		if c.failure == nil && m.cache != nil {
			c.failure = m.cache.started(life, c)
		}
	}()
	c.follow(func() {
		end()
		<-c.initialized
		if c.connection != nil {
			c.connection.Close()
		}
		c.serving.Lock() // for good, so that it cannot begin to serve now
	})
	return c, nil
}

func (c *relayedClient) CatchingUp() bool { return c.catchingUp.Load() }

func (c *relayedClient) Measure(ctx context.Context) (client.Usage, error) {
	if c.relayed.cache.bypassed() {
		return client.Usage{Cache: &cache.Stats{}}, nil
	}
	return c.meter.usage(ctx)
}

func (c *relayedClient) AwaitMount(ctx context.Context) error {
	select {
	case <-c.initialized:
	case <-ctx.Done():
		return ctx.Err()
	}
	if c.failure != nil {
		return c.orExit(ctx, c.failure)
	}
	return nil
}

func (c *relayedClient) Verify(ctx context.Context) error {
	stop := context.AfterFunc(ctx, c.connection.Close)
	empty, err := c.connection.ListsNothing()
	if err == nil && empty {
		err = c.confirmEmpty(ctx)
	}
	if err == nil && c.mount.Relay.Kind == rules.JuiceFS {
		c.relayed.relay.SetSession(c.meter.juiceFSConfig().Meta.Sid)
	}
	switch {
	case !stop():
		return ctx.Err()
	case errors.Is(err, relay.ErrClientGone) || (err == nil && !c.serving.TryLock()):
		return c.orExit(ctx, relay.ErrClientGone)
	case err != nil:
		return listingError(err)
	}
	if s := c.relayed.cache.tierSlot(); s != nil && c.relayed.meter.Load() == nil {
		s.discard.Store(false)
	}
	c.relayed.meter.Store(c.meter)
	c.relayed.wake()
	go func() {
		defer c.serving.Unlock()
		c.relayed.relay.Serve(c.connection)
		if c.lives(context.Background(), exitTimeout) {
			c.Kill()
		}
	}()
	return nil
}

// Explain trusts the gateway over the client, which has only heard of a failure from that.
func (c *relayedClient) Explain(observed error) string {
	if problem := c.relayed.storeError(); problem != "" {
		return problem
	}
	return c.process.Explain(observed)
}

// Stop sends no signal, on which rclone would fail the calls that are under way.
func (c *relayedClient) Stop(ctx context.Context) {
	if r := c.relayed.relay; r.Left() && r.ResumesLocks() { // it would give them up as it exits
		c.Kill()
	}
	c.connection.Close()
	c.awaitExit(ctx)
}
