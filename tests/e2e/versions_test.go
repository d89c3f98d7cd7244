package e2e

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/tests/e2e/rig"
	"github.com/sluice/sluice/tests/minio"
)

func TestAReplacedObjectIsReadInOneVersion(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		tier     string
		readOnly bool
	}{
		"writable": {"with a tier", false}, "read-only": {"with a tier", true},
		"read-only with no tier": {"with none", true},
	} {
		t.Run(name, func(t *testing.T) {
			c := parallel(t)
			store := c.MinIO()
			old, next := minio.Noise(48<<20), minio.Noise(48<<20)
			store.Put("small", "four")
			store.Put("closed", old)
			store.Put("held", old)
			dataset := c.DatasetOn("d", store)
			if tc.readOnly {
				dataset.Spec.AccessModes = nil
			}
			c.Serve(dataset, nil, tiers[tc.tier](c))
			reader := c.Start(c.Pod("reader", "d"))
			readWhole := func(file, old, next string) (readOld bool) {
				t.Helper()
				sum, err := reader.Try("sha256sum <" + file)
				if err != nil {
					assert.ErrorContains(t, err, "Stale file handle")
				} else {
					assert.Contains(t, []string{sumOf(old), sumOf(next)}, sum, file)
				}
				return sum == sumOf(old)
			}
			// A read-only mount asks the store nothing at an open. After a whole read of the old version it knows of no
			// change, so the next open may be served from its cache, or be the one that finds out.
			nextOpen := func(file, old, next string, readOld bool) {
				t.Helper()
				if tc.readOnly && readOld && readWhole(file, old, next) {
					return
				}
				assert.Equal(t, sumOf(next), reader.Run("sha256sum <"+file), "the next open of %s", file)
			}
			oneVersion := func(file, old, next string) {
				t.Helper()
				nextOpen(file, old, next, readWhole(file, old, next))
			}

			assert.Equal(t, "4", reader.Run("ls -l /data >/dev/null; stat -c %s /data/small"))
			store.Put("small", "twenty bytes, in all")
			oneVersion("/data/small", "four", "twenty bytes, in all")

			assert.Equal(t, sumOf(old[:4096]), reader.Run("dd if=/data/closed bs=4k count=1 status=none | sha256sum"))
			store.Put("closed", next)
			oneVersion("/data/closed", old, next)

			inBackground(reader, "exec </data/held >/tmp/read; dd bs=4k count=1 status=none; until [ -e /tmp/go ]; "+
				"do sleep 0.1; done; dd bs=1M status=none")
			reader.Prints("wc -c </tmp/read", "4096")
			store.Put("held", next)
			reader.Run("touch /tmp/go")
			ended := awaitEnd(reader)
			read, err := os.ReadFile(rig.RootWith(t, rig.Processes(reader.Pod, "sh"), "/tmp/read") + "/tmp/read")
			require.NoError(t, err)
			assert.Equal(t, sumOf(old[:len(read)]), sumOf(string(read)), "the %d bytes of the held file", len(read))
			if ended != "status 0" || len(read) < len(old) {
				assert.Contains(t, ended, "Stale file handle")
			}
			nextOpen("/data/held", old, next, len(read) == len(old))
		})
	}
}

func TestAFullCacheDiskFailsNoRead(t *testing.T) {
	c := parallel(t)
	store, content := c.MinIO(), minio.Noise(24<<20)
	store.Put("large", content)
	rig.Local(t, "node", rig.Node1, "mount", "--mkdir", "-t", "tmpfs", "-o", "size=16m", "small", c.CacheDir())
	t.Cleanup(func() { rig.Local(t, "node", rig.Node1, "umount", "--lazy", c.CacheDir()) })
	dataset := c.DatasetOn("d", store)
	c.Serve(dataset, nil, withTier(c))
	reader := c.Start(c.Pod("reader", "d"))

	filler := rig.NodePath(t, rig.Node1, c.CacheDir()+"/filler")
	require.ErrorContains(t, os.WriteFile(filler, make([]byte, 17<<20), 0o644), "no space left")
	assert.Equal(t, sumOf(content), reader.Run("sha256sum </data/large"))
	c.Condition(dataset, "CacheUseful", false, "CacheDiskFull", rig.Node1, c.CacheDir())
	c.Condition(dataset, "Ready", true)
	assert.Equal(t, sumOf(content), reader.Run("sha256sum </data/large"))

	require.NoError(t, os.Remove(filler))
	c.NoCondition(dataset, "CacheUseful")
}
