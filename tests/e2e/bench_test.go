package e2e

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/tests/e2e/rig"
)

// timeToRead runs act in isolation, in each mount mode, and reports the time until the file that it names has
// that content in the pod's own mount namespace. Holder is the pod that has the clients.
func timeToRead(
	b *testing.B, act func(c *rig.Case, dataset *v1alpha1.Dataset, holder rig.Container, round int) (file, want string),
) {
	for mode, changes := range map[string][]func(*corev1.Pod){"MountPod": nil, "Sidecar": {rig.WithSidecar}} {
		b.Run(mode, func(b *testing.B) {
			c := rig.New(b)
			dataset := c.Dataset("d", "a")
			c.Serve(dataset, nil)
			reader := c.Start(c.Pod("reader", "d", changes...))
			root, holder := rig.RootWith(b, rig.Processes(reader.Pod, "sh"), "/data"), reader
			if mode == "MountPod" {
				holder = c.Fuse("d")
			}
			var times []time.Duration
			for round := 0; b.Loop(); round++ {
				time.Sleep(5 * time.Second) // kubelet answers a change that follows another more slowly
				start := time.Now()
				file, want := act(c, dataset, holder, round)
				times = append(times, until(b, start, func() bool { return holds(root+file, want) }))
			}
			report(b, figures{"read": times})
		})
	}
}

// stats holds the runs of each thing that a benchmark times.
type figures map[string][]time.Duration

func (f figures) add(name string, took time.Duration) { f[name] = append(f[name], took) }

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func report(b *testing.B, f figures) {
	b.ReportMetric(0, "ns/op")
	for name, times := range f {
		b.ReportMetric(median(times).Seconds(), name+"-s")
		b.ReportMetric(slices.Max(times).Seconds(), name+"-max-s")
	}
}

// until returns how long after the start the check first passed.
func until(b *testing.B, start time.Time, passes func() bool) time.Duration {
	for !passes() {
		require.Less(b, time.Since(start), rig.Patience)
		time.Sleep(5 * time.Millisecond)
	}
	return time.Since(start)
}

// holds reports whether the file has that content.
func holds(file, want string) bool {
	var content []byte
	err := linux.Bounded(context.Background(), rig.Patience, func() (err error) {
		content, err = os.ReadFile(file)
		return err
	})
	return err == nil && string(content) == want
}

func BenchmarkEditToRead(b *testing.B) {
	timeToRead(b, func(c *rig.Case, dataset *v1alpha1.Dataset, _ rig.Container, round int) (string, string) {
		name := fmt.Sprint("added-", round)
		c.Edit(dataset, func() {
			dataset.Spec.Mounts = append(rig.Mounts("a"), v1alpha1.Mount{Name: name, MountPoint: "s3://b"})
		})
		return "/data/" + name + "/hello", "b"
	})
}

func BenchmarkKillToRead(b *testing.B) {
	timeToRead(b, func(_ *rig.Case, _ *v1alpha1.Dataset, holder rig.Container, _ int) (string, string) {
		holder.Signal("rclone", syscall.SIGKILL)
		return "/data/a/hello", "a"
	})
}

// BenchmarkReplace reports the longest read through a file that stays open.
func BenchmarkReplace(b *testing.B) {
	c, f := rig.New(b), figures{}
	c.Serve(c.Dataset("d", "a"), nil)
	reader := c.Start(c.Pod("reader", "d"))
	name := rig.RootWith(b, rig.Processes(reader.Pod, "sh"), "/data") + "/data/a/hello"
	pause := func(figure string, fault func(rig.Container)) {
		time.Sleep(5 * time.Second)
		fuse, longest := c.Fuse("d"), time.Duration(0)
		require.NoError(b, linux.Bounded(b.Context(), rig.Patience, func() error {
			file, err := os.OpenFile(name, os.O_RDONLY|syscall.O_DIRECT, 0)
			fault(fuse)
			for end := time.Now().Add(5 * time.Second); err == nil && time.Now().Before(end); {
				time.Sleep(5 * time.Millisecond)
				start := time.Now()
				_, err = file.ReadAt(make([]byte, 1), 0)
				longest = max(longest, time.Since(start))
			}
			return errors.Join(err, file.Close())
		}))
		f.add(figure, longest)
	}
	for b.Loop() {
		pause("killed", func(fuse rig.Container) { fuse.Signal("sluice", syscall.SIGKILL) })
		pause("deleted", func(fuse rig.Container) { c.Delete(fuse.Pod) })
	}
	report(b, f)
}

func BenchmarkSelfMountingEdits(b *testing.B) {
	c, f := rig.New(b), figures{}
	dataset := c.Dataset("d", "a")
	c.Serve(dataset, c.SelfMounting("follow"))
	reader := c.Start(c.Pod("reader", "d", rig.Propagating))
	file := rig.RootWith(b, rig.Processes(reader.Pod, "sh"), "/data") + "/data/b/hello"
	edit := func(figure string, there bool, buckets ...string) {
		time.Sleep(5 * time.Second)
		start := time.Now()
		c.Edit(dataset, func() { dataset.Spec.Mounts = rig.Mounts(buckets...) })
		f.add(figure, until(b, start, func() bool { return holds(file, "b") == there }))
	}
	for b.Loop() {
		edit("added", true, "a", "b")
		edit("removed", false, "a")
	}
	report(b, f)
}

func BenchmarkSelfMountingKill(b *testing.B) {
	for name, changes := range map[string][]func(*corev1.Pod){"Unmodified": nil, "HostToContainer": {rig.Propagating}} {
		b.Run(name, func(b *testing.B) {
			c, f := rig.New(b), figures{}
			c.Serve(c.Dataset("d", "a"), c.SelfMounting("foreground"))
			reader := c.Start(c.Pod("reader", "d", changes...))
			file := rig.RootWith(b, rig.Processes(reader.Pod, "sh"), "/data") + "/data/hello"
			for b.Loop() {
				time.Sleep(5 * time.Second)
				c.Fuse("d").Signal("rclone", syscall.SIGKILL)
				start := time.Now()
				until(b, start, func() bool { return !holds(file, "a") })
				f.add("read", until(b, start, func() bool { return holds(file, "a") }))
			}
			report(b, f)
		})
	}
}
