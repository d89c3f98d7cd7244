package fdstore

import (
	"context"
	"net"
	"sync"
	"time"
)

const (
	redialEvery = 200 * time.Millisecond
	// answerTimeout also covers a restart of the node plugin.
	answerTimeout = 10 * time.Second
)

// Client is the agent's side. It gives its connections to each node plugin that comes.
type Client struct {
	dir string

	mu   sync.Mutex
	kept map[string]Connection
	// plugin is nil while none listens, and met is true once one has.
	plugin *net.UnixConn
	met    bool
	// ownUses counts those of the agent's own work that go through its mounts.
	ownUses int
}

// Connect looks for the node plugin's socket in dir until ctx ends.
func Connect(ctx context.Context, dir string) *Client {
	c := &Client{dir: dir, kept: map[string]Connection{}}
	go func() {
		for tick := time.Tick(redialEvery); ctx.Err() == nil; <-tick {
			if plugin := c.connect(); plugin != nil {
				stop := context.AfterFunc(ctx, func() { _ = plugin.Close() })
				_, _ = receive(plugin) // it only ever closes
				stop()
				c.mu.Lock()
				c.disconnect(plugin)
				c.mu.Unlock()
			}
		}
	}()
	return c
}

func (c *Client) connect() *net.UnixConn {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.dial()
	return c.plugin
}

func (c *Client) dial() {
	if c.plugin != nil || len(c.kept) == 0 {
		return
	}
	if plugin, err := dial(c.dir); err == nil {
		c.plugin, c.met = plugin, true
		c.tellAll()
	}
}

func (c *Client) tellAll() {
	for _, connection := range c.kept {
		c.tellOf(connection)
	}
}

func (c *Client) tellOf(connection Connection) {
	if c.ownUses > 0 {
		connection.Timeout = 0
	}
	c.tell(message{Verb: keep, Connection: connection})
}

// Using has the connections end with this agent, until done is called. A process that is killed while it waits for its
// own mount cannot end before that does, and no other agent starts until then. It takes a nil Client too.
func (c *Client) Using() (done func()) {
	count := func(more int) {
		if c != nil {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.ownUses += more
			c.tellAll()
		}
	}
	count(1)
	return func() { count(-1) }
}

// InUse reports whether some Using is not done.
func (c *Client) InUse() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.ownUses > 0
}

func (c *Client) disconnect(plugin *net.UnixConn) {
	_ = plugin.Close()
	if c.plugin == plugin {
		c.plugin = nil
	}
}

func (c *Client) tell(m message) {
	if c.plugin != nil && send(c.plugin, m) != nil {
		c.disconnect(c.plugin)
	}
}

// Keep has the node plugin keep a copy. The descriptors must stay open until Drop or Forget.
func (c *Client) Keep(connection Connection) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.kept[connection.ID] = connection
	c.tellOf(connection)
	c.dial()
}

// Forget leaves the node plugin its copy.
func (c *Client) Forget(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.kept, id)
}

// Drop has the node plugin close its copy, also of a connection that an earlier agent has left.
func (c *Client) Drop(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.kept, id)
	m := message{Verb: drop, Connection: Connection{ID: id}}
	if c.plugin != nil {
		c.tell(m)
	} else if plugin, err := dial(c.dir); err == nil {
		_ = send(plugin, m) // or the copy times out
		_ = plugin.Close()
	}
}

// List returns the connections that the node plugin has. The caller owns their descriptors.
func (c *Client) List() (connections []Connection) {
	_ = c.ask(list, time.Now().Add(answerTimeout), func(m message) { // with no plugin there are none
		if m.Verb == keep {
			connections = append(connections, m.Connection)
		}
	})
	return connections
}

// Awaited implements ports.AgentSuccessor.
func (c *Client) Awaited() (wanted bool) {
	for until := time.Now().Add(answerTimeout); time.Now().Before(until); time.Sleep(redialEvery) {
		c.mu.Lock()
		c.dial()
		connected, hopeless := c.plugin != nil, !c.met || len(c.kept) == 0
		c.mu.Unlock()
		if hopeless || (connected && c.ask(leave, until, func(m message) { wanted = m.Wanted }) == nil) {
			break
		}
	}
	return wanted
}

// ask gives each message of the answer to take.
func (c *Client) ask(question verb, until time.Time, take func(message)) error {
	plugin, err := dial(c.dir)
	if err != nil {
		return err
	}
	defer plugin.Close()
	if err = plugin.SetReadDeadline(until); err == nil {
		err = send(plugin, message{Verb: question})
	}
	for m := (message{}); err == nil && m.Verb != end; {
		if m, err = receive(plugin); err == nil {
			take(m)
		}
	}
	return err
}
