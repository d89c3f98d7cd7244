package mount_test

import (
	"path"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/mount"
)

func TestMirrorConvergesAndKeepsReadOnlyViewsReadOnly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		points, ids, next := []string{"/", "/a", "/a-2", "/a/b", "/a/b/c", "/d"}, map[string]int{}, 1
		edit := func() (mounts mount.Table) {
			for _, point := range points {
				switch rapid.SampledFrom([]string{"keep", "swap", "remove"}).Draw(t, point) {
				case "swap":
					next++
					ids[point] = next
				case "remove":
					delete(ids, point)
				}
				if id := ids[point]; id != 0 {
					mounts = append(mounts, client(id, point))
				}
			}
			return mounts
		}
		view := mount.View{
			ReadOnly: rapid.Bool().Draw(t, "readOnly"), Ours: rapid.Bool().Draw(t, "ours"),
			SubPath: rapid.SampledFrom([]string{"/", "/a"}).Draw(t, "subPath"),
		}
		w := viewing(t, view, edit()...)
		for range 4 {
			w.serve(edit()...)
			w.mirror(t)
			w.mirror(t) // a new mount below a detached one comes in the pass that the detach causes
			want := map[string]int{"/data": ids["/"]}
			for point, id := range ids {
				if rest, ok := dataset.Rel(view.SubPath, point); ok {
					want[path.Join("/data", rest)] = id
				}
			}
			require.Equal(t, want, w.shows())
			require.Empty(t, w.plan())
			for _, e := range w.reader.Below("/data") {
				require.Equal(t, view.ReadOnly || e.Device == disk.Device, e.ReadOnly, e.Point)
			}
		}
	})
}

func TestMirrorLeavesAViewAlone(t *testing.T) {
	for name, tc := range map[string]struct {
		view   mount.View
		at     string
		change func(*world)
	}{
		"when nothing has changed": {mount.View{}, "/a", func(*world) {}},
		"while a declared mount is missing": {
			mount.View{}, "/a", func(w *world) { w.serve(); w.Mounts = []dataset.MountPath{{Path: "/a"}} },
		},
		"while an undeclared mount is missed": {mount.View{}, "/a", func(w *world) { w.serve(); w.Outage = true }},
		"until the new root is ready": {
			mount.View{}, "/", func(w *world) { w.serve(client(3, "/")); w.Ready = false },
		},
		"rather than show an empty directory": {mount.View{}, "/", func(w *world) { w.serve(); w.Outage = true }},
		"once it is unmounted": {
			mount.View{}, "/", func(w *world) { w.serve(client(3, "/")); w.reader = mount.Table{disk} },
		},
		"if it may have no mounts below": {
			mount.View{Flat: true}, "/", func(w *world) { w.serve(client(2, "/"), client(3, "/a")) },
		},
		"where the pod has another volume": {
			mount.View{}, "/", func(w *world) {
				w.addVolume(client(50, "/data/a"))
				w.serve(client(2, "/"), client(3, "/a"))
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := viewing(t, tc.view, client(2, tc.at))
			tc.change(w)
			assert.Empty(t, w.plan())
		})
	}
}

func TestSwapTouchesNoOtherMount(t *testing.T) {
	w := viewing(t, mount.View{}, client(2, "/a"), client(3, "/b"))
	w.serve(client(4, "/a"), client(3, "/b"))
	want := mount.Change{
		Action: mount.Replace, Point: "/data/a", PointID: w.reader.At("/data/a")[0].ID, Source: root + "/a",
		SourceID: 4,
	}
	assert.Equal(t, []mount.Change{want}, w.plan())
}

func TestRootSwapCarriesOtherVolumes(t *testing.T) {
	w := viewing(t, mount.View{}, client(2, "/"))
	w.addVolume(client(50, "/data/cache"))
	w.addVolume(client(51, "/data/cache/inner"))
	w.serve(client(3, "/"))
	assert.Equal(t, []string{"/data/cache"}, w.plan()[0].Keep)
	w.mirror(t)
	assert.Equal(t, map[string]int{"/data": 3, "/data/cache": 50, "/data/cache/inner": 51}, w.shows())
}

func TestANewAgentsRootWaitsUntilItHasAPlaceForAnotherVolume(t *testing.T) {
	for name, tc := range map[string]struct {
		volume string
		waits  bool
	}{
		"at a mount that does not serve yet":      {"/data/x/late", true},
		"below it":                                {"/data/x/late/scratch", true},
		"above it":                                {"/data/x", true},
		"at a mount that serves":                  {"/data/y/early", false},
		"above a mount that serves and one other": {"/data/y", false},
		"at a path that no mount has any more":    {"/data/removed", false},
	} {
		t.Run(name, func(t *testing.T) {
			w := viewing(t, mount.View{}, typed("tmpfs", client(2, "/")))
			w.Mounts = []dataset.MountPath{{Path: "/x/late"}, {Path: "/y/late"}, {Path: "/y/early"}}
			w.addVolume(client(50, tc.volume))
			serve := func(mounts ...mount.Entry) {
				w.serve(append(mounts, typed("tmpfs", client(3, "/")))...)
				w.Origins, _ = w.Origins.Add(photos, w.Visible.Subtree(root), mountmode.Agent)
			}
			serve(client(4, "/y/early"))
			assert.Equal(t, tc.waits, len(w.plan()) == 0)
			serve(client(4, "/y/early"), client(5, "/x/late"))
			assert.Equal(t, []string{tc.volume}, w.plan()[0].Keep)
		})
	}
}

func TestWritableSubMountOfReadOnlyViewIsMadeReadOnlyInPlace(t *testing.T) {
	w := viewing(t, mount.View{}, client(2, "/a"))
	w.view.ReadOnly = true
	assert.Equal(t, []mount.Change{
		{Action: mount.MakeReadOnly, Point: "/data/a", PointID: w.reader.At("/data/a")[0].ID, Root: root},
	}, w.plan())
}

func TestSeverCutsABindOffOnlyFromMountsBelowIt(t *testing.T) {
	source := mount.Source{Dir: datasetDir, Visible: mount.Table{disk, client(7, "/bind"), client(2, root)}}
	bind, volume := mount.View{Point: "/bind", SubPath: "/dir", Flat: true}, mount.View{Point: "/volume", SubPath: "/"}
	assert.Empty(t, source.StopPropagation(bind, volume, []mount.Change{
		{Action: mount.Attach, Point: "/volume/dir"}, {Action: mount.Attach, Point: "/volume/other/a"},
	}))
	assert.Equal(t, []mount.Change{
		{Action: mount.Replace, Point: "/bind", PointID: 7, Source: root + "/dir", SourceID: 2, Flat: true},
	},
		source.StopPropagation(bind, volume, []mount.Change{{Action: mount.Attach, Point: "/volume/dir/a"}}))
}

func TestOnlyTheDatasetsOwnFUSEMountsAreProtected(t *testing.T) {
	own, done, shared := client(2, root+"/own"), client(3, root+"/done"), client(4, root+"/shared")
	done.FileSystemReadOnly = true
	source := mount.Source{Dir: datasetDir, Visible: mount.Table{
		disk, own, done, shared, typed("nfs4", client(5, root+"/nfs")),
		client(2, "/runtime-mnt/.views/v"), client(2, "/kubelet/target"),
		client(4, "/runtime-mnt/thin/lab/other/thin-fuse"),
	}}
	assert.Equal(t, mount.Table{own}, source.Writable())
}

func TestStackedPopsOnlyALayerThatNoContainerStartedFrom(t *testing.T) {
	swap := mount.Change{Action: mount.Replace, Point: "/v", PointID: 5, Source: root}
	onTop := []mount.Change{{Action: mount.Attach, Point: "/v", PointID: 5, Source: root}}
	assert.Equal(t, onTop, mount.Stacked(swap, 1, true))
	assert.Equal(t, onTop, mount.Stacked(swap, 2, false))
	assert.Equal(t, []mount.Change{
		{Action: mount.Detach, Point: "/v", PointID: 5}, {Action: mount.Attach, Point: "/v", Source: root},
	}, mount.Stacked(swap, 2, true))
}

func TestSubMountSwapCarriesOtherVolumes(t *testing.T) {
	w := viewing(t, mount.View{}, client(2, "/a"))
	w.addVolume(client(50, "/data/a/cache"))
	w.serve(client(3, "/a"))
	w.mirror(t)
	assert.Equal(t, map[string]int{"/data": 0, "/data/a": 3, "/data/a/cache": 50}, w.shows())
}

func TestMovedMountLeavesItsOldPlace(t *testing.T) {
	w := viewing(t, mount.View{}, client(2, "/a"))
	w.Mounts = []dataset.MountPath{{Name: "a", Path: "/x"}}
	w.serve(client(3, "/x"))
	w.mirror(t)
	assert.Equal(t, map[string]int{"/data": 0, "/data/x": 3}, w.shows())
}

func TestWritableTopOfReadOnlyViewIsMadeReadOnly(t *testing.T) {
	w := viewing(t, mount.View{Ours: true}, typed("nfs4", client(2, "/")))
	w.view.ReadOnly = true
	w.mirror(t)
	assert.True(t, w.reader.At("/data")[0].ReadOnly)
}

func TestOnlyAWritableMountGetsAMissingSubPathMade(t *testing.T) {
	for _, tc := range []struct {
		subPath        string
		readOnly, want bool
	}{{"/out", false, true}, {"/out", true, false}, {"", false, false}} {
		next := client(3, root)
		next.FileSystemReadOnly = tc.readOnly
		source := mount.Source{Dir: datasetDir, Ready: true, Visible: mount.Table{disk, next}}
		changes := source.Mirror(mount.View{Point: "/data", SubPath: tc.subPath},
			mount.Table{disk, client(2, "/data")}.Subtree("/data"))
		require.Len(t, changes, 1)
		assert.Equal(t, tc.want, changes[0].MakesSource, tc)
	}
}
