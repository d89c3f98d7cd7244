package controller_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine/juicefs"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate"
)

func TestAConfigThatIsEditedByHandIsRestoredAndDeliveredAgain(t *testing.T) {
	c := working(t)
	c.read("n1")
	c.settle(t)
	want := maps.Clone(c.own)
	for name, secret := range c.own {
		secret.Files = map[string][]byte{"plan.json": []byte("another bucket")}
		c.own[name] = secret
	}
	assert.Equal(t, []string{
		"write config", "refresh n1", "write plan w0", "refresh w0", "write plan w1", "refresh w1",
	}, c.settle(t))
	assert.Equal(t, want, c.own)

	for range fuseconfig.UnconfirmedRefreshes - 1 {
		c.now = c.now.Add(time.Minute)
		assert.Equal(t, []string{"refresh n1", "refresh w0", "refresh w1"}, c.settle(t), "one may overtake the Secret")
	}
	c.now = c.now.Add(time.Minute)
	assert.Empty(t, c.settle(t))
}

func TestAConflictDropsNeitherAnErrorNorTheStatus(t *testing.T) {
	c := declared()
	c.read("n1")
	c.read("n2")
	c.fail = map[string]error{"tell n1": fault.ErrStale, "start n2": errDown}
	_, err := c.sync()
	assert.ErrorIs(t, err, errDown)
	assert.NotErrorIs(t, err, fault.ErrStale)
	assert.Contains(t, c.condition("Ready").Message, errDown.Error())
}

func TestAConflictThatLastsIsReported(t *testing.T) {
	c := serving(t)
	c.read("n2")
	c.fail = map[string]error{"tell n2": fault.ErrStale}
	for start := c.now; c.condition("Ready").True; {
		require.Less(t, c.now.Sub(start), 20*time.Second)
		again, err := c.sync()
		require.NoError(t, err)
		require.Positive(t, again)
		c.now = c.now.Add(again)
	}
	assert.Contains(t, c.condition("Ready").Message, fault.ErrStale.Error())
}

// pausesBetween runs the passes that are asked for, and returns the seconds between the first writes of that name.
func (c *cluster) pausesBetween(t *testing.T, write string, others func()) (pauses []int) {
	for last := c.now; len(pauses) < 7; {
		others()
		again, err := c.sync()
		require.NoError(t, err)
		if slices.Contains(c.writes, write) {
			pauses, last = append(pauses, int(c.now.Sub(last).Seconds())), c.now
		}
		if len(c.writes) == 0 {
			require.Positive(t, again)
			c.now = c.now.Add(again)
		}
	}
	return pauses
}

func TestAPodThatKubeletRejectsIsMadeAgainAfterGrowingPauses(t *testing.T) {
	want := []int{10, 20, 40, 80, 160, 300, 300}
	c := serving(t)
	assert.Equal(t, want, c.pausesBetween(t, "drop n1", func() {
		if pod := c.nodes["n1"].Pod; pod != nil {
			pod.Finished, pod.Container.NeverRan = true, true
		}
	}), "a FUSE pod")

	c = working(t)
	c.editWorker(image("huge"))
	assert.Equal(t, want, c.pausesBetween(t, "stop w1", c.react), "a worker")
	c.editWorker(image(""))
	c.settle(t)
	assert.Equal(t, 2, c.status.Workers.Updated, "a corrected one does not wait")
}

func TestANamespaceThatRefusesThePodIsKnownBeforeAnyReader(t *testing.T) {
	c := declared()
	c.fail = map[string]error{"dry run": fault.Waiting("FusePodRefused", "no")}
	c.settle(t)
	assert.EqualValues(t, "FusePodRefused", c.condition("Ready").Reason)

	c.fail, c.namespace = nil, "privileged"
	c.settle(t)
	c.now = c.now.Add(time.Hour)
	c.settle(t)
	assert.True(t, c.condition("Ready").True)
	assert.Equal(t, 2, c.dryRuns, "one for each level")

	c.fail, c.namespace = map[string]error{"dry run": fault.Waiting("FusePodRefused", "no")}, "restricted"
	c.settle(t)
	assert.False(t, c.condition("Ready").True)
}

func TestEachActionIsLoggedOnceWithItsObjectAndReason(t *testing.T) {
	c := declared()
	c.read("n1")
	writes := c.settle(t)
	c.declared.Dataset, c.nodes["n1"].Readers = dataset.Terminating, nil
	writes = append(writes, c.settle(t)...)
	lines := slices.Collect(strings.Lines(c.log.String()))
	assert.Len(t, lines, len(writes))
	for _, line := range lines {
		assert.Regexp(t, ` action=\w+ object=\w+/\S+ reason="\w.+"`, line)
	}
	assert.Regexp(t,
		`action=CreateFusePod object=pod/photos-fuse-\w+ reason="pod lab/app-n1 uses the dataset on node n1"`,
		c.log.String())
	assert.True(t, c.history.IsZero(), "nothing is kept of a dataset that has gone")
}

func TestAConflictInOneStatusHidesNoErrorInAnother(t *testing.T) {
	c := declared()
	c.fail = map[string]error{"report": errors.Join(fault.ErrStale, errDown)}
	_, err := c.sync()
	assert.ErrorIs(t, err, errDown)
}

func TestASecretThatCannotBeReadIsReportedAndHoldsUpNoNodeMount(t *testing.T) {
	c := serving(t)
	c.read("n2")
	c.fail = map[string]error{"read secrets": errDown}
	_, err := c.sync()
	assert.ErrorIs(t, err, errDown)
	assert.Contains(t, c.condition("Ready").Message, errDown.Error())
	assert.Equal(t, []string{"tell n1", "tell n2", "report"}, c.writes)
}

func TestARefusedRefreshHoldsUpNoNodeMount(t *testing.T) {
	c := serving(t)
	c.rotate("2")
	c.fail = map[string]error{"refresh n1": errDown}
	_, err := c.sync()
	assert.ErrorIs(t, err, errDown)
	assert.Contains(t, c.writes, "tell n1")
}

func TestTheDryRunIsMadeBesideAnIdlePodButNotForReadersWithSidecars(t *testing.T) {
	c := serving(t)
	c.nodes["n1"].Readers, c.namespace = nil, "restricted"
	c.fail = map[string]error{"dry run": fault.Waiting("FusePodRefused", "no")}
	c.settle(t)
	assert.EqualValues(t, "FusePodRefused", c.condition("Ready").Reason)

	c.sidecars = []podstate.Sidecar{{Name: "app", Revision: "v1"}}
	c.settle(t)
	assert.True(t, c.condition("Ready").True)
}

func TestWorkersThatAreScaledToNoneKeepTheirCaches(t *testing.T) {
	c := working(t)
	c.editWorker(func(s *juicefs.Settings) { s.Options = map[string]string{"cache-dir": "/own"} })
	c.declared.Workers.Replicas = 0
	c.settle(t)
	state, err := c.ports().Observe(t.Context(), c.declared, c.history, c.now)
	require.NoError(t, err)
	assert.Contains(t, state.CacheRoots, "/own")
}
