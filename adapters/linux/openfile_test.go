package linux_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/linux"
)

// A pipe stands in for a FUSE file: the poller takes both, and only a file in the poller has deadlines.
func TestOpenBeneathKeepsTheFileFromThePollerAndStaysInside(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, unix.Mkfifo(filepath.Join(dir, "pipe"), 0o600))
	polled, err := os.OpenFile(filepath.Join(dir, "pipe"), os.O_RDWR, 0)
	require.NoError(t, err)
	defer polled.Close()
	require.NoError(t, polled.SetDeadline(time.Time{}))

	file, err := linux.OpenBeneath(dir, "pipe")
	require.NoError(t, err)
	defer file.Close()
	assert.ErrorIs(t, file.SetDeadline(time.Time{}), os.ErrNoDeadline)

	require.NoError(t, os.Symlink("..", filepath.Join(dir, "out")))
	_, err = linux.OpenBeneath(dir, "out")
	assert.ErrorIs(t, err, unix.EXDEV)
}
