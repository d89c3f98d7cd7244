package rig

import (
	"crypto/rand"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/tests/integration/harness"
)

// Key is a pair of S3 credentials.
type Key struct{ Access, Secret string }

// Store is a real S3 server. Its buckets a, b and c each hold "hello" with the bucket's name, and "sub/hello".
type Store struct {
	t            testing.TB
	Dir, Address string
	Key, NextKey Key
	// Flags go to the server at its next start.
	Flags  []string
	server *exec.Cmd
}

// lastPort counts below the range from which the kernel picks, so that no other socket can take a server's port.
var lastPort atomic.Int32

// Address returns an address for a new server.
func Address() string { return net.JoinHostPort(HostAddress, strconv.Itoa(20000+int(lastPort.Add(1)))) }

func newStore(t testing.TB) *Store {
	s := &Store{
		t: t, Dir: t.TempDir(), Address: Address(), Key: Key{"first", "MARKED" + rand.Text()},
		NextKey: Key{"second", "MARKED" + rand.Text()},
	}
	for _, bucket := range []string{"a", "b", "c"} {
		s.Put(bucket+"/hello", bucket)
		s.Put(bucket+"/sub/hello", bucket+"-sub")
	}
	s.Accept(s.Key, s.NextKey)
	return s
}

// Endpoint is the server's URL.
func (s *Store) Endpoint() string { return "http://" + s.Address }

// Accept restarts the server with these keys. With none, it checks no keys.
func (s *Store) Accept(keys ...Key) {
	if s.server != nil {
		stop(s.server)
	}
	args := append([]string{"s3", s.Dir, "--dir-cache-time", harness.ListingAge.String()}, s.Flags...)
	for _, key := range keys {
		args = append(args, "--auth-key", key.Access+","+key.Secret)
	}
	s.server = Serve(s.t, s.Address, args...)
}

// Signal pauses or resumes the server.
func (s *Store) Signal(signal syscall.Signal) { require.NoError(s.t, s.server.Process.Signal(signal)) }

// Put writes an object, past the server.
func (s *Store) Put(name, content string) {
	require.NoError(s.t, os.MkdirAll(filepath.Dir(filepath.Join(s.Dir, name)), 0o755))
	require.NoError(s.t, os.WriteFile(filepath.Join(s.Dir, name), []byte(content), 0o644))
	time.Sleep(harness.ListingAge)
}

// Holds waits for an object to have the content.
func (s *Store) Holds(name, want string) {
	s.t.Helper()
	Eventually(s.t, func(t *assert.CollectT) {
		content, err := os.ReadFile(filepath.Join(s.Dir, name))
		require.NoError(t, err)
		assert.Equal(t, want, string(content))
	})
}

// Serve runs "rclone serve" until the end of the test.
func Serve(t testing.TB, address string, args ...string) *exec.Cmd {
	server := exec.Command("rclone",
		slices.Concat([]string{"serve"}, args, []string{"--addr", address, "--config", "/dev/null"})...)
	launch(t, address, server)
	return server
}

func launch(t testing.TB, address string, server *exec.Cmd) {
	require.NoError(t, server.Start())
	t.Cleanup(func() { stop(server) })
	awaitServer(t, address)
}

func awaitServer(t testing.TB, address string) {
	Eventually(t, func(t *assert.CollectT) {
		connection, err := net.Dial("tcp", address)
		require.NoError(t, err)
		assert.NoError(t, connection.Close())
	})
}

func stop(server *exec.Cmd) {
	_ = server.Process.Kill() // it may have been stopped before
	_ = server.Wait()
}
