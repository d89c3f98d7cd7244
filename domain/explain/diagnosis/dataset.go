package diagnosis

import (
	"fmt"
	"slices"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/explain/status"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/podstate"
)

var (
	fusePodReasons = []fault.Reason{
		podstate.ReasonImagePull, podstate.ReasonClientExited, podstate.ReasonCannotStart,
		podstate.ReasonNodeNotSelected, dataset.ReasonFusePodRefused,
	}
	runtimeReasons = []fault.Reason{
		engine.ReasonRuntimeMissing, engine.ReasonProfileMissing, engine.ReasonClassMissing, engine.ReasonPortClash,
		dataset.ReasonInvalidRuntime,
		client.ReasonInvalidClient, podstate.ReasonSettingUp, podstate.ReasonSetupFailed,
	}
)

// readiness is the Ready condition, or why there is none.
func (d Dataset) readiness() Finding {
	ready, reported := d.condition(status.Ready)
	switch {
	case d.Presence == Unread:
		return unread
	case d.Presence == Missing:
		return broken(engine.ReasonDatasetMissing, fmt.Sprintf("Dataset %s does not exist", d.Key),
			"create it, with the same name as its runtime")
	case !reported && d.Age > patience:
		return broken(ReasonControllerSilent,
			fmt.Sprintf("the Sluice controller has never reported on Dataset %s", d.Key), askDoctor)
	case !reported || (d.Behind && !ready.True):
		return Finding{
			State: Waiting, Message: "the controller has not looked at the latest spec yet",
			Next: "if this lasts, " + askDoctor,
		}
	case ready.True:
		return note(OK, "ready")
	}
	return d.unmet(ready)
}

// unmet explains a false condition by its first problem. An earlier controller lists none.
func (d Dataset) unmet(c dataset.Condition) Finding {
	if !status.IsWarning(c) {
		return Finding{State: Waiting, Reason: c.Reason, Message: c.Message}
	}
	if p, found := d.problem(func(p dataset.Problem) bool { return p.Reason == c.Reason }); found {
		return d.fault(p.Fault)
	}
	return d.fault(&fault.Fault{Reason: c.Reason, Message: c.Message})
}

// fault turns a problem that Sluice has reported into a cause and a next step.
func (d Dataset) fault(f *fault.Fault) Finding {
	return broken(f.Reason, f.Message, status.Advised(d.Key, d.Spec, f).Remedy)
}

// asWhole leaves out the faults of single nodes and sidecars, which are no concern of other pods.
func (d Dataset) asWhole() (own, runtime Finding) {
	own, runtime = d.readiness(), d.Runtime.finding()
	first, listed := d.problem(func(p dataset.Problem) bool { return p.Reason == own.Reason })
	switch {
	case listed && d.isServer(first.Pod): // every reader needs those
	case listed && first.Node != "":
		own = note(OK, "bound; "+first.Node+" has a fault")
	case listed && first.Pod != "":
		own = note(OK, "bound; the sidecar of pod "+d.Key.Namespace+"/"+first.Pod+" has a fault")
	case slices.Contains(runtimeReasons, own.Reason):
		own, runtime = note(Waiting, "waits for its runtime"), own
	}
	return own, runtime
}

func (d Dataset) isServer(pod string) bool {
	_, isMaster := d.Key.Ordinal(dataset.Master, pod)
	_, isWorker := d.Key.Ordinal(dataset.Worker, pod)
	return isMaster || isWorker
}

// finding is never Unknown, because the Dataset's conditions would show a fault of its runtime.
func (r Runtime) finding() Finding {
	switch {
	case r.Presence == Missing:
		return note(Waiting, "does not exist")
	case r.Profile != "":
		return note(OK, "profile "+r.Profile)
	}
	return note(OK, "")
}

// seenThrough stands in for an owner that could not be read, whose status its guest repeats.
func (d Dataset) seenThrough(guest Dataset) Dataset {
	if d.Presence == Unread {
		d.Presence, d.Conditions, d.Problems = Present, guest.Conditions, guest.Problems
	}
	return d
}
