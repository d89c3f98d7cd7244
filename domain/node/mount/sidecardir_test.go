package mount_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/node/mount"
)

func TestLayoutStaysForSidecarsOfOtherVersions(t *testing.T) {
	assert.Equal(t, "/runtime-mnt/.sidecars", mount.SidecarDirs("/runtime-mnt"))
	assert.Equal(t, "/all/id-0/2", mount.SidecarDir("/all/id-0").View(2))
	assert.Equal(t, "/all/id-0/pod", mount.SidecarDir("/all/id-0").Token())
}

func TestAbandoned(t *testing.T) {
	const deleted = "/pods/a/etc-hosts//deleted"
	live := mount.Entry{Point: "/all/id-0/pod", Root: "/pods/b/etc-hosts"}
	gone := mount.Entry{Point: "/all/id-0/pod", Root: deleted}
	for name, tc := range map[string]struct {
		table mount.Table
		want  bool
	}{
		"a deleted token means that the pod is gone": {mount.Table{gone}, true},
		"a live token keeps the directory":           {mount.Table{live}, false},
		"no token proves nothing":                    {nil, false},
		"a new claim covers an old one":              {mount.Table{gone, live}, false},
		"the latest claim decides":                   {mount.Table{live, gone}, true},
		"another pod's token does not count":         {mount.Table{{Point: "/all/id-1/pod", Root: deleted}}, false},
		"a deleted subPath does not count": {
			mount.Table{live, {Point: "/all/id-0/0", Root: "/x//deleted"}}, false,
		},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, tc.want, mount.SidecarDir("/all/id-0").Abandoned(tc.table)) })
	}
}

func TestOnlyALiveTokenTakesADirectory(t *testing.T) {
	dir := mount.SidecarDir("/all/id-0")
	assert.True(t, dir.Taken(mount.Table{{Point: "/all/id-0/pod", Root: "/pods/a/etc-hosts"}}))
	assert.False(t, dir.Taken(mount.Table{{Point: "/all/id-0/pod", Root: "/pods/a/etc-hosts//deleted"}}))
	assert.False(t, dir.Taken(nil))
}

func TestUnclaimed(t *testing.T) {
	for name, tc := range map[string]struct {
		table mount.Table
		age   time.Duration
		want  bool
	}{
		"an old directory with no token is a leftover": {nil, 11 * time.Second, true},
		"a new one may be about to get its token":      {nil, 10 * time.Second, false},
		"a token keeps it at any age":                  {mount.Table{{Point: "/all/id-0/pod"}}, time.Hour, false},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, tc.want, mount.SidecarDir("/all/id-0").Unclaimed(tc.table, tc.age))
		})
	}
}
