package controller_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/podstate"
)

// TestMain fixes the default seed, so that a run is repeatable. The -rapid.seed flag still overrides it.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func TestAnyHistoryComesToRestServesItsReadersAndCanBeDeleted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := declared()
		one := func(t *rapid.T, of ...string) string { return rapid.SampledFrom(of).Draw(t, "choice") }
		t.Repeat(map[string]func(*rapid.T){
			"a reader comes": func(t *rapid.T) { c.read(one(t, "n1", "n2")) },
			"a reader goes":  func(t *rapid.T) { c.nodes[one(t, "n1", "n2")].Readers = nil },
			"a pod vanishes": func(t *rapid.T) { c.nodes[one(t, "n1", "n2")].Pod = nil },
			"a node is drained": func(t *rapid.T) {
				c.nodes["n1"].Node.Cordoned = rapid.Bool().Draw(t, "cordoned")
			},
			"the image changes": func(t *rapid.T) { c.useImage(one(t, "v1", "v2", "")) },
			"the key changes": func(t *rapid.T) {
				c.rotate(fmt.Sprint(rapid.IntRange(1, 3).Draw(t, "version")))
			},
			"the policy changes": func(t *rapid.T) {
				c.declared.CleanPolicy = one(t, "", "OnDemand", "OnFuseChanged")
			},
			"the others react":       func(*rapid.T) { c.react() },
			"the controller settles": func(t *rapid.T) { c.settle(t) },
			"a pass is cut short": func(t *rapid.T) {
				c.fail = map[string]error{
					one(t, "none", "tell n1", "start n1", "stop n1", "forget n1", "write config",
						"create volume"): errDown,
				}
				if _, err := c.sync(); err != nil {
					require.ErrorIs(t, err, errDown)
				}
				c.fail = nil
			},
		})
		c.useImage("v2")
		c.settle(t)
		c.now = c.now.Add(time.Hour)
		again, err := c.sync()
		require.NoError(t, err)
		require.Empty(t, c.writes, "an idle cluster sees no writes")
		require.Zero(t, again, "nothing polls")
		require.True(t, c.condition("Ready").True && c.condition("MountsSynced").True, "%+v", c.status)
		for node, s := range c.nodes {
			require.True(t, len(s.Readers) == 0 || s.Serving(), node)
			s.Readers = nil
		}

		c.declared.Dataset = dataset.Terminating
		c.settle(t)
		require.Equal(t, dataset.Absent, c.declared.Dataset)
		require.Zero(t, c.binding)
		require.Zero(t, c.config())
		for _, s := range c.nodes {
			require.Equal(t, podstate.NodeState{Node: s.Node}, *s)
		}
	})
}
