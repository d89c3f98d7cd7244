package diagnosis

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/sluice/sluice/domain/cache"
	"github.com/sluice/sluice/domain/client"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
	"github.com/sluice/sluice/domain/share"
	"github.com/sluice/sluice/domain/status"
	"github.com/sluice/sluice/domain/thin"
)

const objectName = `[a-z0-9](?:[-.a-z0-9]*[a-z0-9])?`

var (
	clientReasons  = []fault.Reason{status.ReasonMountFailed, status.ReasonMountDead, status.ReasonClientSlow, share.ReasonOwnerNotReady}
	fusePodReasons = []fault.Reason{fuse.ReasonImagePull, fuse.ReasonClientExited, fuse.ReasonCannotStart, fuse.ReasonNodeNotSelected, "FusePodRefused"}
	runtimeReasons = []fault.Reason{
		fuse.ReasonRuntimeMissing, thin.ReasonProfileMissing, cache.ReasonInvalidTier, client.ReasonInvalidClient, fuse.ReasonSettingUp, fuse.ReasonSetupFailed,
	}
	sidecarPod = regexp.MustCompile(`the sidecar of pod [-a-z0-9]+/` + objectName)
	nodeName   = regexp.MustCompile(`(?:^|\bon |\bfor |: )node (` + objectName + `)`)
)

// nodesOf returns the nodes that a false condition is about, or none if it is about the whole dataset.
// The message is all that someone who may not read the nodes' records has to go by.
func nodesOf(c status.Condition) []string {
	if c.True || !slices.Contains(slices.Concat(clientReasons, fusePodReasons), c.Reason) {
		return nil
	}
	var nodes []string
	for _, match := range nodeName.FindAllStringSubmatch(c.Message, -1) {
		nodes = append(nodes, match[1])
	}
	return nodes
}

// onNode returns the condition if it is false because of that node.
func (d Dataset) onNode(kind, node string) (status.Condition, bool) {
	c, _ := d.condition(kind)
	return c, slices.Contains(nodesOf(c), node)
}

// readiness is the Ready condition, or why there is none.
func (d Dataset) readiness() Finding {
	ready, reported := d.condition(status.Ready)
	switch {
	case d.Presence == Unread:
		return unread
	case d.Presence == Missing:
		return broken(fuse.ReasonDatasetMissing, fmt.Sprintf("Dataset %s does not exist", d.Key), "create it, with the same name as its runtime")
	case !reported && d.Age > patience:
		return broken(ReasonControllerSilent, fmt.Sprintf("the Sluice controller has never reported on Dataset %s", d.Key), askDoctor)
	case !reported || (d.Behind && !ready.True):
		return Finding{State: Waiting, Message: "the controller has not looked at the latest spec yet", Next: "if this lasts, " + askDoctor}
	case ready.True:
		return note(OK, "ready")
	}
	return d.unmet(ready)
}

func (d Dataset) unmet(c status.Condition) Finding {
	if !c.Alarming() {
		return Finding{State: Waiting, Reason: c.Reason, Message: c.Message}
	}
	return d.fault(c.Reason, c.Message)
}

// asWhole leaves out the faults of single nodes and sidecars, which are no concern of other pods.
func (d Dataset) asWhole() (own, runtime Finding) {
	own, runtime = d.readiness(), d.Runtime.finding()
	ready, _ := d.condition(status.Ready)
	switch {
	case own.Reason == "":
	case len(nodesOf(ready)) > 0:
		own = note(OK, "bound; "+nodesOf(ready)[0]+" has a fault")
	case slices.Contains(fusePodReasons, own.Reason) && sidecarPod.MatchString(ready.Message):
		own = note(OK, "bound; "+sidecarPod.FindString(ready.Message)+" has a fault")
	case slices.Contains(runtimeReasons, own.Reason):
		own, runtime = note(Waiting, "waits for its runtime"), own
	}
	return own, runtime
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

// seenThrough stands in for an owner that could not be read, whose conditions its guest repeats.
func (d Dataset) seenThrough(guest Dataset) Dataset {
	if d.Presence == Unread {
		d.Presence, d.Conditions = Present, guest.Conditions
	}
	return d
}
