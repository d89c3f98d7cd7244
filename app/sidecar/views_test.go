package sidecar_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	usecase "github.com/sluice/sluice/app/sidecar"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

var (
	everything = sidecar.View{SubPath: "/"}
	ready      = client.Report{Ready: true}
	errBroken  = errors.New("broken")
)

func keep(c *container, views ...sidecar.View) *usecase.Views {
	return &usecase.Views{
		AgentRoot: c, AgentReports: c, Space: c, Dir: "/dir", Wanted: views, Failed: func(error) {},
		DatasetDir: dataset.MountRoot("/mnt").Dir("thin", dataset.Key{Namespace: "lab", Name: "photos"}),
	}
}

// serve does what the agent does for a plan, with the same client at each path.
func serve(t *testing.T, k *usecase.Views, name string, paths ...string) {
	t.Helper()
	require.NoError(t, k.Retain(paths))
	for _, at := range paths {
		require.NoError(t, k.Attach(at, name))
	}
	require.NoError(t, k.Publish(ready))
}

func TestNothingIsOfferedBeforeTheAgentIsReady(t *testing.T) {
	c := newContainer()
	k := keep(c, everything)
	require.NoError(t, k.Attach("/a", "first"))
	require.NoError(t, k.Publish(client.Report{}))
	assert.Empty(t, c.did)
	assert.Equal(t, []client.Report{{}}, c.reports)
}

func TestPodStartsOnceEveryViewServes(t *testing.T) {
	c := newContainer()
	k := keep(c, everything, sidecar.View{SubPath: "/a/x", ReadOnly: true})
	serve(t, k, "first", "/a")
	require.NoError(t, k.Publish(ready))
	assert.Equal(t, []string{"Mount /dir/0", "Mount /dir/1", "Announce"}, c.did, "a repeat must change nothing")
	assert.Equal(t, "first:/", c.shows("/dir/0/a"))
	assert.Equal(t, "first:/x ro", c.shows("/dir/1"))
}

func TestViewFollowsANewClient(t *testing.T) {
	for name, tc := range map[string]struct {
		view             sidecar.View
		at               string
		did, path, shows string
	}{
		"a root is stacked on, to propagate": {everything, "/", "Mount /dir/0", "/dir/0", "second:/"},
		"so is a subPath": {
			sidecar.View{SubPath: "/a/x"}, "/a", "Mount /dir/0", "/dir/0", "second:/x",
		},
		"a mount below the top is swapped": {everything, "/a", "Swap /dir/0/a", "/dir/0/a", "second:/"},
		"a read-only top stays read-only": {
			sidecar.View{SubPath: "/", ReadOnly: true}, "/", "Mount /dir/0", "/dir/0", "second:/ ro",
		},
		"so does a mount below it": {
			sidecar.View{SubPath: "/", ReadOnly: true}, "/a", "Swap /dir/0/a", "/dir/0/a", "second:/ ro",
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newContainer()
			k := keep(c, tc.view)
			serve(t, k, "first", tc.at)
			c.did = nil
			require.NoError(t, k.Attach(tc.at, "second"))
			assert.Equal(t, []string{tc.did}, c.did)
			assert.Equal(t, tc.shows, c.shows(tc.path))
		})
	}
}

func TestViewOfADeletedDirectoryIsSwapped(t *testing.T) {
	c := newContainer()
	k := keep(c, sidecar.View{SubPath: "/x"})
	serve(t, k, "first", "/")
	c.did, c.table[len(c.table)-1].Root = nil, "/x//deleted"
	require.NoError(t, k.Publish(ready))
	assert.Equal(t, []string{"Swap /dir/0"}, c.did)
}

func TestRestartedAgentStacksOnTheViewsThatItFinds(t *testing.T) {
	c := newContainer()
	serve(t, keep(c, everything), "first", "/")
	c.did = nil
	serve(t, keep(c, everything), "second", "/")
	assert.Equal(t, []string{"Mount /dir/0", "Announce"}, c.did)
	assert.Equal(t, "second:/", c.shows("/dir/0"))
}

func TestRemovedMountLeavesTheViewSoThatItsDirectoryCanGo(t *testing.T) {
	c := newContainer()
	k := keep(c, everything)
	serve(t, k, "first", "/a", "/b")
	c.did = nil
	c.failing["Unmount /dir/0/b"] = errBroken
	require.EqualError(t, k.Retain([]string{"/a"}), "remove /b: busy")
	clear(c.failing)
	require.NoError(t, k.Retain([]string{"/a"}))
	assert.Equal(t, []string{"Unmount /dir/0/b"}, c.did)
}

func TestLostMountStaysInTheViewRatherThanAnEmptyDirectory(t *testing.T) {
	for _, at := range []string{"/", "/a"} {
		c := newContainer()
		k := keep(c, everything)
		serve(t, k, "first", at)
		c.unmount(strings.TrimSuffix(root+at, "/"))
		require.NoError(t, k.Publish(ready))
		assert.Equal(t, "first:/", c.shows(strings.TrimSuffix("/dir/0"+at, "/")), at)
	}
}

func TestFailedOfferHoldsThePodBackAndIsTriedAgain(t *testing.T) {
	for _, step := range []string{"Table", "Mount /dir/0", "Mount /dir/1", "Announce"} {
		t.Run(step, func(t *testing.T) {
			var failure error
			c := newContainer()
			k := keep(c, everything, sidecar.View{SubPath: "/x"})
			k.Failed, c.failing[step] = func(err error) { failure = err }, errBroken
			serve(t, k, "first", "/")
			assert.NotContains(t, c.did, "Announce")
			assert.False(t, k.Announced())
			assert.ErrorIs(t, failure, errBroken)

			clear(c.failing)
			require.NoError(t, k.Publish(ready))
			assert.Contains(t, c.did, "Announce")
			assert.True(t, k.Announced())
			assert.Equal(t, []string{"first:/", "first:/x"}, []string{c.shows("/dir/0"), c.shows("/dir/1")})
		})
	}
}

func TestViewThatCannotFollowHoldsUpNoOther(t *testing.T) {
	c := newContainer()
	k := keep(c, everything, sidecar.View{SubPath: "/x"})
	serve(t, k, "first", "/")
	c.did, c.failing["Mount /dir/0"] = nil, errBroken
	require.NoError(t, k.Attach("/", "second"))
	assert.Equal(t, []string{"Mount /dir/1"}, c.did, "a swap would not reach the pod, and would end the retries")
}

func TestAgentStillGetsItsOwnErrors(t *testing.T) {
	c := newContainer()
	c.failing["Attach"], c.failing["Publish"] = errBroken, errBroken
	k := keep(c, everything)
	require.ErrorIs(t, k.Attach("/", "first"), errBroken)
	require.ErrorIs(t, k.Publish(client.Report{}), errBroken)
}

func TestPodThatDoesNotWaitCannotWriteUntilTheDatasetServes(t *testing.T) {
	c := newContainer()
	k := keep(c, sidecar.View{SubPath: "/a/x"})
	require.NoError(t, k.SkipWait(t.Context()))
	assert.Equal(t, []string{"Mount /dir/0", "Announce"}, c.did)
	assert.Equal(t, "base:/ ro", c.shows("/dir/0"))
	assert.True(t, k.Announced())

	serve(t, k, "first", "/a")
	assert.Equal(t, "first:/x", c.shows("/dir/0"))
	assert.Contains(t, c.prepared, root+"/a/x", "the subPath may be missing")
}

func TestSkippedWaitCoversNoViewOfAnEarlierRun(t *testing.T) {
	c := newContainer()
	serve(t, keep(c, everything), "first", "/")
	c.did = nil
	require.NoError(t, keep(c, everything).SkipWait(t.Context()))
	assert.Equal(t, []string{"Announce"}, c.did)
}

func TestPodDoesNotStartOnTheNodesDisk(t *testing.T) {
	c := newContainer()
	c.failing["Mount /dir/0"] = errBroken
	k := keep(c, everything, sidecar.View{SubPath: "/x"})
	require.ErrorIs(t, k.SkipWait(t.Context()), errBroken)
	assert.NotContains(t, c.did, "Announce")
	assert.False(t, k.Announced())
}
