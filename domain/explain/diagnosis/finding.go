package diagnosis

import (
	"fmt"

	"github.com/sluice/sluice/domain/fault"
)

// State is how one thing stands.
type State string

// The states.
const (
	OK State = "OK"
	// Waiting passes by itself.
	Waiting State = "Waiting"
	// Warning is a fault that stops nothing yet.
	Warning State = "Warning"
	Broken  State = "Broken"
	// Unknown could not be read.
	Unknown State = "Unknown"
)

// Reasons that no condition has, because only a look from the pod finds them.
const (
	ReasonClaimMissing     fault.Reason = "ClaimMissing"
	ReasonClaimUnbound     fault.Reason = "ClaimUnbound"
	ReasonClaimNamedTwice  fault.Reason = "ClaimNamedTwice"
	ReasonControllerSilent fault.Reason = "ControllerSilent"
	ReasonPluginMissing    fault.Reason = "NodePluginMissing"
	ReasonSubPathMissing   fault.Reason = "SubPathMissing"
	ReasonPublishFailed    fault.Reason = "PublishFailed"
	ReasonSidecarFailed    fault.Reason = "SidecarFailed"
	ReasonVolumeFailed     fault.Reason = "VolumeFailed"
	ReasonContainerFailed  fault.Reason = "ContainerFailed"
	ReasonNotReady         fault.Reason = "ContainerNotReady"
	ReasonPodFailed        fault.Reason = "PodFailed"
)

// Finding is a state with its explanation.
type Finding struct {
	State   State        `json:"state"`
	Reason  fault.Reason `json:"reason,omitempty"`
	Message string       `json:"message,omitempty"`
	// Next is what to do about it.
	Next string `json:"next,omitempty"`
}

func note(state State, message string) Finding { return Finding{State: state, Message: message} }

func broken(reason fault.Reason, message, next string) Finding {
	return Finding{Broken, reason, message, next}
}

func (f Finding) as(state State) Finding {
	f.State = state
	return f
}

var unread = note(Unknown, "could not be read")

// Worst returns the state that most needs attention, or OK.
func Worst(states ...State) State {
	for _, bad := range []State{Broken, Warning, Waiting, Unknown} {
		for _, state := range states {
			if state == bad {
				return bad
			}
		}
	}
	return OK
}

// Count is a number with its noun.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
