package agent_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/tests/integration/harness"
)

func eachPreset(t *testing.T, test func(r *rig, store server)) {
	for _, preset := range []string{"rclone", "s3fs"} {
		t.Run(preset, func(t *testing.T) {
			store := serveS3(t)
			test(presetRig(t, preset), store)
		})
	}
}

func TestPresetsServeBucketsAndPrefixesToAnyUser(t *testing.T) {
	eachPreset(t, func(r *rig, store server) {
		deep := store.bucket("deep", "b/sub/")
		deep.Path = `/x/it's "$(odd)", -y`
		r.serving(store.bucket("a", "a"), deep, store.bucket("empty", "empty"))
		r.reads("a/hello.txt", "a")
		r.reads(deep.Path+"/hello.txt", "b-sub")
		require.NoError(r, r.write("empty/new.txt", "written"))
		store.awaitStored(r.T, "empty/new.txt", "written")

		cat := exec.Command("cat", filepath.Join(r.root, "a/sub/hello.txt"))
		cat.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 1234, Gid: 1234}}
		assert.NoError(r, harness.Guarded(cat.Run))
		for _, pid := range r.awaitClients(3) {
			assert.NotContains(r, procFile(pid, "cmdline"), mark)
		}
	})
}

func TestBadMountsAreReportedAndMendedByAnEdit(t *testing.T) {
	eachPreset(t, func(r *rig, store server) {
		wrongKey, refused := store.bucket("key", "a"), store.bucket("refused", "a")
		wrongKey.SecretOptions["secret-key"] = "wrong-" + mark
		refused.Options["log-file"] = r.path("stolen")
		r.plan(wrongKey, store.bucket("missing", "nowhere"), refused, store.bucket("good", "b"))
		r.start()
		report := r.awaitReport(func(c *assert.CollectT, report client.Report) {
			assert.Regexp(c, "SignatureDoesNotMatch|invalid credentials", report.Mounts[0].Error)
			assert.Contains(c, report.Mounts[1].Error, "not found")
			assert.Equal(c, client.Serving, report.Mounts[3].State)
		})
		assert.True(r, report.Ready)
		assert.Contains(r, report.Mounts[2].Error, "log-file")
		assert.Equal(r, []string{"good"}, r.list("/"))

		r.serving(store.bucket("key", "a"), store.bucket("missing", "b"))
		r.reads("key/hello.txt", "a")
		r.reads("missing/hello.txt", "b")
	})
}

func TestKeysComeFromTheEnvironmentUnlessTheMountHasItsOwn(t *testing.T) {
	eachPreset(t, func(r *rig, store server) {
		r.env = []string{"AWS_ACCESS_KEY_ID=" + nextAccess, "AWS_SECRET_ACCESS_KEY=" + nextSecret}
		keyless, wrong := store.bucket("keyless", "a"), store.bucket("wrong", "a")
		keyless.SecretOptions = nil
		wrong.SecretOptions["secret-key"] = "wrong"
		r.plan(keyless, wrong)
		r.start()
		r.await(client.Serving, client.Failed)
		r.reads("keyless/hello.txt", "a")
	})
}

func TestTuningOptionsReachTheClient(t *testing.T) {
	eachPreset(t, func(r *rig, store server) {
		source := store.bucket("a", "a")
		source.Options[" UID "] = "4321\n"
		r.serving(source)
		var stat syscall.Stat_t
		require.NoError(r, harness.Guarded(func() error {
			return syscall.Stat(filepath.Join(r.root, "a/hello.txt"), &stat)
		}))
		assert.EqualValues(r, 4321, stat.Uid)
	})
}

func TestAnOddPrefixIsTakenLiterally(t *testing.T) {
	eachPreset(t, func(r *rig, store server) {
		const location = `a/odd,ro,endpoint='x':$(y) --z`
		require.NoError(r, os.Mkdir(filepath.Join(store.dir, location), 0o755))
		store.put(r.T, location+"/hello.txt", "odd")
		r.serving(store.bucket("a", location))
		r.reads("a/hello.txt", "odd")
	})
}

func TestRcloneTakesAFilterAsOneValue(t *testing.T) {
	store, r := serveS3(t), presetRig(t, "rclone")
	for _, name := range []string{`x,"y`, "x", "y"} {
		store.put(t, "empty/"+name, "")
	}
	source := store.bucket("a", "empty")
	source.Options["exclude"] = `x,"y`
	r.serving(source)
	assert.Equal(t, []string{"x", "y"}, r.list("a"))
}

// ossfs can read files from rclone's server only when that checks no keys, and lists nothing.
func TestOssfs(t *testing.T) {
	binary := os.Getenv("SLUICE_TEST_OSSFS")
	if binary == "" {
		t.Skip("set SLUICE_TEST_OSSFS to an ossfs 1.91 binary")
	}
	open, guardedStore := serve(t, "s3"), serveS3(t)
	r := newRig(t, client.Profile{Preset: "ossfs"}, binary)
	require.NoError(t, os.Symlink(binary, r.path("bin/ossfs")))
	bucket := func(store server, name, location string) client.Source {
		return client.Source{
			Name: name, MountPoint: "oss://" + location, ReadOnly: true,
			Options:       map[string]string{"oss-endpoint": "http://" + store.address, "max_stat_cache_size": "0"},
			SecretOptions: map[string]string{"oss-access-key": accessKey + "\n", "oss-secret-key": secretKey + "\n"},
		}
	}
	r.plan(bucket(open, "data", "a"), bucket(open, "missing", "nowhere"), bucket(guardedStore, "denied", "a"))
	r.start()
	report := r.await(client.Serving, client.Failed, client.Failed)
	assert.Contains(t, report.Mounts[1].Error, "is not found")
	r.reads("data/hello.txt", "a")
	assert.ErrorIs(t, r.write("data/new", ""), syscall.EROFS)

	r.serving(bucket(open, "data", "b"))
	r.reads("data/hello.txt", "b")
	pid := r.awaitClients(1)[0]
	assert.NotContains(t, procFile(pid, "cmdline"), mark)
	require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
	r.awaitGone(pid)
	r.awaitHello("b")
	r.serving()
	r.awaitClients(0)
}
