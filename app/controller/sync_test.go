package controller_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/nodemount"
)

var errDown = errors.New("the API server is down")

func TestBindingStartsNoPod(t *testing.T) {
	c := declared()
	_, err := c.sync()
	require.NoError(t, err)
	assert.Equal(t, []string{"create claim", "create volume", "write config", "report"}, c.writes)
	assert.Equal(t, []string{"touch claim"}, c.settle(t))
	assert.Equal(t, "Bound", c.status.Phase)
	assert.True(t, c.condition("Ready").True)
}

func TestPodStartsAfterItsNodeMountAndOnlyWhereAReaderIs(t *testing.T) {
	c := declared()
	c.settle(t)
	c.read("n2")
	assert.Equal(t, []string{"tell n2", "start n2", "tell n2"}, c.settle(t))
	assert.Equal(t, "p1", c.nodes["n2"].NodeMount.Spec.Pod.UID)
}

func TestMissingSecretIsToldToTheNodeAndMendsItself(t *testing.T) {
	c := declared()
	c.secrets = nil
	c.read("n1")
	assert.NotContains(t, c.settle(t), "start n1")
	assert.Equal(t, "Bound", c.status.Phase)
	assert.EqualValues(t, "SecretMissing", c.condition("Ready").Reason)
	assert.Contains(t, c.nodes["n1"].NodeMount.Spec.Obstacle, "needs Secret lab/creds")

	c.rotate("1")
	assert.Contains(t, c.settle(t), "start n1")
	assert.True(t, c.condition("Ready").True)
	assert.Empty(t, c.nodes["n1"].NodeMount.Spec.Obstacle)
}

func TestBadDeclarationMakesNothing(t *testing.T) {
	for reason, change := range map[fault.Reason]func(*cluster){
		"RuntimeMissing": func(c *cluster) { c.declared.Runtime, c.declared.Engine = dataset.Absent, nil },
		"InvalidMount": func(c *cluster) {
			c.declared.Spec.SharedOptions = map[string]string{"fluid.fuse.hostvolume": "srv"}
		},
		"InvalidRuntime": func(c *cluster) {
			c.fail = map[string]error{"render": fault.Invalid("InvalidRuntime", "a clash")}
		},
		"SourceClaimUnusable": func(c *cluster) { c.declared.Spec.Mounts[0].Source = "pvc://unbound" },
	} {
		t.Run(string(reason), func(t *testing.T) {
			c := declared()
			change(c)
			assert.Empty(t, c.settle(t))
			assert.Equal(t, reason, c.condition("Ready").Reason)
		})
	}
}

func TestSourceClaimReachesTheConfig(t *testing.T) {
	c := declared()
	c.declared.Spec.Mounts[0].Source = "pvc://nfs"
	c.settle(t)
	assert.Contains(t, string(c.config().Files["config.json"]), `"persistentVolumeAttrs":{"nfs":{"driver":"nfs.csi"`)
}

func TestNoNodeMountWithoutADataset(t *testing.T) {
	c := declared()
	c.declared.Dataset = dataset.Absent
	c.read("n1")
	assert.Empty(t, c.settle(t))
}

func TestRotatedKeyIsDeliveredWithNoRestartAndThenConfirmed(t *testing.T) {
	c := serving(t)
	c.rotate("2")
	again, err := c.sync()
	require.NoError(t, err)
	assert.Equal(t, []string{"write config", "refresh n1", "tell n1", "report"}, c.writes)
	assert.Equal(t, 250*time.Millisecond, again)
	assert.False(t, c.condition("MountsSynced").True)
	assert.Equal(t, "1", c.status.SecretVersions["creds"])

	assert.Empty(t, c.settle(t))
	assert.True(t, c.condition("MountsSynced").True)
	assert.Equal(t, "2", c.status.SecretVersions["creds"])
}

func TestANodeHearsOfARemovedMountBeforeItsClientDoes(t *testing.T) {
	c := serving(t)
	known := &c.nodes["n1"].NodeMount.Spec
	known.Mounts = append(slices.Clone(known.Mounts), dataset.MountPath{Name: "removed", Path: "/removed"})
	c.rotate("2")
	_, err := c.sync()
	require.NoError(t, err)
	assert.Equal(t, []string{"write config", "tell n1", "refresh n1", "report"}, c.writes)
}

func TestNewImageWaitsForReaders(t *testing.T) {
	c := serving(t)
	c.useImage("v2")
	assert.Empty(t, c.settle(t))
	assert.EqualValues(t, "ReadersAttached", c.condition("FuseUpToDate").Reason)

	c.nodes["n1"].Readers = nil
	assert.Equal(t, []string{"stop n1", "start n1", "tell n1"}, c.settle(t))
	assert.True(t, c.condition("FuseUpToDate").True)
}

func TestPodThatDoesNotServeMakesWayAtOnce(t *testing.T) {
	for want, change := range map[string]func(*cluster, *nodemount.Status){
		"stop n1": func(c *cluster, r *nodemount.Status) {
			c.useImage("v2")
			r.State, r.Alive = nodemount.Starting, false
		},
		"drop n1": func(_ *cluster, r *nodemount.Status) { r.ReplacePod = true },
	} {
		c := serving(t)
		change(c, &c.nodes["n1"].NodeMount.Status)
		_, err := c.sync()
		require.NoError(t, err)
		assert.Contains(t, c.writes, want)
		assert.Contains(t, c.settle(t), "start n1")
	}
}

func TestRepairIsAnnouncedOnce(t *testing.T) {
	c := serving(t)
	c.nodes["n1"].NodeMount.Status.Repairs = []nodemount.Repair{{Cause: "a crash", Ended: c.now}}
	assert.Equal(t, []string{"tell n1", "announce a crash"}, c.settle(t))
}

func TestRefusedPodIsReportedAndRetriedAndHoldsUpNoOtherNode(t *testing.T) {
	c := declared()
	c.settle(t)
	c.read("n1")
	c.read("n2")
	c.fail = map[string]error{"start n1": fault.Waiting("Refused", "over quota")}
	c.settle(t)
	assert.Equal(t, "over quota", c.nodes["n1"].NodeMount.Spec.Obstacle)
	assert.Equal(t, "over quota", c.condition("Ready").Message)
	assert.NotNil(t, c.nodes["n2"].Pod)
	var pauses []time.Duration
	for range 12 {
		again, err := c.sync()
		require.NoError(t, err)
		pauses, c.now = append(pauses, again), c.now.Add(again)
		tried := c.fusePods
		assert.Empty(t, c.settle(t), "a repeated refusal writes nothing")
		assert.Equal(t, tried+1, c.fusePods)
	}
	assert.IsNonDecreasing(t, pauses)
	assert.Equal(t, []time.Duration{time.Second, 30 * time.Second}, []time.Duration{pauses[0], pauses[11]})

	c.fail, c.namespace = nil, "relabelled"
	assert.Contains(t, c.settle(t), "start n1", "that ends the pause")
}

func TestNoPodStartsWithoutItsConfig(t *testing.T) {
	c := declared()
	c.read("n1")
	c.fail = map[string]error{"write config": fault.Waiting("Refused", "too many Secrets")}
	assert.NotContains(t, c.settle(t), "start n1")
	assert.Equal(t, "too many Secrets", c.nodes["n1"].NodeMount.Spec.Obstacle)
}

func TestErrorIsReturnedForBackoffAndIsNeverReady(t *testing.T) {
	for _, call := range []string{
		"read nodes", "add finalizers", "read secrets", "read volumes", "write config", "tell n1", "start n1",
		"create claim",
	} {
		c := declared()
		c.read("n1")
		c.declared.NeedsFinalizers, c.fail = true, map[string]error{call: errDown}
		_, err := c.sync()
		assert.ErrorIs(t, err, errDown, call)
		assert.False(t, c.condition("Ready").True, call)
	}
}

func TestReaderThatTheCacheMissedStopsAllDestruction(t *testing.T) {
	for name, change := range map[string]func(*cluster){
		"deletion":         func(c *cluster) { c.declared.Dataset = dataset.Terminating },
		"OnDemand":         func(c *cluster) { c.declared.CleanPolicy = "OnDemand" },
		"new access modes": func(c *cluster) { c.binding.SpecDiffers = true },
	} {
		t.Run(name, func(t *testing.T) {
			c := serving(t)
			c.nodes["n1"].Readers = nil
			c.settle(t)
			change(c)
			c.fail = map[string]error{"confirm idle": fault.ErrStale}
			again, err := c.sync()
			require.NoError(t, err)
			assert.Equal(t, time.Second, again)
			assert.Subset(t, []string{"report"}, c.writes)
		})
	}
}

func TestDeletionWaitsForReadersAndLetsGoLast(t *testing.T) {
	for name, change := range map[string]func(*engine.Declaration){
		"Dataset first": func(d *engine.Declaration) { d.Dataset = dataset.Terminating },
		"runtime first": func(d *engine.Declaration) { d.Runtime = dataset.Terminating },
		"both at once": func(d *engine.Declaration) {
			d.Dataset, d.Runtime = dataset.Terminating, dataset.Terminating
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := serving(t)
			change(&c.declared)
			assert.Empty(t, c.settle(t))
			assert.Contains(t, c.condition("Ready").Message, "lab/app-n1")

			c.nodes["n1"].Pod = nil
			assert.Contains(t, c.settle(t), "start n1", "reads go on, so repair does too")

			c.nodes["n1"].Readers = nil
			assert.Equal(t, []string{"unbind", "stop n1", "tell n1", "forget n1", "delete config", "remove finalizers"},
				c.settle(t))
		})
	}
}

func TestForeignClaimIsNeverAdoptedOrDeleted(t *testing.T) {
	c := declared()
	c.binding.Claim = dataset.Foreign
	assert.Equal(t, []string{"write config"}, c.settle(t))
	assert.EqualValues(t, "NameTaken", c.condition("Ready").Reason)
	c.declared.Dataset = dataset.Terminating
	assert.Equal(t, []string{"delete config", "remove finalizers"}, c.settle(t))
}
