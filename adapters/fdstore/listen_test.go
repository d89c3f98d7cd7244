package fdstore

import (
	"os"
	"path"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
)

func TestOfferListensInExactlyTheDirectories(t *testing.T) {
	store, err := Listen(t.TempDir(), func() {})
	require.NoError(t, err)
	defer store.Close()
	first, second := t.TempDir(), t.TempDir()
	socket := path.Join(first, dataset.SocketFile)

	require.ErrorIs(t, store.Offer([]string{path.Join(first, "missing"), first}), os.ErrNotExist)
	made, err := os.Lstat(socket)
	require.NoError(t, err)
	assert.Equal(t, os.ModeSocket|0o666, made.Mode())
	require.NoError(t, store.Offer([]string{first, second}))
	kept, _ := os.Lstat(socket)
	assert.True(t, os.SameFile(made, kept))

	require.NoError(t, os.Remove(socket))
	require.NoError(t, store.Offer([]string{first, second}))
	peer, err := dial(first)
	require.NoError(t, err, "a socket that has gone is made again")
	defer peer.Close()
	require.NoError(t, peer.SetReadDeadline(time.Now().Add(5*time.Second)))
	answers := func() {
		require.NoError(t, send(peer, message{Verb: leave}))
		_, err := receive(peer)
		require.NoError(t, err)
	}
	answers()

	require.NoError(t, store.Offer([]string{second}))
	require.Eventually(t, func() bool { return store.listeners.Load() == 2 }, 5*time.Second, time.Millisecond)
	_, err = dial(first)
	require.Error(t, err)
	answers()
}
