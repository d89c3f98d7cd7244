package e2e

import (
	"crypto/rand"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/tests/e2e/rig"
)

// storeDelay is added to each request. It is at the low end of what a cloud's object store takes.
const storeDelay = 10 * time.Millisecond

// tuning names the variables and options by which a preset's read defaults reach its client.
var tuning = map[string][]string{
	"rclone": {"RCLONE_USE_SERVER_MODTIME="},
	"s3fs":   {"auto_cache", "ac_attr_timeout="},
	"ossfs":  {"auto_cache", "ac_attr_timeout="},
}

// workload is a directory of files. One that is read again is timed the second time, as in a later epoch.
type workload struct {
	name        string
	files, size int
	again       bool
}

var workloads = []workload{
	{"sequential", 1, 256 << 20, false}, {"small", 100, 32 << 10, false}, {"again", 8, 4 << 20, true},
}

// BenchmarkRead compares reads through a pod's volume with the same client, mounted by hand on the same node with the
// same settings, and without the preset's tuning.
func BenchmarkRead(b *testing.B) {
	for _, preset := range slices.Sorted(maps.Keys(tuning)) {
		b.Run(preset, func(b *testing.B) {
			if preset == "ossfs" && rig.OSSFS() == "" {
				b.Skip("set SLUICE_TEST_OSSFS to an ossfs binary")
			}
			c, f := rig.New(b), figures{}
			rounds, meter := stock(b, c.Store), c.Store.Meter()
			dataset := presetDataset(c, preset)
			dataset.Spec.Mounts = rig.Mounts("a")
			if preset == "ossfs" {
				dataset.Spec.SharedOptions["oss-endpoint"] = meter.Endpoint
				meter.ListLikeOSS()
			} else {
				dataset.Spec.SharedOptions["endpoint"] = meter.Endpoint
			}
			// The client to copy is one with no gateway, which has the store's own endpoint and keys.
			direct, profile := dataset.DeepCopy(), c.AgentRun(v1alpha1.Client{Preset: preset})
			direct.Name, direct.Spec.SharedOptions["gateway"] = "direct", "false"
			c.Serve(dataset, profile)
			c.Serve(direct, profile)
			reader := c.Start(c.Pod("reader", "d", alsoMounting("direct", "/direct")))
			client, fuse := rig.Processes(c.Fuse("direct").Pod, preset)[0], c.Fuse("d")
			idle := rig.PodUsage(b, fuse.Pod)
			names := []string{"sluice", "hand", "untuned"}
			mounts := []string{
				rig.RootWith(b, rig.Processes(reader.Pod, "sh"), "/data") + "/data/a", mountByHand(b, client),
				mountByHand(b, client, tuning[preset]...),
			}
			meter.Delay(storeDelay)
			for round := 0; b.Loop(); round++ {
				require.Less(b, round, rounds)
				for _, w := range workloads {
					for turn := range mounts {
						i := (turn + round) % len(mounts)
						f.add(w.name+names[i], w.read(b, filepath.Join(mounts[i], fmt.Sprint(w.name, round))))
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(idle.AnonymousMiB, "idle-agent-MiB")
			b.ReportMetric(rig.PodUsage(b, fuse.Pod).AnonymousMiB, "used-agent-MiB")
			for _, w := range workloads {
				sluice := f[w.name+"sluice"]
				b.ReportMetric(float64(w.files*w.size)/(1<<20)/median(sluice).Seconds(), w.name+"-MiB/s")
				b.ReportMetric(percent(f[w.name+"hand"], sluice), w.name+"-%-of-hand")
				b.ReportMetric(percent(f[w.name+"untuned"], sluice), w.name+"-%-of-untuned")
			}
		})
	}
}

// percent is the median of the rounds' own ratios, which the machine's drift from round to round does not touch.
func percent(other, sluice []time.Duration) float64 {
	ratios := make([]float64, len(sluice))
	for round := range sluice {
		ratios[round] = 100 * other[round].Seconds() / sluice[round].Seconds()
	}
	slices.Sort(ratios)
	return ratios[len(ratios)/2]
}

func (w workload) read(b *testing.B, dir string) time.Duration {
	if w.again {
		readAll(b, dir, w.files*w.size)
	}
	return readAll(b, dir, w.files*w.size)
}

// stock gives each round directories that no client has seen. Their files are links to one copy.
func stock(b *testing.B, store *rig.Store) (rounds int) {
	rounds = 63
	for _, workload := range workloads {
		content := make([]byte, workload.size)
		_, _ = rand.Read(content) // it never fails
		store.Put("b/"+workload.name, string(content))
		for round := range rounds {
			dir := filepath.Join(store.Dir, "a", fmt.Sprint(workload.name, round))
			require.NoError(b, os.Mkdir(dir, 0o755))
			for i := range workload.files {
				require.NoError(b, os.Link(filepath.Join(store.Dir, "b", workload.name),
					filepath.Join(dir, fmt.Sprint(i))))
			}
		}
	}
	store.Flags = []string{"--etag-hash="} // or the server would hash the whole file for each request
	store.Accept(store.Key)
	return rounds
}

func readAll(b *testing.B, dir string, want int) time.Duration {
	start, read := time.Now(), int64(0)
	require.NoError(b, linux.Bounded(b.Context(), rig.Patience, func() error {
		entries, err := os.ReadDir(dir)
		for _, entry := range entries {
			file, err := os.Open(filepath.Join(dir, entry.Name()))
			if err != nil {
				return err
			}
			count, err := io.CopyBuffer(struct{ io.Writer }{io.Discard}, struct{ io.Reader }{file}, make([]byte, 1<<20))
			_ = file.Close()
			read += count
			if err != nil {
				return err
			}
		}
		return err
	}))
	took := time.Since(start)
	require.EqualValues(b, want, read)
	return took
}

// mountByHand starts a copy of the client in its node's network, without the variables and options that begin with
// those texts.
func mountByHand(b *testing.B, client rig.Process, without ...string) string {
	environment, err := os.ReadFile(fmt.Sprintf("/proc/%d/environ", client.PID))
	require.NoError(b, err)
	dir, err := os.MkdirTemp("", "by-hand") // not b.TempDir, which is removed recursively
	require.NoError(b, err)
	left := func(text string) bool {
		return text == "" || slices.ContainsFunc(without,
			func(prefix string) bool { return strings.HasPrefix(text, prefix) })
	}
	program := filepath.Base(client.Args[0])
	if program == "ossfs" {
		program = rig.OSSFS()
	}
	command := exec.Command("nsenter", fmt.Sprintf("--net=/proc/%d/ns/net", client.PID), program)
	for _, arg := range client.Args[1:] {
		switch {
		case arg == "", strings.HasPrefix(arg, "--rc"): // only the agent talks to that socket
		case left(arg):
			command.Args = command.Args[:len(command.Args)-1] // its -o
		case filepath.IsAbs(arg):
			command.Args = append(command.Args, dir)
		case strings.HasPrefix(arg, "tmpdir="):
			command.Args = append(command.Args, "tmpdir="+b.TempDir())
		default:
			command.Args = append(command.Args, arg)
		}
	}
	command.Env = append(slices.DeleteFunc(strings.Split(string(environment), "\x00"), left), "PATH="+os.Getenv("PATH"),
		"RCLONE_CACHE_DIR="+b.TempDir(), "TMPDIR="+b.TempDir())
	command.Stderr = os.Stderr
	require.NoError(b, command.Start())
	b.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
		require.NoError(b, linux.DetachAll(dir))
		require.NoError(b, os.Remove(dir))
	})
	until(b, time.Now(), func() bool { return holds(dir+"/hello", "a") })
	return dir
}
