package agent_test

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/tests/integration/harness"
	"github.com/sluice/sluice/tests/minio"
)

// released is an rclone as the last release without a relay ran it. Its settings and its directory are spelled out,
// because nodes keep them whatever the code says today.
type released struct {
	*node
	target, slot string
	command      *exec.Cmd
}

func (n *node) released(slot string) *released {
	n.Helper()
	remote := ":s3:" + strings.TrimPrefix(n.source.MountPoint, "s3://")
	settings := []string{
		"RCLONE_S3_ENDPOINT=" + n.store.Endpoint, "RCLONE_S3_ENV_AUTH=true", "RCLONE_S3_NO_CHECK_BUCKET=true",
		"RCLONE_S3_PROVIDER=Other",
	}
	source := dataset.Digest([]byte(remote + "\n" + strings.Join(settings, "\n")))
	r := &released{node: n, target: n.path("released"), slot: n.path("cache/sluice/lab.photos/" + source + "/" + slot)}
	require.NoError(n, os.MkdirAll(r.target, 0o755))
	r.command = exec.Command("rclone", "mount", remote, r.target, "--devname=rclone")
	r.command.Env = append(slices.Clone(settings), "PATH="+os.Getenv("PATH"), "AWS_EC2_METADATA_DISABLED=true",
		"AWS_ACCESS_KEY_ID="+n.store.Access, "AWS_SECRET_ACCESS_KEY="+n.store.Secret,
		"RCLONE_CACHE_DIR="+r.slot, "RCLONE_CONFIG=/dev/null", "RCLONE_ALLOW_OTHER=true", "RCLONE_VFS_CACHE_MODE=full",
		"RCLONE_VFS_WRITE_BACK=0s",
		"RCLONE_VFS_CACHE_MAX_AGE=87600h", "RCLONE_VFS_CACHE_POLL_INTERVAL=5s")
	if n.source.ReadOnly {
		r.command.Args, r.command.Env = append(r.command.Args, "--read-only"),
			append(r.command.Env, "RCLONE_USE_SERVER_MODTIME=true")
	}
	require.NoError(n, r.command.Start())
	n.Cleanup(func() { _ = r.command.Process.Kill() })
	harness.Eventually(n.T, func(c *assert.CollectT) {
		table, err := linux.Table()
		require.NoError(c, err)
		assert.NotEmpty(c, table.At(r.target))
	})
	return r
}

// awaitNote waits until rclone has written down the whole of a file, which it does after close has returned.
func (r *released) awaitNote(name string) {
	r.Helper()
	harness.Eventually(r.T, func(c *assert.CollectT) {
		notes, _ := filepath.Glob(filepath.Join(r.slot, "vfsMeta/*", strings.TrimPrefix(r.source.MountPoint, "s3://"),
			name))
		require.Len(c, notes, 1)
		text, _ := os.ReadFile(notes[0])
		assert.Contains(c, string(text), `"Pos"`)
	})
}

// leave writes a file whose close succeeds, and whose upload fails.
func (r *released) leave(name string, flag int, content string) {
	r.Helper()
	r.store.Fail(http.StatusForbidden, http.MethodPut)
	key := strings.TrimPrefix(r.source.MountPoint+"/"+name, "s3://"+minio.Bucket+"/")
	tries := r.store.Count(http.MethodPut, key)
	f := r.begin(name, flag, content)
	require.NoError(r, f.close())
	harness.Eventually(r.T, func(c *assert.CollectT) { assert.Greater(c, r.store.Count(http.MethodPut, key), tries) })
}

func (r *released) begin(name string, flag int, content string) (f file) {
	r.Helper()
	r.do(func() (err error) {
		if err = os.MkdirAll(filepath.Dir(filepath.Join(r.target, name)), 0o755); err == nil {
			f.File, err = os.OpenFile(filepath.Join(r.target, name), flag, 0o644)
		}
		return err
	})
	require.NoError(r, f.write(content))
	return f
}

func (r *released) end() {
	require.NoError(r, r.command.Process.Kill())
	require.Error(r, harness.Guarded(r.command.Wait))
	require.NoError(r, linux.DetachAll(r.target))
	r.store.Intercept(nil)
}

// onHost starts the agent with its cache in a host path.
func (n *node) onHost() *node {
	n.Helper()
	n.plan(n.source)
	n.start(`--host-dirs={"` + n.path("cache") + `":"/on/node"}`)
	n.await(client.Serving)
	return n
}

func (r *rig) awaitWarning(reason fault.Reason) (warning client.Warning) {
	r.Helper()
	r.awaitReport(func(c *assert.CollectT, report client.Report) {
		require.Len(c, report.Warnings, 1)
		warning = report.Warnings[0]
	})
	assert.Equal(r, reason, warning.Reason)
	return warning
}

// setAside returns the contents of the files that the report says are kept, by key.
func (n *node) setAside() map[string]string {
	n.Helper()
	require.Contains(n, n.awaitWarning(client.ReasonSetAside).Message, " /on/node/sluice/lab.photos/set-aside,")
	kept := map[string]string{}
	files, _ := filepath.Glob(n.path("cache/sluice/lab.photos/set-aside/*/" + minio.Bucket + "/*"))
	for _, name := range files {
		content, err := os.ReadFile(name)
		require.NoError(n, err)
		kept[filepath.Base(name)] = string(content)
	}
	return kept
}

func TestWhatTheReleasedVersionLeftIsUploadedUnlessTheBucketIsNewer(t *testing.T) {
	n := newNode(t, tiered, startMinIO(t), nil)
	for _, name := range []string{"replaced", "appended", "overtaken", "half"} {
		n.store.Put(name, "old")
	}
	n.store.PutInParts("parts", "old")
	old := n.released("0")
	old.leave("new", create, "new")
	old.leave("replaced", create, "mine")
	old.leave("parts", create, "mine")
	old.leave("appended", os.O_WRONLY|os.O_APPEND, "+")
	old.leave("overtaken", create, "mine")
	old.leave("twice", create, "first")
	old.leave("empty", create, "")
	old.leave("arrived", create, "same")
	old.leave("c.tmp", create, "checkpoint")
	n.do(func() error { return os.Rename(old.target+"/c.tmp", old.target+"/c.pt") })
	half := old.begin("half", create, "ha")
	old.end()
	_ = half.close() // its client is gone
	old = n.released("3")
	old.leave("deep/a b+ü%.txt", create, "deep")
	old.leave("twice", create, "second")
	old.end()
	n.store.Put("overtaken", "theirs")
	n.store.Put("arrived", "same")

	n.onHost()
	for name, want := range map[string]string{
		"new": "new", "replaced": "mine", "parts": "mine", "appended": "old+", "empty": "", "arrived": "same",
		"c.pt":            "checkpoint",
		"deep/a b+ü%.txt": "deep", "twice": "second", "overtaken": "theirs", "half": "old",
	} {
		n.stored(name, want)
		n.shows(name, want)
	}
	n.stored("c.tmp", minio.Missing)
	assert.Equal(t, map[string]string{"overtaken": "mine", "twice": "first", "half": "ha"}, n.setAside())
	assert.Zero(t, n.await(client.Serving).Unstored)

	require.NoError(t, os.Rename(n.path("cache/sluice/lab.photos/set-aside"), n.path("rescued")))
	n.awaitReport(func(c *assert.CollectT, report client.Report) { assert.Empty(c, report.Warnings) })
}

func TestLeftoversWaitForAStoreThatRefusesThem(t *testing.T) {
	n := newNode(t, tiered, startMinIO(t), nil)
	n.source.MountPoint += "/prefix"
	old := n.released("1")
	old.leave("new", create, "12345")
	old.end()
	n.store.Fail(http.StatusForbidden, http.MethodPut)
	n.onHost().awaitUnstored(client.Unstored{Files: 1, Bytes: 5})
	n.awaitError("denies access")

	n.stop(syscall.SIGKILL)
	n.store.Intercept(nil)
	n.onHost().awaitUnstored(client.Unstored{})
	n.stored("prefix/new", "12345")
}

func TestALeftoverMayTakeLongerThanAClientsStart(t *testing.T) {
	n := newNode(t, tiered, startMinIO(t), nil)
	old := n.released("0")
	old.leave("slow", create, "slow")
	old.end()
	arrived, release := n.holdUploads()
	n.plan(n.source)
	n.start("--start-timeout=3s")
	arrived()
	pid := n.awaitClients(1)[0]
	n.awaitError("uploading files that an earlier one left")

	release()
	n.await(client.Serving)
	n.stored("slow", "slow")
	assert.Equal(t, []int{pid}, n.clients())
}

func TestLeftoversThatNoMountCanWriteAreKeptAside(t *testing.T) {
	store := startMinIO(t)
	for name, edit := range map[string]func(*client.Source){
		"it has become read-only": func(s *client.Source) { s.ReadOnly = true },
		"it has another source":   func(s *client.Source) { s.MountPoint += "/elsewhere" },
	} {
		t.Run(name, func(t *testing.T) {
			n := newNode(t, tiered, store, nil)
			old := n.released("0")
			old.leave("new", create, "new")
			old.end()
			edit(&n.source)
			assert.Equal(t, map[string]string{"new": "new"}, n.onHost().setAside())
			assert.Empty(t, store.Keys())
		})
	}
}

func TestTheReleasedVersionsCacheStaysWarm(t *testing.T) {
	store, content := startMinIO(t), minio.Noise(1<<20)
	for name, readOnly := range map[string]bool{"read-only": true, "writable": false} {
		t.Run(name, func(t *testing.T) {
			n := newNode(t, tiered, store, nil)
			n.source.ReadOnly = readOnly
			store.Put(name, content)
			store.Put("changed", "old")
			old := n.released("0")
			for _, name := range []string{name, "changed"} {
				n.do(func() error { _, err := os.ReadFile(filepath.Join(old.target, name)); return err })
				old.awaitNote(name)
			}
			old.end()
			store.Put("changed", "new")
			fetches := store.Count(http.MethodGet, name)
			n.up().shows(name, content)
			assert.Equal(t, fetches, store.Count(http.MethodGet, name))
			n.shows("changed", "new")
		})
	}
}
