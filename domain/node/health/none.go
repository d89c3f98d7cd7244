package health

import (
	"time"

	"github.com/sluice/sluice/domain/node/nodemount"
)

// noMountChecks are for a plain directory, which serves once the agent has written its files.
type noMountChecks struct{}

func (noMountChecks) awaits(e Expectation, o Observation, _ time.Time) string {
	switch {
	case e.Exited:
		return "the container that fills the volume is down"
	case o.Agent == nil || !o.Agent.Ready || !o.RootExists:
		return "the volume's files have not been written yet"
	}
	return ""
}

func (noMountChecks) failing(Expectation, Observation) bool { return false }

func (noMountChecks) problems(_ nodemount.Spec, o Observation) (string, []nodemount.MountProblem) {
	if o.Agent == nil {
		return "", nil
	}
	return o.Agent.Revision, nil
}

func (noMountChecks) expects(nodemount.Spec, Observation, string, time.Duration) bool { return false }

func (noMountChecks) restart(*podMemory, nodemount.Spec, Observation, []string, time.Time, *Decision) {
}
