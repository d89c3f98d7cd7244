package mount_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/mount"
)

func learnt(mounts ...mount.Entry) mount.Origins {
	origins, _ := mount.Origins(nil).Add(photos, append(mount.Table{disk}, mounts...).Subtree(root), mountmode.Image)
	return origins
}

func showing(dir string, e mount.Entry) mount.Entry {
	e.Root = dir
	return e
}

func TestTrace(t *testing.T) {
	origins := learnt(client(2, root+"/a"))
	for name, tc := range map[string]struct {
		entry mount.Entry
		want  string
	}{
		"a copy is known by its device":     {client(2, "/data"), "/a"},
		"a copy of a directory":             {showing("/dir", client(2, "/data")), "/a/dir"},
		"a root that was deleted":           {showing(root+"//deleted", disk), "/"},
		"the rest of the disk is not ours":  {showing("/var/log", disk), ""},
		"a reused device number is foreign": {typed("tmpfs", client(2, "/data")), ""},
	} {
		t.Run(name, func(t *testing.T) {
			origin, known := origins.Find(photos, tc.entry)
			assert.Equal(t, tc.want != "", known)
			assert.Equal(t, tc.want, origin.Path)
		})
	}
}

func TestReusedDeviceBelongsToItsLatestDataset(t *testing.T) {
	other, before := dataset.Key{Namespace: "lab", Name: "other"}, learnt(client(2, root))
	after, changed := before.Add(other, mount.Subtree{Top: client(2, "/"), Mounted: true}, mountmode.Image)
	assert.True(t, changed)
	_, known := after.Find(photos, client(2, "/data"))
	assert.False(t, known)
	assert.Equal(t, learnt(client(2, root)), before, "other goroutines still read the old list")
	assert.Equal(t, after, after.Remove(photos))
	assert.Empty(t, after.Remove(other))
}

func TestOriginsHoldNoMountSource(t *testing.T) {
	e := client(2, root)
	e.Source = "redis://:hunter2@store"
	assert.NotContains(t, fmt.Sprint(learnt(e)), "hunter2")
}

func TestLearnSettlesOnOneFileSystemAtTwoPaths(t *testing.T) {
	mounts := mount.Table{typed("nfs4", client(2, root+"/a")), typed("nfs4", client(2, root+"/b"))}
	_, changed := learnt(mounts...).Add(photos, append(mount.Table{disk}, mounts...).Subtree(root), mountmode.Image)
	assert.False(t, changed, "every pass would rewrite the ledger")
}
