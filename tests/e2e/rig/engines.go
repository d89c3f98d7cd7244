package rig

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
)

// The images of the engines. They have the paths and programs of the published ones, which cannot be pulled.
const (
	AlluxioImage   = "localhost/alluxio:2.9.3"
	VineyardImage  = "localhost/vineyardd:0.24"
	SeaweedFSImage = "localhost/seaweedfs:4"
	// PythonImage has Vineyard's client.
	PythonImage = "localhost/vineyard-python:1"
)

var allEngineTests = flag.Bool("engines.all", false, "run every test of the engines, and not just one of each")

// MoreEngineTests skips a test that only make test-engines runs.
func MoreEngineTests(t *testing.T) {
	if !*allEngineTests {
		t.Skip("make test-engines runs this")
	}
}

// engineImage is made of what localcluster has installed, by a script that runs in the image's root.
type engineImage struct {
	programs []string
	script   string
	loaded   sync.Once
	err      error
}

// libraries copies those that programs load by name, and that ldd therefore does not show.
const libraries = `for name in libdl.so.2 libpthread.so.0 librt.so.1 libutil.so.1 libm.so.6 libc.so.6 libz.so.1 \
	libstdc++.so.6 libgcc_s.so.1 libfuse3.so.3; do
	for file in /lib/*-linux-gnu/$name; do install -D "$file" ".$file"; done
done
`

var engineImages = map[string]*engineImage{
	AlluxioImage: {programs: []string{"fusermount3", "bash", "getent"}, script: libraries + `
		mkdir -p usr/lib/jvm opt/alluxio/integration
		cp -aL "$1/alluxio/java/lib/jvm" usr/lib/jvm/java-11-openjdk
		rm -rf usr/lib/jvm/*/jmods usr/lib/jvm/*/lib/src.zip
		ln -s /usr/lib/jvm/java-11-openjdk/bin/java usr/local/bin/java
		cp -a "$1/alluxio/jars" opt/alluxio/assembly
		ln -s ../assembly opt/alluxio/integration/fuse`},
	VineyardImage: {programs: []string{"etcd"}, script: libraries + `
		install "$1"/vineyard/lib/python3.11/site-packages/vineyard/bdist/vineyardd usr/local/bin`},
	PythonImage: {programs: []string{"fusermount3"}, script: libraries + `
		mkdir -p opt/python
		cp -a "$1/vineyard/bin" "$1/vineyard/lib" opt/python
		ln -s /opt/python/bin/python usr/local/bin/python`},
	SeaweedFSImage: {programs: []string{"fusermount3"}, script: `install "$1/seaweedfs/bin/weed" usr/local/bin`},
}

// NeedImages loads those of the engines' images that a kept cluster does not have yet.
func NeedImages(t testing.TB, names ...string) {
	t.Helper()
	for _, name := range names {
		image := engineImages[name]
		image.loaded.Do(func() {
			if strings.Contains(Local(t, "node", Node2, "ctr", "-n", "k8s.io", "images", "ls", "-q"), name+"\n") {
				return
			}
			image.err = loadImage(name, image.programs, func(root string) error {
				_, err := run("sh", "-ec", `cd "$0"; `+image.script, root, Engine(""))
				return err
			})
		})
		require.NoError(t, image.err)
	}
}

// Unprivileged checks that no container of the pods is.
func Unprivileged(t testing.TB, pods ...*corev1.Pod) {
	t.Helper()
	for _, pod := range pods {
		for _, c := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
			assert.False(t, c.SecurityContext != nil && ptr.Deref(c.SecurityContext.Privileged, false), "%s in %s",
				c.Name, pod.Name)
		}
	}
}

// Master waits until the first master's own container runs.
func (c *Case) Master(dataset, engine string) Container {
	c.T.Helper()
	return c.Await(&corev1.Pod{ObjectMeta: c.Meta(dataset + "-master-0")}, engine+"-master")
}

// CacheState waits until the Dataset's status has that value.
func (c *Case) CacheState(dataset *v1alpha1.Dataset, key, want string) {
	c.T.Helper()
	Eventually(c.T, func(t *assert.CollectT) {
		c.Refresh(t, dataset)
		assert.Equal(t, want, dataset.Status.CacheStates[key], "%v", dataset.Status.CacheStates)
	})
}

// Resident returns the bytes of memory that the pods' processes hold.
func Resident(pods ...*corev1.Pod) (total int64) {
	for _, pod := range pods {
		for _, process := range Processes(pod, "") {
			var size, pages int64
			text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", process.PID)) // it may have ended
			_, _ = fmt.Sscan(string(text), &size, &pages)
			total += pages * int64(os.Getpagesize())
		}
	}
	return total
}
