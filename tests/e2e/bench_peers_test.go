package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/tests/e2e/rig"
	"github.com/sluice/sluice/tests/minio"
)

// mounted is one way to read the data.
type mounted struct {
	dir string
	// pids are the processes that serve it.
	pids func() []int
	// epochs is how many later ones are timed: one if it is far from the disk's speed, and none if it has no cache.
	epochs int
	// onAnotherNode is for a cache that nodes share.
	onAnotherNode func() (dir string)
}

// rcloneStreams is what rclone's manual suggests for S3.
var rcloneStreams = []string{"--vfs-read-chunk-streams=16", "--vfs-read-chunk-size=4M"}

// peers have the settings that their own manuals give for speed, with caches that never expire within the run.
var peers = []struct {
	name  string
	mount func(*testing.B, *training) mounted
}{
	{"disk", func(_ *testing.B, d *training) mounted {
		return mounted{dir: d.dir, pids: func() []int { return nil }, epochs: 3}
	}},
	{"sluice-shared", func(b *testing.B, d *training) mounted {
		c := caseOn(b, d)
		dataset, runtime := c.SharedCache("d", d.store, 1, "8Gi")
		c.Create(dataset, runtime)
		c.RolledOut(runtime, 1)
		m := inCluster(b, c, 3)
		m.onAnotherNode = func() string { return volumeOn(b, c, rig.Node2) }
		return m
	}},
	{"sluice-plain", func(b *testing.B, d *training) mounted { return thinMount(b, d, false) }},
	{"sluice-tier", func(b *testing.B, d *training) mounted { return thinMount(b, d, true) }},
	{"rclone-defaults", func(b *testing.B, d *training) mounted { return uncached(rcloneByHand(b, d)) }},
	{
		"rclone-streams",
		func(b *testing.B, d *training) mounted { return uncached(rcloneByHand(b, d, rcloneStreams...)) },
	},
	{"rclone-cache", func(b *testing.B, d *training) mounted {
		return rcloneByHand(b, d, append([]string{
			"--vfs-cache-mode=full", "--cache-dir=" + b.TempDir(), "--use-server-modtime", "--vfs-fast-fingerprint",
			"--attr-timeout=1h", "--dir-cache-time=1h",
		}, rcloneStreams...)...)
	}},
	{"s3fs", func(b *testing.B, d *training) mounted {
		return byHand(b, d, "s3fs", minio.Bucket, mountPoint, "-f", "-o", strings.Join([]string{
			"ro", "url=" + d.store.Endpoint, "use_path_request_style", "use_cache=" + b.TempDir(), "kernel_cache",
			"parallel_count=30", "multireq_max=30", "max_stat_cache_size=1000000", "stat_cache_expire=3600",
			"attr_timeout=3600", "entry_timeout=3600",
		}, ","))
	}},
	{"juicefs", juiceFSByHand},
	{"alluxio", alluxioMount},
}

func uncached(m mounted) mounted {
	m.epochs = 0
	return m
}

func caseOn(b *testing.B, d *training) *rig.Case {
	c := rig.New(b)
	c.Create(c.Secret("minio", rig.Key{Access: d.store.Access, Secret: d.store.Secret}))
	return c
}

// volumeOn starts a reader, and returns the way into its volume.
func volumeOn(b *testing.B, c *rig.Case, node string) string {
	reader := c.Start(c.Pod("reader-"+node, "d", rig.On(node)))
	return rig.RootWith(b, rig.Processes(reader.Pod, "sh"), "/data") + "/data"
}

func inCluster(b *testing.B, c *rig.Case, epochs int) mounted {
	return mounted{dir: volumeOn(b, c, rig.Node1), epochs: epochs, pids: func() (pids []int) {
		var pods corev1.PodList
		require.NoError(b, rig.API.List(b.Context(), &pods, client.InNamespace(c.Namespace),
			client.HasLabels{"sluice.dev/dataset"}))
		for _, pod := range pods.Items {
			for _, process := range rig.Processes(&pod, "") {
				if slices.ContainsFunc([]string{"sluice", "rclone", "nginx", "java"}, func(program string) bool {
					return strings.Contains(process.Args[0], program)
				}) {
					pids = append(pids, process.PID)
				}
			}
		}
		return pids
	}}
}

func thinMount(b *testing.B, d *training, tier bool) mounted {
	c := caseOn(b, d)
	dataset := c.DatasetOn("d", d.store)
	dataset.Spec.AccessModes = nil
	c.Serve(dataset, nil, func(runtime *v1alpha1.ThinRuntime) {
		if tier {
			runtime.Spec.TieredStore, runtime.Spec.Fuse.Options = c.Tier("8Gi"), map[string]string{"skip-open": "true"}
		}
	})
	return inCluster(b, c, 3)
}

func alluxioMount(b *testing.B, d *training) mounted {
	c := caseOn(b, d)
	dataset, runtime := alluxioExample(c)
	dataset.Spec.Mounts = []v1alpha1.Mount{s3Mount("data", d.store, "")}
	runtime.Spec.Replicas, runtime.Spec.TieredStore = 1, c.Tier("8Gi")
	level := &runtime.Spec.TieredStore.Levels[0]
	level.Low, level.Quota = "", new(resource.MustParse("8Gi"))
	c.Create(dataset, runtime)
	c.Condition(dataset, "Ready", true)
	m := inCluster(b, c, 1)
	m.dir += "/data"
	m.onAnotherNode = func() string { return volumeOn(b, c, rig.Node2) + "/data" }
	return m
}

// mountPoint stands for the directory in byHand's arguments.
const mountPoint = "{mount point}"

func byHand(b *testing.B, d *training, args ...string) mounted {
	dir, err := os.MkdirTemp("", "by-hand") // not b.TempDir, which is removed recursively
	require.NoError(b, err)
	args[slices.Index(args, mountPoint)] = dir
	command := exec.Command(args[0], args[1:]...)
	command.Env = d.environ()
	require.NoError(b, command.Start())
	b.Cleanup(func() {
		require.NoError(b, linux.DetachAll(dir))
		exited := time.AfterFunc(10*time.Second, func() { _ = command.Process.Kill() })
		_ = command.Wait() // it ends with its mount
		exited.Stop()
		require.NoError(b, os.Remove(dir))
	})
	until(b, time.Now(), func() bool {
		table, _ := linux.Table()
		return len(table.At(dir)) > 0
	})
	return mounted{dir: dir, epochs: 1, pids: func() []int { return withChildren(command.Process.Pid) }}
}

// withChildren is for JuiceFS, whose first process only watches the second.
func withChildren(pid int) []int {
	pids := []int{pid}
	out, _ := exec.Command("pgrep", "-P", fmt.Sprint(pid)).Output() // it fails if there are none
	for word := range strings.FieldsSeq(string(out)) {
		_, _ = fmt.Sscan(word, &pid)
		pids = append(pids, pid)
	}
	return pids
}

func rcloneByHand(b *testing.B, d *training, flags ...string) mounted {
	mount := []string{"rclone", "mount", ":s3:" + minio.Bucket, mountPoint, "--read-only"}
	return byHand(b, d, append(mount, flags...)...)
}

// juiceFSByHand has a copy of the data in its own format.
func juiceFSByHand(b *testing.B, d *training) mounted {
	c, address := rig.New(b), rig.Address()
	c.Redis(address)
	meta := "redis://:" + c.Password + "@" + address + "/1"
	bucket := "--bucket=http://" + d.store.Direct + "/juicefs"
	d.command(b, "", rig.JuiceFS(), "format", "--storage=minio", bucket, meta, "vol")
	d.command(b, "", "vol="+meta, rig.JuiceFS(), "sync", "--threads=16", d.dir+"/", "jfs://vol/")
	d.command(b, "", rig.JuiceFS(), "config", "--yes", "--bucket="+d.store.Endpoint+"/juicefs", meta)
	d.command(b, "", "sync")
	m := byHand(b, d, rig.JuiceFS(), "mount", "--foreground", "--no-usage-report", "--read-only", "--no-bgjob",
		"--metrics=127.0.0.1:0", "--cache-dir="+b.TempDir(), "--buffer-size=1024", "--attr-cache=3600",
		"--entry-cache=3600", "--dir-entry-cache=3600", "--open-cache=3600", "--readdir-cache", meta, mountPoint)
	m.epochs = 3
	return m
}
