package agent_test

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/tests/integration/harness"
)

// Every secret holds the mark, and no log, report or argument list may.
const (
	mark       = "MARKED"
	accessKey  = "first-" + mark
	secretKey  = "a/b+c:" + mark
	nextAccess = "second-" + mark
	nextSecret = "next-" + mark
)

// server serves a directory in which a and b each hold hello.txt and sub/hello.txt, and "empty" holds nothing.
type server struct {
	dir, address string
	process      *os.Process
}

func serve(t *testing.T, protocol string, args ...string) server {
	t.Helper()
	harness.Need(t, "rclone")
	s := server{dir: t.TempDir(), address: freeAddress(t)}
	require.NoError(t, os.Mkdir(filepath.Join(s.dir, "empty"), 0o755))
	for _, bucket := range []string{"a", "b"} {
		require.NoError(t, os.MkdirAll(filepath.Join(s.dir, bucket, "sub"), 0o755))
		s.put(t, bucket+"/hello.txt", bucket)
		s.put(t, bucket+"/sub/hello.txt", bucket+"-sub")
	}
	common := []string{
		"serve", protocol, s.dir, "--addr", s.address, "--dir-cache-time=" + harness.ListingAge.String(),
		"--config=/dev/null", "--cache-dir", t.TempDir(),
	}
	command := exec.Command("rclone", append(common, args...)...)
	require.NoError(t, command.Start())
	s.process = command.Process
	t.Cleanup(func() {
		assert.NoError(t, s.process.Signal(syscall.SIGKILL))
		assert.Error(t, command.Wait())
	})
	harness.Eventually(t, func(c *assert.CollectT) {
		connection, err := net.Dial("tcp", s.address)
		require.NoError(c, err)
		require.NoError(c, connection.Close())
	})
	return s
}

func serveS3(t *testing.T) server {
	t.Helper()
	return serve(t, "s3", "--auth-key", accessKey+","+secretKey, "--auth-key", nextAccess+","+nextSecret)
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func (s server) put(t *testing.T, name, content string) {
	t.Helper()
	require.NoError(t, os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o644))
	time.Sleep(harness.ListingAge)
}

func (s server) awaitStored(t *testing.T, name, want string) {
	t.Helper()
	harness.Eventually(t, func(c *assert.CollectT) {
		content, err := os.ReadFile(filepath.Join(s.dir, name))
		require.NoError(c, err)
		assert.Equal(c, want, string(content))
	})
}

// bucket is a mount whose keys were saved with line ends.
func (s server) bucket(name, location string) client.Source {
	return client.Source{
		Name: name, MountPoint: "s3://" + location,
		Options:       map[string]string{"endpoint": "http://" + s.address},
		SecretOptions: map[string]string{"access-key": accessKey + "\n", "secret-key": secretKey + "\r\n"},
	}
}
