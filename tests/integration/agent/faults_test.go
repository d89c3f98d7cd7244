package agent_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/tests/integration/harness"
)

func TestAKilledClientIsReplacedEveryTime(t *testing.T) {
	killRepeatedly := func(r *rig, source client.Source) {
		r.serving(source)
		for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGKILL, syscall.SIGTERM, syscall.SIGKILL} {
			pid := r.awaitClients(1)[0]
			require.NoError(r, syscall.Kill(pid, signal))
			r.awaitGone(pid)
			harness.Eventually(r.T, func(c *assert.CollectT) {
				_, err := r.read("data/hello.txt")
				assert.NotErrorIs(r, err, os.ErrNotExist, "a reader must never see the bare directory")
				assert.NoError(c, err)
			})
			r.await(client.Serving)
			assert.Len(r, r.mounts(), 2)
		}
	}
	eachPreset(t, func(r *rig, store server) { killRepeatedly(r, store.bucket("data", "a")) })
	t.Run("sshfs, whose ssh is left an orphan", func(t *testing.T) {
		_, directory := serveSFTP(t)
		r := newRig(t, sshfs, "sshfs")
		killRepeatedly(r, directory("data", "a"))
		r.serving()
		harness.Eventually(t, func(c *assert.CollectT) { assert.Empty(c, childrenOf(r.agent)) })
	})
}

func TestAFrozenClientIsReplaced(t *testing.T) {
	store, r := serveS3(t), presetRig(t, "rclone")
	r.plan(store.bucket("data", "a"))
	r.start("--frozen-after=1s")
	r.await(client.Serving)
	pid := r.awaitClients(1)[0]
	require.NoError(t, syscall.Kill(pid, syscall.SIGSTOP))
	r.awaitGone(pid)
	r.awaitHello("a")
}

// A new program closes the agent's open files as it starts, and a close waits for the file's client.
func TestAClientThatFreezesUnderALoadIsReplacedWhileAnotherStarts(t *testing.T) {
	store, r := serveS3(t), presetRig(t, "rclone")
	store.put(t, "a/large.bin", strings.Repeat("x", 16<<20))
	slow := store.bucket("data", "a")
	slow.Options["bwlimit"] = "256k"
	r.plan(slow)
	r.start("--frozen-after=2s")
	r.await(client.Serving)
	pid := r.awaitClients(1)[0]
	orders, err := json.Marshal([]warm.Order{{ID: "load", Paths: []string{"/data/large.bin"}, Limit: time.Hour}})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(r.path("host/.sluice/"+dataset.OrdersFile), orders, 0o644))
	r.awaitReport(func(c *assert.CollectT, report client.Report) {
		require.Len(c, report.Loads, 1)
		assert.Positive(c, report.Loads[0].Done.Bytes)
	})

	require.NoError(t, syscall.Kill(pid, syscall.SIGSTOP))
	r.plan(slow, store.bucket("more", "b"))
	r.awaitGone(pid)
	r.await(client.Serving, client.Serving)
}

func TestAClientWhoseConnectionIsAbortedIsReplaced(t *testing.T) {
	store, r := serveS3(t), presetRig(t, "rclone")
	r.plan(store.bucket("data", "a"))
	r.start("--frozen-after=1h")
	r.await(client.Serving)
	pid := r.awaitClients(1)[0]
	require.NoError(t, syscall.Kill(pid, syscall.SIGSTOP)) // so that it cannot exit by itself

	control := r.path("connections")
	require.NoError(t, os.Mkdir(control, 0o755))
	require.NoError(t, syscall.Mount("fusectl", control, "fusectl", 0, ""))
	connection := r.mounts().At(filepath.Join(r.root, "data"))[0].Device.Minor
	require.NoError(t, os.WriteFile(fmt.Sprintf("%s/%d/abort", control, connection), []byte("1"), 0))
	r.awaitGone(pid)
	r.awaitHello("a")
}

func TestASilentBackendHoldsUpNothingAndCostsNoClient(t *testing.T) {
	silent, store, r := serveS3(t), serveS3(t), presetRig(t, "rclone")
	require.NoError(t, silent.process.Signal(syscall.SIGSTOP))
	r.plan(silent.bucket("slow", "a"), store.bucket("good", "b"))
	r.start("--frozen-after=1s")
	report := r.await(client.Failed, client.Serving)
	assert.True(t, report.Ready)
	assert.Contains(t, report.Mounts[0].Error, "has not answered")
	waiting := r.awaitClients(2)

	require.NoError(t, silent.process.Signal(syscall.SIGCONT))
	r.await(client.Serving, client.Serving)
	assert.Equal(t, waiting, r.clients())
}

func TestARootThatSomeoneUnmountsComesBack(t *testing.T) {
	store, r := serveS3(t), presetRig(t, "rclone")
	r.serving(store.bucket("data", "a"))
	require.NoError(t, linux.DetachAll(r.root))
	r.awaitHello("a")
	r.awaitClients(1)
}

func TestTheNextAgentTakesOverFromAKilledOne(t *testing.T) {
	store, r := serveS3(t), presetRig(t, "rclone")
	r.serving(store.bucket("kept", "a"), store.bucket("dropped", "a"), store.bucket("broken", "a"))
	base := r.mounts().At(r.root)
	r.stop(syscall.SIGKILL)
	require.Len(t, r.mounts(), 4)
	dead := r.mounts().At(r.root + "/broken")

	r.plan(store.bucket("kept", "b"), store.bucket("broken", "nowhere"), store.bucket("new", "nowhere"))
	r.start()
	r.await(client.Serving, client.Failed, client.Failed)
	r.reads("kept/hello.txt", "b")
	assert.ElementsMatch(t, []string{"broken", "kept"}, r.list("/"))
	assert.Equal(t, base, r.mounts().At(r.root))
	assert.Equal(t, dead, r.mounts().At(r.root+"/broken"))
	_, err := r.read("broken/hello.txt")
	assert.ErrorIs(t, err, syscall.ENOTCONN, "a dead mount must not look empty")

	r.serving(store.bucket("kept", "b"), store.bucket("broken", "a"))
	r.reads("broken/hello.txt", "a")
	assert.Len(t, r.mounts(), 3)
}

func TestAStaleReportGoesAndABrokenPlanChangesNothing(t *testing.T) {
	store, r := serveS3(t), presetRig(t, "rclone")
	report := r.path("host/.sluice/report.json")
	require.NoError(t, os.MkdirAll(filepath.Dir(report), 0o755))
	require.NoError(t, os.WriteFile(report, []byte(`{"ready":true}`), 0o644))
	r.start()
	harness.Eventually(t, func(c *assert.CollectT) { assert.NoFileExists(c, report) })

	r.serving(store.bucket("data", "a"))
	require.NoError(t, os.WriteFile(r.path("config/next"), []byte(`{"mounts":`+mark), 0o600))
	require.NoError(t, os.Rename(r.path("config/next"), r.path("config/plan.json")))
	harness.Eventually(t, func(c *assert.CollectT) { assert.Contains(c, r.log(), "ignoring a plan") })
	r.await(client.Serving)
	r.reads("data/hello.txt", "a")
}

func TestSIGTERMLeavesNothing(t *testing.T) {
	eachPreset(t, func(r *rig, store server) {
		r.serving(store.bucket("a", "a"), store.bucket("b", "b"))
		require.NoError(r, r.write("a/last.txt", "last"))
		held := r.open("b/hello.txt", os.O_RDONLY)
		assert.Zero(r, r.stop(syscall.SIGTERM))
		assert.Empty(r, r.mounts())
		assert.NoFileExists(r, r.path("host/.sluice/report.json"))
		assert.NotContains(r, r.log(), `"level":"ERROR"`)
		store.awaitStored(r.T, "a/last.txt", "last")
		_ = harness.Guarded(held.Close) // its client is gone
	})
}
