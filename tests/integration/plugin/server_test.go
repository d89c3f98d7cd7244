package plugin_test

import (
	"context"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/hanwen/go-fuse/v2/fs"
	"github.com/hanwen/go-fuse/v2/fuse"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/tests/integration/harness"
)

// faultyServer is a FUSE server that the kernel asks about everything. It has the regular file "file", and every
// other name is a directory, except those that begin with "new".
type faultyServer struct {
	// While silent, it leaves look-ups, stats and flushes unanswered until resume.
	silent  atomic.Bool
	waiting atomic.Int64
	resumed chan struct{}
	resume  func()
	// If link is set, "turns" becomes a symlink to it after turnAfter look-ups.
	link      string
	turnAfter atomic.Int64
}

func (s *faultyServer) mount(t *testing.T, point string) *faultyServer {
	harness.Need(t, "/dev/fuse")
	require.NoError(t, os.MkdirAll(point, 0o755))
	s.resumed = make(chan struct{})
	s.resume = sync.OnceFunc(func() { close(s.resumed) })
	_, err := fs.Mount(point, &faultyNode{server: s}, &fs.Options{
		MountOptions: fuse.MountOptions{DirectMountStrict: true, DirectMountFlags: unix.MS_NOSUID | unix.MS_NODEV},
	})
	require.NoError(t, err)
	t.Cleanup(func() {
		s.resume()
		_ = unix.Unmount(point, unix.MNT_DETACH) // the test may have done it
	})
	return s
}

func (s *faultyServer) wait() {
	if s.silent.Load() {
		s.waiting.Add(1)
		<-s.resumed
	}
}

type faultyNode struct {
	fs.Inode
	server *faultyServer
}

func (n *faultyNode) Lookup(ctx context.Context, name string, _ *fuse.EntryOut) (*fs.Inode, syscall.Errno) {
	n.server.wait()
	mode := uint32(fuse.S_IFDIR)
	switch {
	case name == "file":
		mode = fuse.S_IFREG
	case name == "turns" && n.server.turnAfter.Add(-1) < 0:
		return n.NewInode(ctx, &fs.MemSymlink{Data: []byte(n.server.link)}, fs.StableAttr{Mode: fuse.S_IFLNK}), 0
	case strings.HasPrefix(name, "new"):
		return nil, syscall.ENOENT
	}
	if known := n.GetChild(name); known != nil && known.Mode() == mode {
		return known, 0
	}
	return n.NewInode(ctx, &faultyNode{server: n.server}, fs.StableAttr{Mode: mode}), 0
}

func (n *faultyNode) Getattr(context.Context, fs.FileHandle, *fuse.AttrOut) syscall.Errno {
	n.server.wait()
	return 0
}

func (*faultyNode) Open(context.Context, uint32) (fs.FileHandle, uint32, syscall.Errno) {
	return nil, 0, 0
}

func (n *faultyNode) Flush(context.Context, fs.FileHandle) syscall.Errno {
	n.server.wait()
	return 0
}
