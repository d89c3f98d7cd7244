package mount_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/node/mount"
)

const target = "/var/lib/kubelet/pods/u1/volumes/kubernetes.io~csi/lab.photos/mount"

func readOnly(e mount.Entry) mount.Entry {
	e.ReadOnly = true
	return e
}

func TestContainerViews(t *testing.T) {
	origins := learnt(client(2, root+"/a"), typed("nfs4", client(3, root+"/nfs")))
	bare := readOnly(showing(root, disk))
	bare.Point = "/data"
	asks := func(container string) mount.Publication {
		return mount.Publication{Uses: []mount.Use{{Container: container, Path: "/data", ReadOnly: true}}}
	}
	whole := []mount.View{{Point: "/data", SubPath: "/"}}
	protected := []mount.View{{Point: "/data", SubPath: "/", ReadOnly: true}}
	for name, tc := range map[string]struct {
		published mount.Publication
		mounts    mount.Table
		want      []mount.View
	}{
		"a sub-mount is part of its view": {
			mount.Publication{}, mount.Table{bare, client(2, "/data/a")}, whole,
		},
		"a read-only volume gives such views":   {mount.Publication{ReadOnly: true}, mount.Table{bare}, protected},
		"the container's own readOnly counts":   {asks("app"), mount.Table{bare}, protected},
		"another container's readOnly does not": {asks("other"), mount.Table{bare}, whole},
		"a read-only subPath stays read-only": {
			mount.Publication{}, mount.Table{readOnly(client(2, "/in"))},
			[]mount.View{{Point: "/in", SubPath: "/a", ReadOnly: true}},
		},
		"NFS may have come by another volume": {
			mount.Publication{}, mount.Table{typed("nfs4", client(3, "/in"))}, nil,
		},
		"the host's own mounts are left in peace": {
			mount.Publication{}, mount.Table{client(2, "/host"+root+"/a"), client(2, "/host"+target)}, nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			tc.published.Dir, tc.published.SubPath = datasetDir, "/"
			assert.Equal(t, tc.want,
				origins.ContainerViews([]mount.Publication{tc.published}, "app",
					append(mount.Table{disk}, tc.mounts...)))
		})
	}
}

func TestSubPathViewsAreThePodsOwnBinds(t *testing.T) {
	const bind = "/var/lib/kubelet/pods/u1/volume-subpaths/lab.photos/app/0"
	origins, p := learnt(client(2, root)), mount.Publication{Target: target, Dir: datasetDir, ReadOnly: true}
	visible := mount.Table{
		disk, showing("/dir", client(2, bind)), client(2, "/var/lib/kubelet/pods/u2/volume-subpaths/lab.photos/app/0"),
	}
	assert.Equal(t, []mount.View{{Point: bind, SubPath: "/dir", ReadOnly: true, Ours: true, Flat: true}},
		origins.SubPathViews(p, visible))
	p.Target = "/elsewhere"
	assert.Empty(t, origins.SubPathViews(p, visible))
}

func TestSymlinkedTargetHasAViewOfItsOwn(t *testing.T) {
	p := mount.Publication{Target: target, Dir: datasetDir, SubPath: "/", ReadOnly: true}
	assert.Equal(t, mount.View{Point: target, SubPath: "/", ReadOnly: true, Ours: true}, p.View())
	p.Symlink = true
	assert.Regexp(t, `^/runtime-mnt/\.views/[0-9a-f]{32}$`, p.View().Point)
	assert.True(t, p.View().ReadOnly)
}

func TestOnlyReadNeedsUsesThatAreAllReadOnly(t *testing.T) {
	assert.False(t, mount.OnlyRead(nil))
	assert.False(t, mount.OnlyRead([]mount.Use{{ReadOnly: true}, {}}))
	assert.True(t, mount.OnlyRead([]mount.Use{{ReadOnly: true}}))
}

func TestContainerIsNamedByItsTerminationLog(t *testing.T) {
	table := mount.Table{disk, showing("/var/lib/kubelet/pods/u1/containers/app/9f2c", disk)}
	name, _ := mount.ContainerName(table, "u1")
	assert.Equal(t, "app", name)
	_, found := mount.ContainerName(table, "u2")
	assert.False(t, found)
}
