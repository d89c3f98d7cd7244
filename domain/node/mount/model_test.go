package mount_test

import (
	"cmp"
	"errors"
	"flag"
	"os"
	"path"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/mount"
)

const root = "/runtime-mnt/thin/lab/photos/thin-fuse"

var (
	photos     = dataset.Key{Namespace: "lab", Name: "photos"}
	layout     = dataset.MountRoot("/runtime-mnt")
	datasetDir = layout.Dir("thin", photos)
	disk       = mount.Entry{ID: 1, Device: mount.Device{Major: 8}, Root: "/", Point: "/", Type: "ext4"}
)

// TestMain fixes the default seed, so that a run is repeatable. The -rapid.seed flag still overrides it.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// client is a FUSE mount whose device number is its ID.
func client(id int, point string) mount.Entry {
	return mount.Entry{
		ID: id, Device: mount.Device{Minor: id}, Root: "/", Point: point, Type: "fuse.s3fs", Source: "s3fs",
	}
}

func typed(kind string, e mount.Entry) mount.Entry {
	e.Type = kind
	return e
}

func byPoint(a, b mount.Entry) int { return cmp.Compare(a.Point, b.Point) }

// world is a source and one reader's view of it, with the kernel's part played by apply.
type world struct {
	mount.Source
	view   mount.View
	reader mount.Table
	lastID int
}

// viewing starts a reader on mounts, whose points are paths within the dataset.
func viewing(t require.TestingT, view mount.View, mounts ...mount.Entry) *world {
	view.Point, view.SubPath = "/data", cmp.Or(view.SubPath, "/")
	w := &world{Source: mount.Source{Dir: datasetDir, Ready: true}, view: view, reader: mount.Table{disk}, lastID: 1000}
	w.serve(mounts...)
	w.apply(t, w.Initial(view))
	return w
}

func (w *world) serve(mounts ...mount.Entry) {
	w.Visible = mount.Table{disk}
	for _, e := range mounts {
		e.Point = path.Join(root, e.Point)
		w.Visible = append(w.Visible, e)
	}
	slices.SortFunc(w.Visible, byPoint)
	w.Origins, _ = w.Origins.Add(photos, w.Visible.Subtree(root), mountmode.Image)
}

func (w *world) plan() []mount.Change { return w.Mirror(w.view, w.reader.Subtree("/data")) }

func (w *world) mirror(t require.TestingT) {
	for _, change := range w.plan() {
		w.apply(t, change)
	}
}

func (w *world) apply(t require.TestingT, c mount.Change) {
	if c.PointID != 0 {
		require.Equal(t, w.reader.Subtree(c.Point).Top.ID, c.PointID, "the change was planned for another mount: %+v",
			c)
	}
	if c.Action == mount.MakeReadOnly {
		w.reader[slices.IndexFunc(w.reader, func(e mount.Entry) bool { return e.Point == c.Point })].ReadOnly = true
		return
	}
	if c.Action == mount.Restrict {
		e := &w.reader[slices.IndexFunc(w.reader, func(e mount.Entry) bool { return e.Point == c.Point })]
		e.NoSUID, e.NoDev = e.NoSUID || c.Restrictions.NoSUID, e.NoDev || c.Restrictions.NoDev
		return
	}
	w.reader = slices.DeleteFunc(w.reader, func(e mount.Entry) bool {
		return dataset.Within(c.Point, e.Point) &&
			!slices.ContainsFunc(c.Keep, func(dir string) bool { return dataset.Within(dir, e.Point) })
	})
	if c.Action == mount.Detach {
		return
	}
	source := w.Visible.Subtree(c.Source)
	require.Equal(t, source.Top.ID, c.SourceID)
	source.Top.Point, source.Top.ReadOnly = "/", c.TopReadOnly
	if c.Flat {
		source.Subs = nil
	}
	for _, e := range append(source.Subs, source.Top) {
		w.lastID++
		e.ID, e.Point, e.ReadOnly = w.lastID, path.Join(c.Point, e.Point), e.ReadOnly || c.ReadOnly
		w.reader = append(w.reader, e)
	}
	slices.SortFunc(w.reader, byPoint)
}

// shows returns the reader's device numbers by point. The node's disk is 0.
func (w *world) shows() map[string]int {
	devices := map[string]int{}
	for _, e := range w.reader.Below("/data") {
		devices[e.Point] = e.Device.Minor
	}
	return devices
}

func (w *world) addVolume(e mount.Entry) {
	w.reader = append(w.reader, typed("tmpfs", e))
	slices.SortFunc(w.reader, byPoint)
}
