package mounter_test

import (
	"errors"
	"io"
	"net"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/mounter"
	"github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/ports"
)

// echo answers with what it was asked.
type echo struct{ ports.MountCalls }

func (echo) Mount(name string, options relay.MountOptions) (int, mount.Device, error) {
	fd, err := unix.MemfdCreate(name, unix.MFD_CLOEXEC)
	if err == nil {
		_, err = unix.Pwrite(fd, []byte(name+" "+options.Source), 0)
	}
	return fd, mount.Device{Minor: 42}, err
}

func (echo) Retain([]string) error { return nil }

func (echo) Report(text []byte, _ bool) error { return errors.New(string(text)) }

func listening(t *testing.T) (mounter.Client, func()) {
	dir := t.TempDir()
	stop, err := mounter.Sockets{}.Serve(dir, echo{})
	require.NoError(t, err)
	t.Cleanup(stop)
	return mounter.Client{Dir: dir}, stop
}

func TestADescriptorAndARefusalReachTheAgent(t *testing.T) {
	client, stop := listening(t)
	fd, device, err := client.Mount("/private/name", relay.MountOptions{Source: "rclone"})
	require.NoError(t, err)
	file := os.NewFile(uintptr(fd), "")
	defer file.Close()
	text, err := io.ReadAll(file)
	require.NoError(t, err)
	assert.Equal(t, "name rclone", string(text))
	assert.Equal(t, 42, device.Minor)
	assert.EqualError(t, client.Report([]byte("two\nlines"), true), "the node plugin: two\nlines")
	stop()
	assert.ErrorContains(t, client.Retain(nil), "the node plugin does not listen")
}

func TestOversizedCallsAreRefused(t *testing.T) {
	client, _ := listening(t)
	assert.ErrorContains(t, client.Retain([]string{strings.Repeat("a", 1<<20)}), "at most 524288 bytes")
	assert.ErrorContains(t, client.Report(make([]byte, 5<<20), true), "above 4194304 bytes")
	assert.NoError(t, client.Retain(nil))
}

func TestADescriptorThatAPeerSendsIsNotKept(t *testing.T) {
	client, _ := listening(t)
	t.Chdir(client.Dir)
	peer, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: path.Join(".", dataset.MountSocketFile)})
	require.NoError(t, err)
	defer peer.Close()
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer reader.Close()
	_, _, err = peer.WriteMsgUnix([]byte(`{"verb": "fly"}`+"\n"), unix.UnixRights(int(writer.Fd())), nil)
	require.NoError(t, errors.Join(err, writer.Close()))
	answer, err := io.ReadAll(peer)
	require.NoError(t, err)
	assert.Contains(t, string(answer), "does not know the call")
	_, err = reader.Read(make([]byte, 1))
	assert.ErrorIs(t, err, io.EOF)
}
