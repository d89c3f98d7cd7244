package reconcile

import (
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

var bindReasons = map[dataset.BindStep]string{
	dataset.CreateClaim:    "there is no claim",
	dataset.CreateVolume:   "there is no volume",
	dataset.TouchClaim:     "the volume is bound, and Kubernetes has yet to bind the claim",
	dataset.Relabel:        "its labels or annotations differ",
	dataset.DeleteVolume:   "the volume belongs to an earlier claim",
	dataset.DeleteBoth:     "the claim and the volume are outdated or no longer wanted, and no pod uses them",
	dataset.UnprotectClaim: "only finished pods hold up the claim's deletion",
}

// planBinding takes one step, since Kubernetes has to act after it. Only making the volume follows in the same pass.
func planBinding(s State) Plan {
	subject, owner := Subject{Part: Binding}, s.Sharing.Owner
	evicted := owner != nil && owner.Admit(s.Key) != nil && s.Check() == nil && !s.inUse()
	switch {
	case !s.InService() || evicted:
		step := dataset.NextUnbindStep(s.Binding)
		if step == dataset.NoStep {
			return Plan{}
		}
		return do(subject, ConfirmIdle{}, ConfirmNoSidecars{}, s.bind(step))
	case s.Volume == nil:
		return Plan{}
	case owner != nil && owner.Deleting && !s.Binding.Volume.Ours(): // one that is bound stays, and holds that up
		return Plan{}.waiting(subject,
			fault.Waiting(dataset.ReasonOwnerNotReady, "Dataset %s is being deleted, and takes no new guests",
				owner.Key))
	}
	var actions []Action
	step, waits := dataset.NextBindStep(s.Key, s.Binding, s.inUse())
	switch {
	case step == dataset.CreateClaim:
		actions = []Action{s.bind(step), s.bind(dataset.CreateVolume)}
	case step.NeedsIdle():
		actions = []Action{ConfirmIdle{}, s.bind(step)}
	case step != dataset.NoStep:
		actions = []Action{s.bind(step)}
	}
	return do(subject, actions...).waiting(subject, waits)
}

func (s State) bind(step dataset.BindStep) UpdateBinding {
	object := "persistentvolumeclaim/" + s.Key.Name
	switch step {
	case dataset.CreateVolume, dataset.DeleteVolume:
		object = "persistentvolume/" + s.Key.VolumeName()
	case dataset.DeleteBoth, dataset.Relabel:
		object += ",persistentvolume/" + s.Key.VolumeName()
	default:
	}
	return UpdateBinding{Description{object, bindReasons[step]}, step, s.Volume}
}
