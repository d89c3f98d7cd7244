package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/tests/e2e/rig"
	"github.com/sluice/sluice/tests/minio"
)

var (
	dataImages   = flag.Int("data.images", 20000, "how many images of 100 KiB BenchmarkData reads")
	dataModelMiB = flag.Int("data.model", 2048, "the size of its large file, in MiB")
)

// A cloud's store, as a node in its region sees it.
const cloudDelay, cloudRate = 20 * time.Millisecond, 50 << 20

// training is one copy of the data on the local disk, and one in a store.
type training struct {
	dir     string
	store   *minio.Store
	fetched *atomic.Int64
	// results has the first result of each command, which is the local disk's.
	results map[string]workloadResult
}

type workloadResult struct {
	Seconds float64
	Sum     int64
}

func newTraining(b *testing.B, images, modelMiB int) *training {
	d := &training{dir: b.TempDir(), store: minio.Start(b, rig.Address(), ""), results: map[string]workloadResult{}}
	d.python(b, d.dir, 1, "make", fmt.Sprint(images), fmt.Sprint(modelMiB))
	d.command(b, "", "rclone", "copy", "--transfers=16", "--s3-no-head", "--s3-endpoint=http://"+d.store.Direct, d.dir,
		":s3:"+minio.Bucket)
	d.command(b, "", "sync")
	d.fetched = d.store.Distant(cloudDelay, cloudRate)
	return d
}

// environ gives every client the store, and keeps it from asking a cloud for keys.
func (d *training) environ() []string {
	return append(os.Environ(), "AWS_EC2_METADATA_DISABLED=true", "AWS_ENDPOINT_URL="+d.store.Endpoint,
		"AWS_ACCESS_KEY_ID="+d.store.Access, "AWS_SECRET_ACCESS_KEY="+d.store.Secret,
		"AWSACCESSKEYID="+d.store.Access, "AWSSECRETACCESSKEY="+d.store.Secret,
		"ACCESS_KEY="+d.store.Access, "SECRET_KEY="+d.store.Secret, "RCLONE_CONFIG=/dev/null", "AWS_CA_BUNDLE=",
		"RCLONE_S3_PROVIDER=Other", "RCLONE_S3_ENV_AUTH=true", "RCLONE_S3_ENDPOINT="+d.store.Endpoint)
}

// command enters dir by itself, so that a mount which hangs holds up only the child.
func (d *training) command(b *testing.B, dir string, args ...string) []byte {
	args = slices.Concat([]string{"-k5", "20m", "env", "-C", dir + "/."}, args)
	command := exec.CommandContext(b.Context(), "timeout", args...)
	command.Env = d.environ()
	out := rig.Command(b, command)
	require.Zero(b, out.Code, "%v: %s", args, out.Err)
	return []byte(out.Out)
}

func workloadsBin(name string) string { return rig.Engine("workloads/bin/" + name) }

// python returns the median of that many runs, and fails if the bytes are not those of the local disk.
func (d *training) python(b *testing.B, dir string, repeat int, args ...string) (seconds float64) {
	script, err := filepath.Abs("workloads/workloads.py")
	require.NoError(b, err)
	var got workloadResult
	require.NoError(b, json.Unmarshal(d.command(b, "", slices.Concat([]string{
		fmt.Sprint("REPEAT=", repeat), "DATA=" + dir, workloadsBin("python"), "-B", script,
	}, args)...), &got))
	name := fmt.Sprint(args[:min(len(args), 2)])
	if _, known := d.results[name]; !known {
		d.results[name] = got
	}
	require.Equal(b, d.results[name].Sum, got.Sum, "the bytes of %v", args)
	return got.Seconds
}

// inOrder returns the MiB in a second at which fio reads the large file.
func (d *training) inOrder(b *testing.B, dir string, loops int) float64 {
	var report struct {
		Jobs []struct{ Read struct{ BW float64 } }
	}
	out := d.command(b, dir, "fio", "--name=read", "--filename=model.safetensors", "--rw=read", "--bs=1M",
		"--readonly", "--invalidate=0", "--fadvise_hint=0", fmt.Sprint("--loops=", loops), "--output-format=json")
	require.NoError(b, json.Unmarshal(out, &report))
	return report.Jobs[0].Read.BW / 1024
}

// fetching returns the MiB that leave the store for the work. It waits for what a client goes on reading ahead.
func (d *training) fetching(work func()) float64 {
	before := d.fetched.Load()
	work()
	for last := int64(-1); last != d.fetched.Load(); time.Sleep(300 * time.Millisecond) {
		last = d.fetched.Load()
	}
	return float64(d.fetched.Load()-before) / (1 << 20)
}

// spent returns the seconds of CPU that the processes have used, and the MiB of anonymous memory that they hold.
func spent(b *testing.B, pids []int) (cpu, memory float64) {
	for _, pid := range pids {
		process, err := procfs.NewProc(pid)
		require.NoError(b, err)
		stat, err := process.Stat()
		require.NoError(b, err)
		status, err := process.NewStatus()
		require.NoError(b, err)
		cpu, memory = cpu+stat.CPUTime(), memory+float64(status.RssAnon+status.RssShmem)/(1<<20)
	}
	return cpu, memory
}

// BenchmarkData times the same jobs on the local disk, and through each way to mount the store.
func BenchmarkData(b *testing.B) {
	d := newTraining(b, *dataImages, *dataModelMiB)
	for _, peer := range peers {
		b.Run(peer.name, func(b *testing.B) {
			m := peer.mount(b, d)
			b.ReportMetric(0, "ns/op")
			if m.epochs == 0 {
				d.timeLargeFile(b, m)
			} else {
				d.timeAll(b, m)
			}
		})
	}
	b.Run("checkpoint", func(b *testing.B) { d.timeCheckpoint(b) })
}

// timeAll has each warm read follow its cold one, since a kernel may reclaim pages that have been idle for a while.
func (d *training) timeAll(b *testing.B, m mounted) {
	d.timeLargeFile(b, m)
	b.ReportMetric(d.fetching(func() {
		b.ReportMetric(d.inOrder(b, m.dir, 2*m.epochs), "cached-MiB/s")
		b.ReportMetric(d.python(b, m.dir, 3*m.epochs-2, "model"), "mmap-s")
	}), "cached-fetched-MiB")
	b.ReportMetric(d.python(b, m.dir, 1, "scan"), "scan-s")
	before, _ := spent(b, m.pids())
	b.ReportMetric(d.python(b, m.dir, 1, "epoch"), "first-epoch-s")
	cpu, memory := spent(b, m.pids())
	b.ReportMetric((cpu-before)/(float64(*dataImages)*100/(1<<20)), "first-epoch-CPU-s/GiB")
	b.ReportMetric(memory, "first-epoch-MiB")
	b.ReportMetric(d.fetching(func() {
		b.ReportMetric(d.python(b, m.dir, m.epochs, "epoch"), "later-epoch-s")
		b.ReportMetric(d.python(b, m.dir, 3*m.epochs-2, "bare"), "bare-loop-s")
	}), "later-fetched-MiB")
	if m.onAnotherNode != nil {
		dir := m.onAnotherNode()
		b.ReportMetric(d.fetching(func() {
			b.ReportMetric(d.inOrder(b, dir, 1), "new-node-MiB/s")
			b.ReportMetric(d.python(b, dir, 1, "epoch"), "new-node-epoch-s")
		}), "new-node-fetched-MiB")
	}
	d.timeTable(b, m)
}

func (d *training) timeLargeFile(b *testing.B, m mounted) {
	before, _ := spent(b, m.pids())
	b.ReportMetric(d.inOrder(b, m.dir, 1), "cold-MiB/s")
	cpu, memory := spent(b, m.pids())
	b.ReportMetric((cpu-before)/(float64(*dataModelMiB)/1024), "cold-CPU-s/GiB")
	b.ReportMetric(memory, "cold-MiB")
}

// timeTable takes the bytes of pyarrow's own S3 reader for the local disk's. A cache keeps the two columns for the
// second read.
func (d *training) timeTable(b *testing.B, m mounted) {
	var source []string
	if m.dir == d.dir {
		source = []string{minio.Bucket}
	}
	for _, columns := range []string{"2", "all"} {
		d.command(b, m.dir, "dd", "if=table.parquet", "iflag=nocache", "count=0") // drops the kernel's pages
		b.ReportMetric(d.fetching(func() { d.python(b, m.dir, 1, append([]string{"table", columns}, source...)...) }),
			"parquet-"+columns+"-fetched-MiB")
	}
}

func (d *training) timeCheckpoint(b *testing.B) {
	c, local := caseOn(b, d), b.TempDir()
	dataset := c.DatasetOn("d", d.store)
	dataset.Spec.Mounts[0].MountPoint += "/checkpoints"
	c.Serve(dataset, nil)
	dir, f := volumeOn(b, c, rig.Node1), figures{}
	d.command(b, d.dir, "dd", "if=model.safetensors", "of="+local+"/checkpoint", "bs=1M", "count=1024")
	for round := range 3 {
		for name, args := range map[string][]string{
			"sluice":      {"dd", "if=" + local + "/checkpoint", fmt.Sprint("of=", round), "bs=1M"},
			"rclone-copy": {"rclone", "copy", local, fmt.Sprint(":s3:", minio.Bucket, "/checkpoints/copy", round)},
		} {
			start := time.Now()
			d.command(b, dir, args...)
			f.add(name, time.Since(start))
		}
	}
	report(b, f)
}
