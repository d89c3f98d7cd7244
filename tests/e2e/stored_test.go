package e2e

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

func withTier(c *rig.Case) func(*v1alpha1.ThinRuntime) {
	return func(r *v1alpha1.ThinRuntime) { r.Spec.TieredStore = c.Tier("1Gi") }
}

// tiers are the two ways in which the s3 profile keeps what is being written.
var tiers = map[string]func(*rig.Case) func(*v1alpha1.ThinRuntime){
	"with a tier": withTier,
	"with none":   func(*rig.Case) func(*v1alpha1.ThinRuntime) { return func(*v1alpha1.ThinRuntime) {} },
}

// sumOf is what sha256sum prints for the content on its input.
func sumOf(content string) string { return fmt.Sprintf("%x  -", sha256.Sum256([]byte(content))) }

// saving is a script that writes random bytes, fails if fsync or close does, and prints their sum.
func saving(file string, mib int) string {
	return fmt.Sprintf("head -c %dm /dev/urandom >/tmp/source && dd if=/tmp/source of=%s bs=1M conv=fsync "+
		"status=none && sha256sum </tmp/source", mib, file)
}

// inBackground starts a script, whose output and exit status are in /tmp/ended once it has ended.
func inBackground(pod rig.Container, script string) {
	pod.Run("rm -f /tmp/ended; ( (" + script +
		") >/tmp/output 2>&1; echo status $? >>/tmp/output; mv /tmp/output /tmp/ended) >/dev/null 2>&1 &")
}

func awaitEnd(pod rig.Container) string {
	pod.Prints("ls /tmp/ended", "/tmp/ended")
	return pod.Run("cat /tmp/ended")
}

// replaceFusePod waits for a new FUSE pod of dataset d on node1.
func replaceFusePod(c *rig.Case) {
	for _, pod := range c.FusePods(c.T, "d") {
		if pod.Spec.NodeName == rig.Node1 {
			c.Remove(&pod)
		}
	}
}

func TestWhatACallAcknowledgesIsInTheBucket(t *testing.T) {
	t.Parallel()
	for name, tier := range tiers {
		t.Run(name, func(t *testing.T) {
			c := parallel(t)
			store := c.MinIO()
			dataset := c.DatasetOn("d", store)
			c.Serve(dataset, nil, tier(c))
			app := c.Start(c.Pod("app", "d", rig.WithTools))

			for range 5 {
				sum := app.Run(saving("/data/c.tmp", 8) + " && mv /data/c.tmp /data/c.pt")
				assert.Equal(t, sum, sumOf(store.Get("c.pt")))
			}
			sum := app.Run("mkdir /data/step.tmp && " + saving("/data/step.tmp/model", 8) +
				" && mv /data/step.tmp /data/step")
			assert.Equal(t, sum, sumOf(store.Get("step/model")))

			app.Run("git config -f /data/config run.epoch 1 && git config -f /data/config run.loss 2")
			assert.Equal(t, "[run]\n\tepoch = 1\n\tloss = 2\n", store.Get("config"))

			store.Put("log", "one\n")
			app.Run("echo two >>/data/log && echo three >>/data/log")
			assert.Equal(t, "one\ntwo\nthree\n", store.Get("log"))

			app.Run(
				`sqlite3 /data/runs.db 'create table runs (n); insert into runs values (1)' && sqlite3 ` +
					`/data/runs.db 'insert into runs values (2)'`)
			fetched := filepath.Join(t.TempDir(), "runs.db")
			require.NoError(t, os.WriteFile(fetched, []byte(store.Get("runs.db")), 0o644))
			assert.Equal(t, rig.Outcome{Out: "ok\n3\n"},
				rig.Command(t, exec.Command("sqlite3", fetched, "pragma integrity_check; select sum(n) from runs")))

			assert.Equal(t, []string{"c.pt", "config", "log", "runs.db", "step/model"}, store.Keys())
			c.Condition(dataset, "WritesStored", true)
		})
	}
}

// A zip archive goes back to each member's header once it knows the member's size.
func TestArraysThatNumPySavesLoadOnAnotherNode(t *testing.T) {
	c := parallel(t)
	rig.NeedImages(t, rig.PythonImage)
	store := c.MinIO()
	c.Serve(c.DatasetOn("d", store), nil)
	numpy := func(pod *corev1.Pod) { pod.Spec.Containers[0].Image = rig.PythonImage }
	writer, reader := c.Start(c.Pod("writer", "d", numpy)), c.Start(c.Pod("reader", "d", numpy, rig.On(rig.Node2)))

	for _, size := range []int{1_000_000, 10} {
		writer.Run(fmt.Sprintf(`python -c 'import numpy as np; `+
			`np.savez("/data/c.npz", a=np.arange(%[1]d), b=np.ones(%[1]d, int))'`, size))
		assert.Equal(t, writer.Run("sha256sum </data/c.npz"), sumOf(store.Get("c.npz")))
		assert.Equal(t, fmt.Sprint(size*(size-1)/2, size),
			reader.Run(`python -c 'import numpy as np; z = np.load("/data/c.npz"); print(z["a"].sum(), z["b"].sum())'`))
	}
}

func TestAWriteOutlastsAnOutageAndNeverUndoesALaterOne(t *testing.T) {
	c := parallel(t)
	store := c.MinIO()
	dataset := c.DatasetOn("d", store)
	c.Serve(dataset, nil, withTier(c))
	first, second := c.Start(c.Pod("first", "d")), c.Start(c.Pod("second", "d", rig.On(rig.Node2)))

	inBackground(first,
		"(echo -n older; until [ -e /tmp/go ]; do sleep 0.1; done) | dd of=/data/c.pt bs=5 conv=fsync status=none")
	first.Prints("stat -c %s /data/c.pt", "5")
	store.Fail(http.StatusServiceUnavailable)
	outage := time.After(30 * time.Second)
	first.Run("touch /tmp/go")
	c.Condition(dataset, "Ready", false, "503", rig.Node1)
	<-outage
	first.Run("test ! -e /tmp/ended")
	store.Intercept(nil)
	require.Equal(t, "status 0", awaitEnd(first))
	assert.Equal(t, "older", store.Get("c.pt"))
	assert.Equal(t, "older", second.Run("cat /data/c.pt"))

	second.Run("echo -n the newer >/data/c.pt")
	uploads := store.Count(http.MethodPut, "c.pt")
	killClient(c, "rclone")
	assert.Equal(t, "the newer", first.Run("cat /data/c.pt"))
	replaceFusePod(c)
	first.Reads("/data/c.pt", "the newer")
	c.Condition(dataset, "Ready", true)
	c.Remove(first.Pod, second.Pod, dataset) // no client is left that could upload
	assert.Equal(t, "the newer", store.Get("c.pt"))
	assert.Equal(t, uploads, store.Count(http.MethodPut, "c.pt"))
}

func TestAWriteThatFailsNeverAppears(t *testing.T) {
	t.Parallel()
	for name, tier := range tiers {
		t.Run(name, func(t *testing.T) {
			c := parallel(t)
			store := c.MinIO()
			store.Put("old", "old")
			dataset := c.DatasetOn("d", store)
			c.Serve(dataset, nil, tier(c))
			app := c.Start(c.Pod("app", "d"))

			store.Fail(http.StatusForbidden, http.MethodPut)
			for _, script := range []string{saving("/data/synced", 1), "cp /tmp/source /data/closed"} {
				_, err := app.Try(script)
				assert.ErrorContains(t, err, "Permission denied")
			}
			c.Condition(dataset, "Ready", false, "403 AccessDenied", rig.Node1)
			store.Intercept(nil)

			inBackground(app, "(dd if=/tmp/source bs=1M status=none; until [ -e /tmp/go ]; do sleep 0.1; done; echo "+
				"rest) | dd of=/data/old bs=64k conv=fsync status=none")
			app.Prints("stat -c %s /data/old", "1048576")
			killClient(c, "rclone")
			app.Run("touch /tmp/go")
			assert.Regexp(t, `(?s)Input/output error.*status 1$`, awaitEnd(app))
			assert.Equal(t, "old\nold", app.Run("ls /data; cat /data/old"))

			replaceFusePod(c)
			app.Prints("ls /data; cat /data/old", "old\nold")
			c.Condition(dataset, "Ready", true)
			c.Remove(app.Pod, dataset) // no client is left that could upload
			assert.Equal(t, []string{"old"}, store.Keys())
			assert.Equal(t, "old", store.Get("old"))
		})
	}
}

func TestAJobThatSucceedsHasStoredItsResult(t *testing.T) {
	c := parallel(t)
	store := c.MinIO()
	c.Serve(c.DatasetOn("d", store), nil, withTier(c))
	store.Throttle(1 << 20) // the upload takes longer than the pod's grace period
	pod := c.Pod("", "d", rig.WithSidecar, rig.Once, rig.Running("dd if=/dev/zero of=/data/result bs=1M count=16"))
	job := &batchv1.Job{ObjectMeta: c.Meta("job"), Spec: batchv1.JobSpec{
		BackoffLimit: new(int32(0)), Template: corev1.PodTemplateSpec{ObjectMeta: pod.ObjectMeta, Spec: pod.Spec},
	}}
	c.Create(job)
	rig.Eventually(t, func(t *assert.CollectT) {
		c.Refresh(t, job)
		assert.EqualValues(t, 1, job.Status.Succeeded)
	})
	assert.Equal(t, sumOf(string(make([]byte, 16<<20))), sumOf(store.Get("result")))
}

func TestEmptyDirectoriesOutliveTheirClient(t *testing.T) {
	c := parallel(t)
	store := c.MinIO()
	c.Serve(c.DatasetOn("d", store), nil)
	app := c.Start(c.Pod("app", "d", withContainer(c, "part", rig.SubPath("runs/new"))))
	part := c.Await(app.Pod, "part")
	app.Run("mkdir /data/empty")
	inBackground(app, "mkdir /data/current && cd /data/current && touch /tmp/there && until [ -e /tmp/go ]; do sleep "+
		"0.1; done; echo -n c >file")
	app.Prints("ls /tmp/there", "/tmp/there")
	require.Empty(t, store.Keys())

	killClient(c, "rclone")
	assert.Equal(t, "current\nempty\nruns", app.Run("ls /data"))
	part.Run("ls /data && echo -n a >/data/file")
	app.Run("echo -n b >/data/empty/file && touch /tmp/go")
	assert.Equal(t, "status 0", awaitEnd(app))
	assert.Equal(t, "abc", store.Get("runs/new/file")+store.Get("empty/file")+store.Get("current/file"))
}

func TestAMountThatGoesDirectSaysSo(t *testing.T) {
	c := parallel(t)
	dataset := c.Dataset("d", "a", "b")
	dataset.Spec.Mounts[1].Options = map[string]string{"s3-decompress": "true"}
	c.Serve(dataset, nil)
	c.Condition(dataset, "GatewayUsed", false, "DirectMount", `mount "b"`, `option "s3-decompress"`)
	reader := c.Start(c.Pod("reader", "d"))
	assert.Equal(t, "ab", reader.Run("cat /data/a/hello /data/b/hello"))

	c.Edit(dataset, func() { dataset.Spec.Mounts[1].Options = nil })
	c.Condition(dataset, "MountsSynced", true)
	c.NoCondition(dataset, "GatewayUsed")
	assert.Equal(t, "b-sub", reader.Run("cat /data/b/sub/hello"))
}
