package podstate_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
)

var rolling = podstate.Goal{Revision: "new", Rolls: true}

// due is a node whose outdated pod has a reader that could carry on.
func due(s *podstate.NodeState) {
	reader(s)
	agent(s)
	outdated(s)
	s.NodeMount.Status.Resumable = true
}

func trying(s *podstate.NodeState) {
	s.Canary = &podstate.Canary{Pod: podstate.Pod{Name: "photos-canary", Created: now}}
	s.Canary.Revision, s.NodeMount.Spec.Replacing = "new", true
}

func proven(s *podstate.NodeState) {
	trying(s)
	s.Canary.Finished, s.Canary.Succeeded = true, true
}

func writing(s *podstate.NodeState) { s.NodeMount.Status.Writing = true }

func TestTheStepsOfARolloutOnOneNode(t *testing.T) {
	refused := func(ago time.Duration) trait {
		return func(s *podstate.NodeState) { s.Canary.Finished, s.Canary.Created = true, now.Add(-ago) }
	}
	for name, tc := range map[string]struct {
		traits []trait
		want   podstate.RolloutStep
	}{
		"up to date":            {[]trait{reader}, podstate.NoRollout},
		"idle":                  {[]trait{outdated}, podstate.NoRollout},
		"of an earlier release": {[]trait{reader, agent, outdated}, podstate.NoRollout},
		"due":                   {[]trait{due}, podstate.CreateCanary},
		"on trial":              {[]trait{due, trying}, podstate.AwaitCanary},
		"refused just now":      {[]trait{due, trying, refused(time.Second)}, podstate.AwaitCanary},
		"refused a while ago":   {[]trait{due, trying, refused(time.Minute)}, podstate.DeleteCanary},
		"proven":                {[]trait{due, proven}, podstate.HandOver},
		"not yet asked":         {[]trait{due, proven, behind}, podstate.AwaitCanary},
		"restarting": {
			[]trait{due, trying, broken, func(s *podstate.NodeState) { s.NodeMount.Status.Paused = true }},
			podstate.AwaitCanary,
		},
		"written to":          {[]trait{due, proven, writing}, podstate.AwaitWriters},
		"handing over":        {[]trait{due, proven, deleted(0)}, podstate.AwaitNewPod},
		"between the pods":    {[]trait{due, proven, noPod}, podstate.AwaitNewPod},
		"starting":            {[]trait{reader, proven, broken}, podstate.AwaitNewPod},
		"done":                {[]trait{reader, proven}, podstate.DeleteCanary},
		"left by its readers": {[]trait{outdated, trying}, podstate.DeleteCanary},
		"edited again": {
			[]trait{due, proven, func(s *podstate.NodeState) { s.Canary.Revision = "between" }}, podstate.DeleteCanary,
		},
	} {
		steps := podstate.Rollout(rolling, []podstate.NodeState{nodeState(tc.traits...)}, now)
		assert.Equal(t, []podstate.RolloutStep{tc.want}, steps, name)
	}
	assert.Equal(t, []podstate.RolloutStep{podstate.NoRollout},
		podstate.Rollout(podstate.Goal{Revision: "new"}, []podstate.NodeState{nodeState(due)}, now), "OnDelete")
}

func TestARolloutTakesAFewNodesAtATime(t *testing.T) {
	count := func(step podstate.RolloutStep, waiting int, others ...podstate.NodeState) int {
		steps := podstate.Rollout(rolling, append(slices.Repeat([]podstate.NodeState{nodeState(due)}, waiting),
			others...), now)
		return len(slices.DeleteFunc(steps, func(s podstate.RolloutStep) bool { return s != step }))
	}
	failing, starting := nodeState(due, trying), nodeState(reader, proven, broken)
	assert.Equal(t, 3, count(podstate.CreateCanary, 20))
	assert.Equal(t, 10, count(podstate.CreateCanary, 100))
	assert.Zero(t, count(podstate.CreateCanary, 10, failing, failing, starting))
	assert.Zero(t, count(podstate.HandOver, 0, nodeState(due, proven), starting, starting, starting))
	down := nodeState(due, trying)
	down.Canary.Created, down.Canary.Container.NeverRan = now.Add(-time.Minute), true
	assert.Equal(t, 3, count(podstate.CreateCanary, 10, down), "nor does a node that is down")
	assert.Equal(t, 3, count(podstate.CreateCanary, 10, nodeState(due, proven, writing)), "a writer holds no turn")
}

func TestReadersDoNotWaitForKubeletToClearAwayAnAgentThatHasLeft(t *testing.T) {
	left := func(s *podstate.NodeState) {
		s.NodeMount.Status.State, s.NodeMount.Status.Alive = nodemount.Dead, false
	}
	step, _ := podstate.Next(rolling, nodeState(due, deleted(0)), now)
	assert.Equal(t, podstate.Keep, step)
	step, _ = podstate.Next(rolling, nodeState(due, deleted(0), left), now)
	assert.Equal(t, podstate.ForceDelete, step)
}

func TestACanaryThatHasEndedWellStopsNoRollout(t *testing.T) {
	for code, stops := range map[int]bool{0: false, 1: true} {
		canary := &podstate.Canary{}
		canary.Container.LastExit = &podstate.ContainerExit{Code: code}
		problem := podstate.NodeState{Canary: canary}.RolloutProblem(podstate.Goal{}, "lab")
		assert.Equal(t, stops, problem != nil, "status %d", code)
	}
}
