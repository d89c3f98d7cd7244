package plugin_test

import (
	"context"
	"fmt"
	"os"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/host"
	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/health"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/tests/integration/harness"
)

// hostMounts returns the adapter, a directory as twoMounts makes it, and a dataset's root in that.
func hostMounts(t *testing.T) (mounts *host.Mounts, dir, root string) {
	dir = twoMounts(t)
	mounts, err := host.NewMounts()
	require.NoError(t, err)
	return mounts, dir, path.Join(dir, "thin/lab/data/thin-fuse")
}

func TestSilentMountsThatAreReplacedBlockFewProbes(t *testing.T) {
	mounts, _, root := hostMounts(t)
	var servers []*faultyServer
	probe := func() health.ProbeResult {
		table, _ := mounts.Table() // without it there is no answer
		return mounts.NewProber(func() {}).Probe(table.At(root), time.Now(), time.Second)[0]
	}
	for i := range health.MaxBlockedCalls + 3 {
		server := new(faultyServer).mount(t, root)
		server.silent.Store(true)
		servers = append(servers, server)
		full := i >= health.MaxBlockedCalls
		require.Equal(t, full, probe().TooManyBlocked, i)
		require.Eventually(t, func() bool { return full == (server.waiting.Load() == 0) }, harness.Patience,
			time.Millisecond)
		require.NoError(t, linux.DetachAll(root))
	}

	servers[0].resume()
	new(faultyServer).mount(t, root)
	harness.Eventually(t, func(c *assert.CollectT) { assert.NotZero(c, probe().Sent) })
}

func TestASilentMountBlocksFewChangesAndNoneOfAnotherDataset(t *testing.T) {
	mounts, dir, root := hostMounts(t)
	server := new(faultyServer).mount(t, root)
	server.silent.Store(true)
	attach := func(source string, reader int) error {
		point := path.Join(dir, fmt.Sprint("reader", reader))
		require.NoError(t, os.MkdirAll(point, 0o755))
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		return mounts.Apply(ctx, mount.Change{Action: mount.Attach, Point: point, Source: source})
	}
	for reader := range health.MaxBlockedCalls {
		require.ErrorContains(t, attach(root+"/part", reader), "on the way there does not answer")
	}
	require.ErrorContains(t, attach(root+"/part", -1), health.TooManyBlocked)
	harness.Eventually(t, func(c *assert.CollectT) { assert.NoError(c, attach(path.Join(dir, "a"), -2)) })

	server.resume()
	harness.Eventually(t, func(c *assert.CollectT) { assert.NoError(c, attach(root+"/part", -1)) })
}

func TestADirectoryThatTurnsIntoASymlinkIsNotFollowed(t *testing.T) {
	mounts, dir, root := hostMounts(t)
	outside, view := path.Join(dir, "a"), path.Join(dir, "view")
	server := (&faultyServer{link: outside}).mount(t, root)
	missing, sidecar := path.Join(root, "turns/new"), host.SidecarDir{Mounts: mounts}
	for name, call := range map[string]func() error{
		"a subPath": func() error {
			return mounts.Apply(t.Context(), mount.Change{Point: view, Source: missing, MakesSource: true})
		},
		"a source":            func() error { return sidecar.Prepare(t.Context(), missing, view) },
		"a directory's point": func() error { return sidecar.Prepare(t.Context(), root, missing) },
		"a file's point":      func() error { return sidecar.Prepare(t.Context(), path.Join(root, "file"), missing) },
	} {
		for lookups := range int64(10) {
			server.turnAfter.Store(lookups)
			require.Error(t, call(), name)
			require.NoFileExists(t, path.Join(outside, "new"), name)
			require.NoDirExists(t, path.Join(outside, "new"), name)
		}
	}
}

func TestClearedNosuidAndNodevArePutBack(t *testing.T) {
	mounts, dir, root := hostMounts(t)
	new(faultyServer).mount(t, root)
	source, view := mount.Source{Ready: true}, mount.View{Point: path.Join(dir, "view")}
	source.Dir, _ = dataset.MountRoot(dir).DirOf(root)
	look := func() mount.Subtree {
		table, err := mounts.Table()
		require.NoError(t, err)
		source.Visible = table.Visible()
		source.Origins, _ = source.Origins.Add(source.Dir.Dataset, source.Visible.Subtree(root), mountmode.Image)
		return source.Visible.Subtree(view.Point)
	}
	look()
	require.NoError(t, mounts.Apply(t.Context(), source.Initial(view)))
	require.NoError(t, unix.Mount("", view.Point, "", unix.MS_REMOUNT|unix.MS_BIND, ""), "as runc does")
	cleared := look()
	require.Zero(t, cleared.Top.Restrictions)

	for _, change := range source.Mirror(view, cleared) {
		require.NoError(t, mounts.Apply(t.Context(), change))
	}
	assert.Equal(t, mount.Restrictions{NoSUID: true, NoDev: true}, look().Top.Restrictions)
}

func TestAHugeReportLeavesTheStatusWritable(t *testing.T) {
	d := newNode(t).createNodeMount("data", "rclone", func(spec *record.Spec) { spec.Pod.Agent = true })
	long := strings.Repeat("<", 2000)
	entry := fmt.Sprintf(`{"name":%q,"path":%[1]q,"error":%[1]q},`, long)
	report := `{"revision":"huge","mounts":[` + strings.Repeat(entry, 600) + `{}]}`
	require.NoError(t, os.WriteFile(d.stateFile("report.json"), []byte(report), 0o644))
	d.awaitStatus(func(c *assert.CollectT, status record.Status) {
		assert.Equal(c, "huge", status.Applied)
		assert.NotEmpty(c, status.Problems)
	})
}
