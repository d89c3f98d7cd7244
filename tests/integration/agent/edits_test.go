package agent_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/tests/integration/harness"
)

func TestMountsComeAndGoAroundAnUntouchedOne(t *testing.T) {
	store, r := serveS3(t), presetRig(t, "rclone")
	r.serving()
	assert.ErrorIs(t, r.write("stray", ""), syscall.EROFS)

	r.serving(store.bucket("a", "a"))
	untouched, place := r.awaitClients(1), r.mounts()
	deep := store.bucket("b", "b")
	deep.Path = "/x/y"
	r.serving(deep, store.bucket("a", "a"))
	r.reads("x/y/hello.txt", "b")
	assert.ErrorIs(t, r.write("x/stray", ""), syscall.EROFS)

	r.serving(store.bucket("a", "a"))
	assert.Equal(t, []string{"a"}, r.list("/"))
	assert.Equal(t, place, r.mounts())
	assert.Equal(t, untouched, r.awaitClients(1))
	assert.FileExists(t, filepath.Join(store.dir, "b/hello.txt"))
}

func TestTheRootTakesNoWriteWhileAReaderSitsInARemovedDirectory(t *testing.T) {
	store, r := serveS3(t), presetRig(t, "rclone")
	deep := store.bucket("deep", "a")
	deep.Path = "/x/y"
	r.serving(deep)
	held := r.open("x", os.O_RDONLY)
	r.serving()
	assert.Empty(t, r.list("/"))
	assert.Error(t, r.write("stray", ""))
	r.serving(store.bucket("data", "a"))
	assert.Error(t, r.write("stray", ""))

	require.NoError(t, held.Close())
	harness.Eventually(t, func(c *assert.CollectT) { assert.True(c, r.mounts().At(r.root)[0].FileSystemReadOnly) })
}

func TestALoneMountCanBeTheRoot(t *testing.T) {
	store, r := serveS3(t), presetRig(t, "rclone")
	atRoot := func(bucket string) client.Source {
		source := store.bucket("data", bucket)
		source.Path = "/"
		return source
	}
	for _, bucket := range []string{"a", "b"} {
		r.serving(atRoot(bucket))
		r.reads("hello.txt", bucket)
		assert.Len(t, r.mounts(), 2)
	}
	r.serving(atRoot("b"), store.bucket("a", "a"))
	assert.Equal(t, []string{"a", "data"}, r.list("/"))
	r.serving(atRoot("a"))
	r.reads("hello.txt", "a")
	r.serving()
	assert.Empty(t, r.list("/"))
	r.awaitClients(0)
}

func TestASwapLeavesNoGapAndNoPile(t *testing.T) {
	store, r := serveS3(t), presetRig(t, "rclone")
	r.serving(store.bucket("data", "a"))
	var done atomic.Bool
	var reader sync.WaitGroup
	reader.Go(func() {
		for !done.Load() {
			if _, err := r.read("data/hello.txt"); !assert.NoError(t, err) {
				return
			}
		}
	})
	defer reader.Wait()
	defer done.Store(true)
	for _, bucket := range []string{"b", "a", "b"} {
		r.serving(store.bucket("data", bucket))
		r.reads("data/hello.txt", bucket)
		assert.Len(t, r.mounts(), 2)
	}
	r.awaitClients(1)
}

func TestOpenFilesOutliveASwapAndNothingWrittenIsLost(t *testing.T) {
	swapUnderOpenFiles := func(r *rig, store server, before, after client.Source) {
		r.serving(before)
		old := r.awaitClients(1)[0]
		reading := r.open("data/hello.txt", os.O_RDONLY)
		writing := r.open("data/new.txt", os.O_CREATE|os.O_WRONLY|os.O_TRUNC)
		half := strings.Repeat("x", 1<<20)
		write := func() error { _, err := writing.WriteString(half); return err }
		require.NoError(r, harness.Guarded(write))

		r.serving(after)
		r.reads("data/hello.txt", "b")
		require.NoError(r, harness.Guarded(func() error {
			content, err := io.ReadAll(reading)
			assert.Equal(r, "a", string(content))
			return err
		}))
		require.NoError(r, harness.Guarded(reading.Close))
		// Long enough for a wrong release to happen: the last close then ends the connection.
		time.Sleep(3 * time.Second)
		require.NoError(r, harness.Guarded(write))
		require.NoError(r, harness.Guarded(writing.Close))
		r.awaitGone(old)
		// The client has gone, but the server may still hold bytes that it has acknowledged.
		harness.Eventually(r.T, func(c *assert.CollectT) {
			stored, err := os.Stat(filepath.Join(store.dir, "a/new.txt"))
			require.NoError(c, err)
			assert.EqualValues(c, 2*len(half), stored.Size())
		})
	}
	eachPreset(t, func(r *rig, store server) {
		swapUnderOpenFiles(r, store, store.bucket("data", "a"), store.bucket("data", "b"))
	})
	t.Run("rclone with a write cache", func(t *testing.T) {
		store, r := serveS3(t), presetRig(t, "rclone")
		r.defaults.Runtime = map[string]string{"vfs-cache-mode": "writes"}
		swapUnderOpenFiles(r, store, store.bucket("data", "a"), store.bucket("data", "b"))
	})
	t.Run("sshfs", func(t *testing.T) {
		store, directory := serveSFTP(t)
		swapUnderOpenFiles(newRig(t, sshfs, "sshfs"), store, directory("data", "a"), directory("data", "b"))
	})
}

func TestACachedWriteJustBeforeRemovalIsUploaded(t *testing.T) {
	store, r := serveS3(t), presetRig(t, "rclone")
	r.defaults.Runtime = map[string]string{"vfs-cache-mode": "writes", "bwlimit": "1M"}
	r.serving(store.bucket("data", "a"))
	content := strings.Repeat("x", 6<<20)
	require.NoError(t, r.write("data/slow.txt", content))
	r.serving()
	r.awaitClients(0)
	stored, err := os.Stat(filepath.Join(store.dir, "a/slow.txt"))
	require.NoError(t, err)
	assert.EqualValues(t, len(content), stored.Size())
}

func TestAReplacedClientServesAPrivateViewUntilThatIsDetached(t *testing.T) {
	eachPreset(t, func(r *rig, store server) {
		r.serving(store.bucket("data", "a"))
		old, view := r.awaitClients(1)[0], r.path("view")
		require.NoError(r, os.Mkdir(view, 0o755))
		require.NoError(r, linux.At(filepath.Join(r.root, "data"), func(source linux.MountPoint) error {
			tree, err := source.Clone()
			require.NoError(r, err)
			defer tree.Close()
			return linux.At(view, func(target linux.MountPoint) error { return target.Attach(tree) })
		}))
		edited := store.bucket("data", "a")
		edited.Options["uid"] = "1000"
		r.serving(edited)
		r.reads("../../view/sub/hello.txt", "a-sub")
		assert.Len(r, r.clients(), 2)

		require.NoError(r, linux.DetachAll(view))
		r.awaitGone(old)
		r.reads("data/hello.txt", "a")
	})
}

func TestThePreviousVersionOutlastsABadEditAndItsOwnCrash(t *testing.T) {
	store, r := serveS3(t), presetRig(t, "rclone")
	r.serving(store.bucket("data", "a"))
	old := r.awaitClients(1)[0]
	r.plan(store.bucket("data", "nowhere"))
	r.awaitReport(func(c *assert.CollectT, report client.Report) {
		assert.Equal(c, client.Outdated, report.Mounts[0].State)
		assert.Contains(c, report.Mounts[0].Error, "not found")
	})
	r.reads("data/hello.txt", "a")

	r.plan(client.Source{Name: "data", Refusal: fault.Waiting("SecretMissing", "its Secret is missing")})
	assert.Equal(t, "its Secret is missing", r.await(client.Outdated).Mounts[0].Error)
	require.NoError(t, syscall.Kill(old, syscall.SIGKILL))
	r.awaitGone(old)
	r.awaitHello("a")
}

func TestABurstOfEditsEndsAtTheLast(t *testing.T) {
	store, r := serveS3(t), presetRig(t, "rclone")
	r.serving()
	for i := range 40 {
		r.plan(store.bucket("data", "a"), store.bucket(fmt.Sprint("extra", i), "a"))
		time.Sleep(time.Duration(i) * 3 * time.Millisecond) // meets the clients at every stage of their start
	}
	r.serving(store.bucket("data", "b"))
	r.reads("data/hello.txt", "b")
	assert.Equal(t, []string{"data"}, r.list("/"))
	r.awaitClients(1)
	assert.NotContains(t, r.log(), `"level":"ERROR"`)
}

func TestManyMounts(t *testing.T) {
	store, r := serveS3(t), presetRig(t, "s3fs")
	var sources []client.Source
	for i := range 256 {
		sources = append(sources, store.bucket(fmt.Sprint("m", i), "a"))
	}
	r.serving(sources...)
	for _, source := range sources {
		r.reads(source.Name+"/hello.txt", "a")
	}
	r.serving()
	assert.Len(t, r.mounts(), 1)
	r.awaitClients(0)
}
