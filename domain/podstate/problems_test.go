package podstate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
)

func container(state podstate.ContainerState) trait {
	return func(s *podstate.NodeState) { s.Pod.Container = state }
}

func TestTroubleGivesTheRealCause(t *testing.T) {
	type state = podstate.ContainerState
	for name, tc := range map[string]struct {
		state  state
		reason fault.Reason
		says   string
	}{
		"an image that cannot be pulled": {
			state{Reason: "ImagePullBackOff", Image: "s3fs:9"}, "ImagePullFailed", `"s3fs:9"`,
		},
		"kubelet's own refusal": {
			state{Reason: "CreateContainerConfigError", Message: "no such secret"}, "FusePodCannotStart",
			"no such secret",
		},
		"a missing program": {
			state{Reason: "RunContainerError", LastExit: &podstate.ContainerExit{Message: "not found"}},
			"FusePodCannotStart", "not found",
		},
		"a client that exits": {
			state{Reason: "CrashLoopBackOff", LastExit: &podstate.ContainerExit{Code: 3}}, "ClientExited",
			"kubectl logs -n lab photos-fuse",
		},
	} {
		t.Run(name, func(t *testing.T) {
			problem := nodeState(broken, container(tc.state)).Problem(podstate.Goal{}, "lab")
			require.NotNil(t, problem)
			assert.Equal(t, tc.reason, problem.Reason)
			assert.Contains(t, problem.Error(), tc.says)
		})
	}
}

func TestPassingStagesAreNoTrouble(t *testing.T) {
	exited := container(podstate.ContainerState{LastExit: &podstate.ContainerExit{Code: 137}})
	for name, s := range map[string]podstate.NodeState{
		"no pod yet":                nodeState(noPod, reader),
		"a container being created": nodeState(broken, container(podstate.ContainerState{Reason: "ContainerCreating"})),
		"a pod being deleted":       nodeState(broken, exited, deleted(0)),
		"a pod that serves again":   nodeState(exited),
	} {
		t.Run(name, func(t *testing.T) { assert.Nil(t, s.Problem(podstate.Goal{}, "lab")) })
	}
}

func TestOldExitIsNoTroubleWhileTheClientLives(t *testing.T) {
	s := nodeState(reader, slow,
		container(podstate.ContainerState{Running: true, LastExit: &podstate.ContainerExit{Code: 137}}))
	assert.Nil(t, s.Problem(podstate.Goal{}, "lab"))
}

func TestReaderOutsideTheSelectorIsTold(t *testing.T) {
	assert.ErrorContains(t, nodeState(noPod, reader).Problem(podstate.Goal{Selector: gpu}, "lab"),
		"node n1 does not match the runtime's fuse.nodeSelector")
}

func TestCauseMentionsAKillForMemory(t *testing.T) {
	repair := nodemount.Repair{Cause: "the client exited"}
	assert.Equal(t, "the client exited", nodeState().Cause(repair))
	assert.Contains(t,
		nodeState(container(podstate.ContainerState{LastExit: &podstate.ContainerExit{Reason: "OOMKilled"}})).
			Cause(repair), "lack of memory")
}
