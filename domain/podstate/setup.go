package podstate

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// Reasons about the set-up.
const (
	ReasonSettingUp   fault.Reason = "SettingUp"
	ReasonSetupFailed fault.Reason = "SetupFailed"
)

// Setup is work that is done once for a dataset, in a pod of its own, before any client starts.
type Setup struct {
	// Revision is empty if there is nothing to do.
	Revision string
	// Subject stands for what the work changes. Two set-ups of one subject never run together, in any namespace.
	Subject string
	// Plan is a client.Process with only steps. It holds secrets.
	Plan []byte
}

// SetupAttempt is what a set-up pod is made with.
type SetupAttempt struct {
	// Revision is the Setup's, and PodRevision that of the pod's spec.
	Revision    string `json:"revision"`
	PodRevision string `json:"design"`
	// Failures counts the earlier tries, and Failure is what the last said.
	Failures int    `json:"failures,omitempty"`
	Failure  string `json:"failure,omitempty"`
	// Anywhere tolerates every taint, as FUSE pods do. It is a last resort, since it also admits nodes that are down.
	Anywhere bool `json:"anywhere,omitempty"`
}

// SetupPod is one try.
type SetupPod struct {
	SetupAttempt
	Name                           string
	Created, Ended                 time.Time
	Succeeded, Failed, Terminating bool
	// TerminationMessage is the agent's account of a failure.
	TerminationMessage string
	Container          ContainerState
}

// SetupStep is the next change to the set-up pod.
type SetupStep int

// The steps.
const (
	AwaitSetup SetupStep = iota
	// StartSetup makes a pod, in the place of a finished one.
	StartSetup
	RemoveSetup
)

// SetupDecision is where a set-up stands.
type SetupDecision struct {
	Step    SetupStep
	Attempt SetupAttempt
	// Done is the revision that has last succeeded, with a mark once another has been tried.
	Done    string
	Problem *fault.Fault
	Again   time.Duration
}

const (
	firstSetupPause, maxSetupPause = 2 * time.Second, time.Minute
	// setupLimit frees the subject for other datasets when a pod never starts.
	setupLimit = 15 * time.Minute
)

// NextSetup compares the wanted try with the revision that the status has as done, and with the pod, if any.
// A pod that has succeeded stays until the status says so.
func NextSetup(key dataset.Key, want SetupAttempt, done string, pod *SetupPod, now time.Time) SetupDecision {
	v := SetupDecision{Attempt: want, Done: done}
	running := fault.Waiting(ReasonSettingUp, "the storage is being checked and set up, in pod %s/%s",
		key.Namespace, key.SetupName())
	switch {
	case pod != nil && pod.Succeeded && pod.Revision == want.Revision && done != want.Revision:
		v.Done = want.Revision
	case done == want.Revision || want.Revision == "":
		if pod != nil && !pod.Terminating {
			v.Step = RemoveSetup
		}
	case pod == nil:
		v.Step, v.Problem = StartSetup, running
	case pod.Terminating:
		v.Problem = running
	case pod.Revision != want.Revision || pod.PodRevision != want.PodRevision:
		v.Step, v.Problem = RemoveSetup, running
	case pod.Container.Unschedulable != "" && !pod.Anywhere:
		v.Step, v.Attempt, v.Problem = StartSetup, pod.SetupAttempt, running
		v.Attempt.Anywhere = true
	case pod.Failed:
		v.Attempt = pod.SetupAttempt
		v.Attempt.Failures = pod.Failures + 1
		v.Attempt.Failure = cmp.Or(pod.TerminationMessage, pod.Container.ExitCause(), "the pod failed")
		v.Problem = setupFailed(v.Attempt.Failure)
		v.Again = pod.Ended.Add(min(firstSetupPause<<min(pod.Failures, 8), maxSetupPause)).Sub(now)
		if v.Again <= 0 {
			v.Step, v.Again = StartSetup, 0
		}
	default:
		if pod.Failure != "" {
			running = setupFailed(pod.Failure)
		}
		v.Problem = fault.First(pod.Container.StartProblem(fmt.Sprintf("set-up pod %s/%s", key.Namespace, pod.Name)),
			running)
		v.Again = pod.Created.Add(setupLimit).Sub(now)
		if v.Again <= 0 {
			v.Step, v.Again = RemoveSetup, 0
		}
	}
	if v.Step == StartSetup && done != "" {
		v.Done = v.Succeeded() + triedMark
	}
	return v
}

// triedMark follows a revision that a later try may have undone, so that going back to it runs it again.
const triedMark = "*"

// Succeeded returns the revision that has last succeeded.
func (v SetupDecision) Succeeded() string { return strings.TrimSuffix(v.Done, triedMark) }

func setupFailed(cause string) *fault.Fault { return fault.Waiting(ReasonSetupFailed, "%s", cause) }
