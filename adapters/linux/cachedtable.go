package linux

import (
	"os"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/domain/node/mount"
)

// CachedTable parses the mount table again only after it has changed. Its tables must not be modified.
type CachedTable struct {
	mu    sync.Mutex
	fd    int
	table mount.Table
}

// NewCachedTable returns a cache that lasts as long as the process.
func NewCachedTable() (*CachedTable, error) {
	fd, err := unix.Open(ownTable, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: ownTable, Err: err}
	}
	return &CachedTable{fd: fd}, nil
}

// Forget must follow a change to a superblock's flags, of which the kernel tells no watcher.
func (c *CachedTable) Forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.table = nil
}

// Table shows every change to the mounts that was made before the call.
func (c *CachedTable) Table() (mount.Table, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if events, err := unix.Poll([]unix.PollFd{{Fd: int32(c.fd), Events: unix.POLLPRI}}, 0); err == nil && events == 0 &&
		c.table != nil {
		return c.table, nil
	}
	var err error
	c.table, err = Table()
	return c.table, err
}
