package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

const dropPages = `import glob, os
for name in glob.glob("images/**/*.*", recursive=True) + ["model.safetensors"]:
    with open(name) as f:
        os.posix_fadvise(f.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
`

// BenchmarkDataShared gives the part of a dataset that leaves the bucket, while four nodes read all of it together.
func BenchmarkDataShared(b *testing.B) {
	const images, modelMiB = 2000, 512
	d := newTraining(b, images, modelMiB)
	c, size := caseOn(b, d), float64(images*100)/1024+modelMiB
	dataset, runtime := c.SharedCache("d", d.store, 3, "2Gi")
	c.Create(dataset, runtime)
	workers := c.RolledOut(runtime, 3)
	d.python(b, d.dir, 1, "parallel")
	d.python(b, d.dir, 1, "model")
	var dirs []string
	for node := range 4 {
		dirs = append(dirs, volumeOn(b, c, fmt.Sprint("node", node+1)))
	}
	readAll := func(figure string) {
		for _, dir := range dirs {
			d.command(b, dir, workloadsBin("python"), "-c", dropPages)
		}
		b.ReportMetric(d.fetching(func() {
			var readers sync.WaitGroup
			for _, dir := range dirs {
				readers.Go(func() {
					d.python(b, dir, 1, "model")
					d.python(b, dir, 1, "parallel")
				})
			}
			readers.Wait()
		})/size, figure)
	}
	b.ReportMetric(0, "ns/op")
	readAll("cold")
	readAll("again")
	c.Edit(runtime, func() { runtime.Spec.Worker.Replicas = new(int32(4)) })
	c.RolledOut(runtime, 4)
	c.Condition(dataset, "MountsSynced", true)
	readAll("fourth-added")
	c.Edit(runtime, func() { runtime.Spec.Worker.Replicas = new(int32(3)) })
	c.RolledOut(runtime, 3)
	c.Condition(dataset, "MountsSynced", true)
	// A frozen worker is not restarted on its disk, as a killed one would be.
	for _, process := range rig.Processes(workers[1], "") {
		process.Signal(syscall.SIGSTOP)
		defer process.Signal(syscall.SIGCONT)
	}
	readAll("one-of-three-lost")
}

// BenchmarkDataMemory gives the memory of a client and a worker once they have read that many small files.
func BenchmarkDataMemory(b *testing.B) {
	for _, files := range []int{20_000, 200_000} {
		b.Run(fmt.Sprint(files), func(b *testing.B) {
			c := rig.New(b)
			for i := range files {
				name := filepath.Join(c.Store.Dir, "a", fmt.Sprint(i/1000), fmt.Sprint(i))
				require.NoError(b, os.MkdirAll(filepath.Dir(name), 0o755))
				require.NoError(b, os.WriteFile(name, []byte(strings.Repeat("x", 1024)), 0o644))
			}
			c.Store.Flags = []string{"--dir-cache-time=1h"} // or it lists a directory for each request
			c.Store.Accept(c.Store.Key)
			runtime := &v1alpha1.CacheRuntime{ObjectMeta: c.Meta("d"), Spec: v1alpha1.CacheRuntimeSpec{
				RuntimeClassName: "s3", Worker: v1alpha1.CacheWorker{TieredStore: rig.InEmptyDir("16Gi")},
			}}
			c.Create(c.Dataset("d", "a"), runtime)
			worker := c.RolledOut(runtime, 1)[0]
			reader := c.Start(c.Pod("reader", "d",
				rig.Running(`echo /data/a/[0-9]* | xargs -P 8 -n 1 sh -c 'cat $0/*' | wc -c; sleep infinity`)))
			for start := time.Now(); reader.Log() == ""; time.Sleep(time.Second) {
				require.Less(b, time.Since(start), 45*time.Minute)
			}
			require.Equal(b, fmt.Sprint(files*1024), strings.TrimSpace(reader.Log()))
			b.ReportMetric(0, "ns/op")
			fuse := c.Fuse("d").Pod
			for name, processes := range map[string][]rig.Process{
				"agent": rig.Processes(fuse, "sluice"), "rclone": rig.Processes(fuse, "rclone"),
				"worker": rig.Processes(worker, ""),
			} {
				var pids []int
				for _, process := range processes {
					pids = append(pids, process.PID)
				}
				_, memory := spent(b, pids)
				b.ReportMetric(memory, name+"-MiB")
			}
		})
	}
}
