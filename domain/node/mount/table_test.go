package mount_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/mount"
)

func TestVisible(t *testing.T) {
	at := func(id, parent int, point string) mount.Entry {
		return mount.Entry{ID: id, Parent: parent, Point: point}
	}
	for name, tc := range map[string]struct {
		table mount.Table
		want  []int
	}{
		"parents come first": {
			mount.Table{at(3, 2, "/a/b"), at(2, 1, "/a"), at(1, 1, "/")}, []int{1, 2, 3},
		},
		"the top of a stack wins in any order": {
			mount.Table{at(1, 0, "/"), at(2, 3, "/a"), at(3, 1, "/a")}, []int{1, 2},
		},
		"a covered mount hides its descendants": {
			mount.Table{at(1, 0, "/"), at(2, 1, "/a"), at(3, 2, "/a/b"), at(4, 3, "/a/b/c"), at(5, 2, "/a")},
			[]int{1, 5},
		},
		"a later mount above hides one below": {
			mount.Table{at(1, 0, "/"), at(2, 1, "/a/b"), at(3, 1, "/a")}, []int{1, 3},
		},
		"a cycle ends": {mount.Table{at(1, 2, "/a"), at(2, 1, "/b")}, []int{1, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			var ids []int
			for _, e := range tc.table.Visible() {
				ids = append(ids, e.ID)
			}
			assert.Equal(t, tc.want, ids)
		})
	}
}

func TestWithinComparesWholeNames(t *testing.T) {
	assert.True(t, dataset.Within("/data", "/data"))
	assert.True(t, dataset.Within("/", "/data"))
	assert.False(t, dataset.Within("/data", "/data2"))
	assert.False(t, dataset.Within("/data/a", "/data"))
}

func TestSubtreeOfADirectoryWithinAMount(t *testing.T) {
	shape := mount.Table{disk, client(2, "/m"), client(3, "/m/dir/a"), client(4, "/m/dir2")}.Subtree("/m/dir")
	assert.False(t, shape.Mounted)
	assert.Equal(t, 2, shape.Top.ID)
	assert.Equal(t, "/dir", shape.Top.Root)
	assert.Equal(t, mount.Table{client(3, "/a")}, shape.Subs)
}
