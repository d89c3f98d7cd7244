package status_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/explain/status"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/reconcile"
)

func TestAProblemNamesItsMountNodeAndRemedyOnce(t *testing.T) {
	assert.Equal(t, []dataset.Problem{{Condition: status.Ready, Fault: &fault.Fault{
		Kind: fault.KindWaiting, Reason: "MountFailed", Message: `mount "a" on node n2: NoSuchBucket`, Mount: "/a",
		Node: "n2", Remedy: "the source does not exist: create it, or correct the mountPoint in Dataset lab/photos",
	}}}, summary(failing("NoSuchBucket", false)).Problems, "it makes MountsSynced false as well")
	assert.Equal(t, status.MountsSynced, summary(failing("denied", true)).Problems[0].Condition)
}

func TestAStageThatPassesIsNoProblem(t *testing.T) {
	for _, change := range []func(*facts){unchanged, lagging, uploading, both(deleting, idle)} {
		assert.Empty(t, summary(change).Problems)
	}
}

func TestANodeThatRepeatsARefusalAddsNoProblem(t *testing.T) {
	problems := summary(both(refused, failing("bad option", false))).Problems
	require.Len(t, problems, 1)
	assert.EqualValues(t, "MountRefused", problems[0].Reason)
}

func TestEveryFalseConditionHasItsProblemOnAnyNumberOfNodes(t *testing.T) {
	s := summary(func(f *facts) {
		for i := range 1000 {
			n := nodeState(fmt.Sprint("wide-", i))
			n.NodeMount.Status.Problems = []nodemount.MountProblem{{Path: "/a", Error: strings.Repeat("é", 2000)}}
			n.NodeMount.Status.Warnings = []client.Warning{
				client.DiskFull("/c"), client.SetAside("/d"), {Reason: client.ReasonDirect},
			}
			f.Nodes = append(f.Nodes, n)
		}
	})
	assert.LessOrEqual(t, len(s.Problems), status.MaxProblems)
	for _, c := range s.Conditions {
		listed := slices.ContainsFunc(s.Problems, func(p dataset.Problem) bool { return p.Reason == c.Reason })
		assert.True(t, listed || c.True, c.Type)
	}
	for _, p := range s.Problems {
		assert.LessOrEqual(t, len(p.Message), 1024)
		assert.True(t, utf8.ValidString(p.Message) && p.Remedy != "", p.Reason)
	}
}

func TestARefusedDryRunIsNotReadyWithNoNode(t *testing.T) {
	s := summary(func(f *facts) {
		f.Nodes, f.Problems = nil, problem(reconcile.NewFusePod, "", fault.Waiting("FusePodRefused", "no"))
	})
	assert.EqualValues(t, "FusePodRefused", condition(s.Conditions, status.Ready).Reason)
	assert.Equal(t, status.Bound, s.Phase, "a sidecar may still read")
}
