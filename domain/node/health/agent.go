package health

import (
	"slices"
	"time"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/nodemount"
)

// agentChecks go by the agent's report.
type agentChecks struct{}

func (agentChecks) awaits(_ Expectation, o Observation, since time.Time) string {
	switch _, mounted := o.at("/"); {
	case o.Agent == nil || !mounted:
		return "the agent has not started"
	case !o.Agent.Ready:
		return firstFailure(o.Agent)
	case len(o.Agent.Mounts) == 0:
		return ""
	}
	return awaitsAny(o.Mounts, Mount.IsFUSE, since, firstFailure(o.Agent))
}

func firstFailure(report *client.Report) string {
	for _, m := range report.Mounts {
		if m.Error != "" {
			return nodemount.MountProblem{Name: m.Name, Path: m.Path, Error: m.Error}.Describe("")
		}
	}
	return "the clients are starting"
}

func (agentChecks) failing(_ Expectation, o Observation) bool {
	return o.Agent != nil &&
		slices.ContainsFunc(o.Agent.Mounts, func(m client.MountReport) bool { return m.Error != "" })
}

func (agentChecks) problems(_ nodemount.Spec, o Observation) (string, []nodemount.MountProblem) {
	if o.Agent == nil {
		return "", nil
	}
	var found []nodemount.MountProblem
	for _, m := range o.Agent.Mounts {
		// The report of an agent that was killed still says Serving.
		mounted := slices.ContainsFunc(o.Mounts, func(seen Mount) bool {
			return seen.Path == m.Path && seen.IsFUSE() && !seen.Disconnected
		})
		if m.State != client.Serving || m.Error != "" || !mounted {
			found = append(found, nodemount.MountProblem{
				Name: m.Name, Path: m.Path, Error: m.Error, Outdated: m.State == client.Outdated,
			})
		}
	}
	return o.Agent.Revision, found
}

func (agentChecks) expects(spec nodemount.Spec, _ Observation, path string, _ time.Duration) bool {
	return slices.ContainsFunc(spec.Mounts, func(m dataset.MountPath) bool { return m.Path == path })
}

// restart leaves clients to the agent. Only a container that kubelet would hold back is replaced.
func (agentChecks) restart(pod *podMemory, spec nodemount.Spec, _ Observation, _ []string, _ time.Time, d *Decision) {
	d.Status.ReplacePod = pod.served && spec.Pod.Exited && spec.Pod.Restarts > 0
}
