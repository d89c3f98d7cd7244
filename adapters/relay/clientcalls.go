package relay

import (
	"os"
	"slices"

	"github.com/hanwen/go-fuse/v2/fuse"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// These calls go straight to a client, so they work before it serves and after its mount is gone.

// ListsNothing lists the client's root.
func (c *Client) ListsNothing() (empty bool, err error) {
	err = c.withOpen(opOpendir, opReleasedir, rules.RootID, os.O_RDONLY, func(handle uint64) error {
		a, err := c.call(transfer(opReaddir, rules.RootID, handle, 0, 4096), nil)
		empty = !slices.ContainsFunc(parseDirents(a.body, false),
			func(e dirent) bool { return e.name != "." && e.name != ".." })
		return err
	})
	return empty, err
}

// ReadFile reads a file at the client's root, up to about limit bytes.
func (c *Client) ReadFile(name string, limit int) (content []byte, err error) {
	entry, err := c.lookUp(newMessage(opLookup, rules.RootID, name))
	if err != nil {
		return nil, err
	}
	defer c.forget([]rules.Link{{ID: entry.NodeId, Lookups: 1}})
	err = c.withOpen(opOpen, opRelease, entry.NodeId, os.O_RDONLY, func(handle uint64) error {
		for len(content) < limit {
			a, err := c.call(transfer(opRead, entry.NodeId, handle, uint64(len(content)), rules.MaxTransfer), nil)
			content = append(content, a.body...)
			if len(a.body) == 0 {
				return err
			}
		}
		return nil
	})
	return content, err
}

// Used returns what the client's file system holds.
func (c *Client) Used() (bytes, files float64, err error) {
	usage, err := ask[fuse.StatfsOut](c, newMessage(opStatfs, rules.RootID))
	if err != nil {
		return 0, 0, err
	}
	return (float64(usage.Blocks) - float64(usage.Bfree)) * float64(usage.Bsize), float64(usage.Files) -
		float64(usage.Ffree), nil
}

// withOpen returns the error of the release too, which is when rclone uploads.
func (c *Client) withOpen(open, release uint32, node uint64, flags int, use func(handle uint64) error) error {
	m := newMessage(open, node)
	as[fuse.OpenIn](m.head).Flags = uint32(flags)
	opened, err := ask[fuse.OpenOut](c, m)
	if err != nil {
		return err
	}
	err = use(opened.Fh)
	if _, released := c.call(releasing(release, node, opened.Fh, uint32(flags)), nil); err == nil {
		return released
	}
	return err
}

func transfer(opcode uint32, node, handle, offset uint64, size uint32) message {
	m := newMessage(opcode, node)
	in := as[fuse.ReadIn](m.head) // a write starts alike
	in.Fh, in.Offset, in.Size = handle, offset, size
	return m
}

func releasing(opcode uint32, node, handle uint64, flags uint32) message {
	m := newMessage(opcode, node)
	in := as[fuse.ReleaseIn](m.head)
	in.Fh, in.Flags = handle, flags
	return m
}

// lookUp gives ENOENT for a negative entry too, and then returns that.
func (c *Client) lookUp(m message) (*fuse.EntryOut, error) {
	entry, err := ask[fuse.EntryOut](c, m)
	if err == nil && entry.NodeId == 0 {
		err = errMissing
	}
	return entry, err
}
