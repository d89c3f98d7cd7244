package plugin_test

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/fdstore"
	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/tests/integration/harness"
)

// store is a descriptor store, with the directory in which it listens for a pod.
type store struct {
	*fdstore.Store
	t   *testing.T
	dir string
}

func newStore(t *testing.T) store {
	harness.Need(t, "/dev/fuse")
	s := store{t: t, dir: t.TempDir()}
	var err error
	s.Store, err = fdstore.Listen(t.TempDir(), func() {})
	require.NoError(t, err)
	t.Cleanup(s.Close)
	require.NoError(t, s.Offer([]string{s.dir}))
	return s
}

func (s store) connect() int {
	peer, err := unix.Socket(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	require.NoError(s.t, err)
	require.NoError(s.t, linux.At(s.dir, func(dir linux.MountPoint) error {
		name := fmt.Sprintf("/proc/self/fd/%d/%s", dir.FD(), dataset.SocketFile)
		return unix.Connect(peer, &unix.SockaddrUnix{Name: name})
	}))
	return peer
}

// keep sends a connection whose device's minor number is its ID.
func keep(peer, id int, fds ...int) error {
	text := fmt.Appendf(nil, `{"verb":"keep","connection":{"id":"%d","device":{"minor":%[1]d},"timeout":%d}}`, id,
		time.Hour)
	return unix.Sendmsg(peer, text, unix.UnixRights(fds...), nil, unix.MSG_NOSIGNAL)
}

// connection returns /dev/fuse of a mount that lives as long as the test, and a journal of that size.
func (s store) connection(journalBytes int64) []int {
	device, err := unix.Open("/dev/fuse", unix.O_RDWR|unix.O_CLOEXEC, 0)
	require.NoError(s.t, err)
	point := s.t.TempDir()
	options := fmt.Sprintf("fd=%d,rootmode=40000,user_id=0,group_id=0", device)
	require.NoError(s.t, unix.Mount("test", point, "fuse", 0, options))
	journal, err := unix.MemfdCreate("journal", unix.MFD_CLOEXEC)
	require.NoError(s.t, err)
	s.t.Cleanup(func() { _, _, _ = unix.Close(device), unix.Close(journal), linux.DetachAll(point) })
	require.NoError(s.t, unix.Fallocate(journal, 0, 0, journalBytes))
	return []int{device, journal}
}

// leave is an agent that gives its connections, numbered from 1, and ends.
func (s store) leave(connections ...[]int) {
	peer := s.connect()
	for i, fds := range connections {
		require.NoError(s.t, keep(peer, i+1, fds...))
	}
	require.NoError(s.t, unix.Close(peer))
}

func (s store) awaitPaused(count int) (paused []mount.Device) {
	harness.Eventually(s.t, func(c *assert.CollectT) {
		paused = s.Paused(true)
		assert.Len(c, paused, count)
	})
	return paused
}

func threads() int {
	all, _ := os.ReadDir("/proc/self/task") // it always exists
	return len(all)
}

func TestAFileOfASilentMountHoldsUpNoStore(t *testing.T) {
	s, other, point := newStore(t), newStore(t), t.TempDir()
	own, others := s.connection(1), other.connection(1)
	server := new(faultyServer).mount(t, point)
	low, err := unix.Open(path.Join(point, "file"), unix.O_RDONLY|unix.O_CLOEXEC, 0)
	require.NoError(t, err)
	// The stores share this process, and each of their threads would close a copy of a low descriptor.
	file, err := unix.FcntlInt(uintptr(low), unix.F_DUPFD_CLOEXEC, 512)
	require.NoError(t, errors.Join(err, unix.Close(low)))
	defer unix.Close(file)
	defer server.resume()
	server.silent.Store(true)

	const maxPeers = 8
	for range 3 * maxPeers {
		peer := s.connect()
		defer unix.Close(peer)
		_, _ = keep(peer, 1, own...), keep(peer, 2, file, own[1]) // a peer too many is refused
	}
	harness.Eventually(t, func(c *assert.CollectT) { assert.EqualValues(c, maxPeers, server.waiting.Load()) })
	shared, _ := filepath.Glob("/proc/self/fd/*") // the pattern is valid
	for _, fd := range shared {
		if target, _ := os.Readlink(fd); target == path.Join(point, "file") {
			assert.Equal(t, fmt.Sprint(file), path.Base(fd), "only the test's own may be in the shared table")
		}
	}
	s.awaitPaused(1)
	other.leave(others)
	other.awaitPaused(1)
	newStore(t).leave(others)
	require.NoError(t, harness.Guarded(func() error {
		defer s.Close()
		return s.Offer(nil)
	}))
	assert.EqualValues(t, maxPeers, server.waiting.Load())
}

func TestAStoreRefusesWhatOnlyLooksLikeAConnection(t *testing.T) {
	s, dir := newStore(t), twoMounts(t)
	good := s.connection(1)
	handle, err := unix.Open("/dev/fuse", unix.O_PATH|unix.O_CLOEXEC, 0)
	require.NoError(t, err)
	defer unix.Close(handle)
	onTmpfs, err := unix.Open(path.Join(dir, "a/journal"), unix.O_CREAT|unix.O_RDWR|unix.O_CLOEXEC, 0o600)
	require.NoError(t, err)
	defer unix.Close(onTmpfs)
	for _, fds := range [][]int{{handle, good[1]}, {good[0], onTmpfs}, {good[0]}, {good[0], good[1], good[1]}} {
		peer := s.connect()
		require.NoError(t, keep(peer, 1, fds...))
		require.NoError(t, harness.Guarded(func() error {
			_, err := unix.Read(peer, make([]byte, 1)) // until the store hangs up
			return err
		}))
		require.NoError(t, unix.Close(peer))
		assert.Empty(t, s.Paused(true))
	}
}

func TestAStoresConnectionsShareOneThread(t *testing.T) {
	s, before := newStore(t), threads()
	s.leave(slices.Repeat([][]int{s.connection(1)}, 500)...)
	s.awaitPaused(500)
	assert.Less(t, threads(), before+20)
}

func TestAStoreKeepsLittleMemoryForAnAgentThatIsGone(t *testing.T) {
	s := newStore(t)
	small, large := s.connection(1), s.connection(relay.MaxKeptJournalBytes/2)
	s.leave(small, large)
	s.awaitPaused(2)
	require.NoError(t, unix.Fallocate(large[1], 0, 0, relay.MaxKeptJournalBytes))
	assert.Equal(t, []mount.Device{{Minor: 1}}, s.awaitPaused(1))
}

func TestOnlyAnOfferedSocketTakesAUserOtherThanRoot(t *testing.T) {
	s, rootOnly := newStore(t), t.TempDir()
	other, err := fdstore.Listen(rootOnly, func() {})
	require.NoError(t, err)
	defer other.Close()
	require.NoError(t, os.Chmod(path.Join(rootOnly, dataset.SocketFile), 0o666))
	for dir, answers := range map[string]bool{s.dir: true, rootOnly: false} {
		require.NoError(t, os.Chmod(path.Dir(dir), 0o755))
		var peer int
		require.NoError(t, linux.OnOwnThread(func() error {
			// The raw call changes only this thread.
			if _, _, errno := unix.RawSyscall(unix.SYS_SETRESUID, 0, 1000, 0); errno != 0 {
				return errno
			}
			peer = store{t: t, dir: dir}.connect()
			return nil
		}))
		_ = unix.Sendto(peer, []byte(`{"verb":"leave"}`), unix.MSG_NOSIGNAL, nil) // it may have hung up
		n, _ := unix.Read(peer, make([]byte, 100))
		assert.Equal(t, answers, n > 0, dir)
		require.NoError(t, unix.Close(peer))
	}
}
