package podstate_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
)

func TestExit(t *testing.T) {
	for name, tc := range map[string]struct {
		site podstate.NodeState
		want nodemount.Exit
	}{
		"an idle pod is free":               {nodeState(), nodemount.ExitFree},
		"a pod in use awaits a decision":    {nodeState(reader), nodemount.ExitUndecided},
		"a pod deleted alone goes at once":  {nodeState(reader, leaving, deleted(0)), nodemount.ExitFree},
		"readers that are all leaving hold": {nodeState(leaving, deleted(0)), nodemount.ExitHeld},
		"a drain holds the pod":             {nodeState(reader, deleted(0), cordoned), nodemount.ExitHeld},
		"a namespace's deletion holds":      {nodeState(reader, deleted(0), evacuating), nodemount.ExitHeld},
		"a drain ends with the last reader": {nodeState(deleted(0), cordoned), nodemount.ExitFree},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, tc.want, tc.site.Exit()) })
	}
}

func TestPodGetsLongerToStopThanItsReaders(t *testing.T) {
	assert.Equal(t, 40*time.Second, nodeState().Grace(false))
	assert.Equal(t, 310*time.Second,
		podstate.NodeState{Readers: []dataset.Reader{{Grace: 300 * time.Second}, {Grace: time.Second}}}.Grace(false))
}

func TestRetiredPodGetsTimeOnlyToFlushWrites(t *testing.T) {
	assert.Equal(t, 2*time.Second, podstate.NodeState{Pod: &podstate.Pod{}}.DeletionGrace())
	assert.Equal(t, 30*time.Second, podstate.NodeState{Pod: &podstate.Pod{Writable: true}}.DeletionGrace())
}

func TestCommonSecretsAreInEveryRunningPod(t *testing.T) {
	has := func(names ...string) trait { return func(s *podstate.NodeState) { s.Pod.Secrets = names } }
	states := []podstate.NodeState{nodeState(has("a", "b")), nodeState(has("b")), nodeState(finished), nodeState(noPod)}
	assert.Equal(t, []string{"b"}, podstate.CommonSecrets([]string{"a", "b"}, states))
}

func TestReadersOfAllNodesCount(t *testing.T) {
	assert.Len(t, podstate.Readers([]podstate.NodeState{nodeState(reader), nodeState(), nodeState(leaving)}), 2)
}
