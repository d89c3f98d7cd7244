package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/tests/e2e/rig"
)

// BenchmarkWalk reports the agent's memory before, during and after a stat of each of 500,000 files.
func BenchmarkWalk(b *testing.B) {
	const dirs, files = 500, 1000
	c, shared := rig.New(b), b.TempDir()
	for i := range files {
		require.NoError(b, os.WriteFile(filepath.Join(shared, fmt.Sprint(i)), nil, 0o644))
	}
	for i := range dirs {
		require.NoError(b, os.Symlink(shared, filepath.Join(c.Store.Dir, "a", fmt.Sprint("d", i))))
	}
	c.Store.Flags = []string{"--copy-links", "--etag-hash="}
	c.Store.Accept(c.Store.Key)
	c.Serve(c.Dataset("d", "a"), nil)
	reader := c.Start(c.Pod("reader", "d"))
	root, fuse := rig.RootWith(b, rig.Processes(reader.Pod, "sh"), "/data")+"/data/a", c.Fuse("d")
	memory := func() float64 { return rig.PodUsage(b, fuse.Pod).AnonymousMiB }
	before, peak := memory(), 0.0
	for b.Loop() {
		for d := range dirs {
			require.NoError(b, linux.Bounded(b.Context(), rig.Patience, func() (err error) {
				for i := 0; i < files && err == nil; i++ {
					_, err = os.Lstat(fmt.Sprint(root, "/d", d, "/", i))
				}
				return err
			}))
			peak = max(peak, memory())
		}
	}
	time.Sleep(30 * time.Second)
	b.ReportMetric(before, "before-MiB")
	b.ReportMetric(peak, "peak-MiB")
	b.ReportMetric(memory(), "after-MiB")
}
