package reconcile

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate"
)

// planSetup carries out the decision that the config has been rendered with.
func planSetup(s State) Plan {
	var actions []Action
	name, setup := s.Key.SetupName(), s.Setup
	switch setup.Step {
	case podstate.StartSetup:
		reason := cmp.Or(setup.Attempt.Failure, "the storage is not set up with these settings")
		actions = append(s.writeSecret(name, setup.Revision, "", map[string][]byte{fuseconfig.PlanFile: setup.Plan},
			true),
			CreateSetupPod{pod(name, reason), *s.Container, setup.Setup, setup.Attempt})
	case podstate.RemoveSetup:
		actions = s.deleteSetup()
	case podstate.AwaitSetup:
	}
	return do(Subject{Part: Setup}, actions...).waiting(Subject{Part: Setup}, setup.Problem).again(setup.Again)
}

func (s State) deleteSetup() []Action {
	actions := s.deleteSecret(s.Key.SetupName())
	if s.SetupPod != nil && !s.SetupPod.Terminating {
		return slices.Insert(actions, 0,
			Action(DeleteSetupPod{pod(s.Key.SetupName(), "it is done, outdated or overdue")}))
	}
	return actions
}
