package status_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/explain/status"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/reconcile"
)

func dead(f *facts) {
	second(f).State, second(f).Alive, second(f).Detail = nodemount.Dead, false, "no client"
}

func lagging(f *facts) { second(f).Applied = "c1" }

func outdated(f *facts) { f.Nodes[1].Pod.Revision = "old" }

func idle(f *facts) { f.Nodes[0].Readers, f.Nodes[1].Readers = nil, nil }

func deleting(f *facts) { f.Dataset = dataset.Terminating }

func blocked(f *facts) {
	f.Config, f.Pod.Revision, f.Blocker = nil, "", fault.Waiting("SecretMissing", "needs a Secret")
}

func refused(f *facts) {
	f.Config.Refused = []*fault.Fault{
		{Kind: fault.KindInvalid, Reason: "MountRefused", Mount: "/a", Message: `mount "a": bad option`},
	}
}

func overQuota(f *facts) {
	f.Nodes[1].Pod, f.Problems = nil, problem(reconcile.NewFusePod, "n2", fault.Waiting("Refused", "over quota"))
}

func failing(message string, oldServes bool) func(*facts) {
	return func(f *facts) {
		second(f).Problems = []nodemount.MountProblem{{Name: "a", Path: "/a", Error: message, Outdated: oldServes}}
	}
}

func both(a, b func(*facts)) func(*facts) { return func(f *facts) { a(f); b(f) } }

type expectation struct {
	change func(*facts)
	reason fault.Reason
	says   string
}

func check(t *testing.T, kind string, whenTrue fault.Reason, cases map[string]expectation) {
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			c := condition(summary(tc.change).Conditions, kind)
			assert.Equal(t, tc.reason, c.Reason)
			assert.Equal(t, tc.reason == whenTrue, c.True)
			assert.Contains(t, c.Message, tc.says)
		})
	}
}

func TestReady(t *testing.T) {
	check(t, "Ready", "DatasetReady", map[string]expectation{
		"a served dataset is ready":        {unchanged, "DatasetReady", "claim photos"},
		"a dead mount in use is not":       {dead, "MountDead", "on node n2, no client"},
		"a dead mount that nobody uses is": {both(dead, idle), "DatasetReady", ""},
		"a gone node does not count": {
			both(dead, func(f *facts) { f.Nodes[1].Node.Gone = true }), "DatasetReady", "",
		},
		"a slow backend is reported": {
			func(f *facts) { second(f).State = nodemount.Slow }, "ClientSlow", "on node n2",
		},
		"a failed mount gives its error": {
			failing("denied", false), "MountFailed", `mount "a" on node n2: denied`,
		},
		"a failed edit leaves the old one ready": {failing("denied", true), "DatasetReady", ""},
		"a refused mount is named":               {refused, "MountRefused", `mount "a": bad option`},
		"a refused pod is named":                 {overQuota, "Refused", "over quota"},
		"what is missing is named":               {blocked, "SecretMissing", "needs a Secret"},
		"deletion names the readers": {
			both(deleting, blocked), "DeletionBlocked", "lab/app-n1, lab/app-n2",
		},
		"deletion then names the nodes": {both(deleting, idle), "Deleting", "n1, n2"},
		"deletion last names the claim": {
			both(deleting, func(f *facts) { f.Nodes = nil }), "Deleting", "claim",
		},
	})
}

func TestMountsSynced(t *testing.T) {
	check(t, "MountsSynced", "Synced", map[string]expectation{
		"every node serves":              {unchanged, "Synced", "every node serves"},
		"with no node nothing was tried": {func(f *facts) { f.Nodes = nil }, "Synced", "not been tried"},
		"a self-mounting image confirms less": {
			func(f *facts) { f.Container.Mounter = mountmode.Image }, "Synced", "mount table",
		},
		"one node behind is enough":            {lagging, "Syncing", "node n2 has not applied"},
		"an earlier pod's report is no proof":  {func(f *facts) { f.Nodes[1].Pod.UID = "p2" }, "Syncing", "node n2"},
		"an earlier config's error is dropped": {both(lagging, failing("denied", false)), "Syncing", "node n2"},
		"a change under way is no failure":     {failing("", true), "Syncing", `mount "a" on node n2`},
		"a dead node is not in sync":           {dead, "Syncing", "no client"},
		"a failed edit names mount and node": {
			failing("denied", true), "MountFailed", `mount "a" on node n2: denied (its previous settings still serve)`,
		},
		"a refused mount is named":      {refused, "MountRefused", "bad option"},
		"a refused pod is named":        {overQuota, "Refused", "over quota"},
		"no config points at the cause": {blocked, "NotReady", "needs a Secret"},
	})
}

func TestFuseUpToDate(t *testing.T) {
	check(t, "FuseUpToDate", "UpToDate", map[string]expectation{
		"current pods":                  {unchanged, "UpToDate", ""},
		"a pod in use names its node":   {outdated, "ReadersAttached", "readers exit: n2"},
		"an idle pod is being replaced": {both(outdated, idle), "Replacing", ": n2"},
		"the claim's shape waits too": {
			func(f *facts) { f.Binding.SpecDiffers = true }, "ReadersAttached", "access modes",
		},
		"no pod to compare with": {blocked, "NotReady", "needs a Secret"},
	})
}

func TestSecretVersionMovesOnlyWhenTheOldKeyCanBeRevoked(t *testing.T) {
	for name, tc := range map[string]struct {
		change func(*facts)
		a, b   string
	}{
		"all nodes use the new keys":           {unchanged, "2", "2"},
		"a node is behind":                     {lagging, "1", "1"},
		"the old client of one mount serves":   {failing("denied", true), "1", "2"},
		"one mount's new settings are refused": {refused, "1", "2"},
		"there is no config":                   {blocked, "1", "1"},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, map[string]string{"for-a": tc.a, "for-b": tc.b}, summary(tc.change).SecretVersions)
		})
	}
}

func TestPhase(t *testing.T) {
	assert.Equal(t, "NotBound", summary(func(f *facts) { f.Binding.ClaimBound = false }).Phase)
	assert.Equal(t, "Bound", summary(failing("denied", false)).Phase, "the other mounts serve")
	assert.Equal(t, "Failed", summary(dead).Phase)
}

func TestOnlyAnInvalidSpecStalls(t *testing.T) {
	kinds := func(change func(*facts)) [2]bool {
		conditions := summary(change).Conditions
		return [2]bool{condition(conditions, "Stalled").True, condition(conditions, "Reconciling").True}
	}
	assert.Equal(t, [2]bool{false, false}, kinds(unchanged))
	assert.Equal(t, [2]bool{true, false}, kinds(refused))
	assert.Equal(t, [2]bool{false, true}, kinds(blocked))
}

func TestOneCauseRaisesOneAlarm(t *testing.T) {
	alarms := func(change func(*facts)) (kinds []string) {
		for _, c := range summary(change).Conditions {
			if status.IsWarning(c) {
				kinds = append(kinds, c.Type)
			}
		}
		return kinds
	}
	assert.Equal(t, []string{"Ready"}, alarms(blocked))
	assert.Empty(t, alarms(lagging))
}

func TestMessageStaysShortOnManyNodes(t *testing.T) {
	s := summary(both(deleting, func(f *facts) {
		for i := range 98 {
			f.Nodes = append(f.Nodes, nodeState(fmt.Sprint("x", i)))
		}
	}))
	assert.Regexp(t, `: (lab/[-\w]+, ){5}and 95 more$`, condition(s.Conditions, "Ready").Message)
}

func TestRuntimeCountsItsPods(t *testing.T) {
	s := summary(overQuota)
	assert.Equal(t, status.Count{Desired: 2, Current: 1, Ready: 1}, s.Fuses)
	fuses := condition(s.RuntimeConditions(), "FusesReady")
	assert.False(t, fuses.True)
	assert.EqualValues(t, "PartialReady", fuses.Reason)
	assert.Zero(t, condition(s.RuntimeConditions(), "MountsSynced"))
	assert.Equal(t, "NotReady", status.Count{Desired: 1}.Phase())
	assert.Equal(t, "Ready", status.Count{}.Phase())
}
