package agent_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/cache"
	"github.com/sluice/sluice/domain/client"
	"github.com/sluice/sluice/tests/integration/harness"
)

func (r *rig) awaitStaged(want int64) {
	r.Helper()
	r.awaitReport(func(c *assert.CollectT, report client.Report) {
		require.NotNil(c, report.Figures())
		assert.Equal(c, want, report.Figures().Staged)
	})
}

func TestAFileCountsAsStagedUntilItIsStored(t *testing.T) {
	r, store, _ := cachingRig(t, 1<<30)
	r.serving(store.bucket("data", "a"))
	reading, writing := r.open("data/hello.txt", os.O_RDONLY), r.open("data/new.txt", os.O_CREATE|os.O_WRONLY|os.O_TRUNC)
	defer reading.Close()
	require.NoError(t, harness.Guarded(func() error {
		if _, err := reading.Read(make([]byte, 1)); err != nil {
			return err
		}
		_, err := writing.WriteString("unsent")
		return err
	}))
	r.awaitStaged(1)
	require.NoError(t, harness.Guarded(writing.Close))
	store.awaitStored(t, "a/new.txt", "unsent")
	r.awaitStaged(0)
}

func TestAClientMayTakeLongerThanItsStartToUploadWhatAKilledOneLeft(t *testing.T) {
	r, store, _ := cachingRig(t, 1<<30)
	r.defaults.Runtime = map[string]string{"bwlimit": "1M"}
	r.plan(store.bucket("data", "a"))
	r.start("--start-timeout=3s")
	r.await(client.Serving)
	content := strings.Repeat("x", 8*cache.MiB)
	require.NoError(t, r.write("data/slow.txt", content))
	first := r.awaitClients(1)[0]
	require.NoError(t, syscall.Kill(first, syscall.SIGKILL))
	r.awaitGone(first)
	r.awaitHello("a")
	harness.Eventually(t, func(c *assert.CollectT) {
		stored, err := os.Stat(filepath.Join(store.dir, "a/slow.txt"))
		require.NoError(c, err)
		assert.EqualValues(c, len(content), stored.Size())
	})
}
