package rig

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/tests/integration/harness"
)

// SFTP is a running server, and what a client needs to reach it.
type SFTP struct {
	Port, HostKey string
	PrivateKey    []byte
}

// ServeSFTP serves dir until the end of the test.
func ServeSFTP(t testing.TB, dir string) SFTP {
	keys, address := t.TempDir(), Address()
	host, user := filepath.Join(keys, "host"), filepath.Join(keys, "user")
	for _, key := range []string{host, user} {
		_, err := run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key)
		require.NoError(t, err)
	}
	Serve(t, address, "sftp", dir, "--key", host, "--authorized-keys", user+".pub",
		"--dir-cache-time="+harness.ListingAge.String())
	hostKey, err := os.ReadFile(host + ".pub")
	require.NoError(t, err)
	private, err := os.ReadFile(user)
	require.NoError(t, err)
	_, port, err := net.SplitHostPort(address)
	require.NoError(t, err)
	return SFTP{Port: port, HostKey: strings.TrimSpace(string(hostKey)), PrivateKey: private}
}
