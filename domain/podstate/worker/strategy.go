package worker

import (
	"math"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// Strategy says how a worker follows a change.
type Strategy string

// The strategies.
const (
	// InPlaceIfPossible keeps the pod where it can, and otherwise prefers its node.
	InPlaceIfPossible Strategy = "InPlaceIfPossible"
	// InPlace keeps the pod where it can, and otherwise insists on its node.
	InPlace Strategy = "InPlace"
	// ReCreate makes a new pod anywhere.
	ReCreate Strategy = "ReCreate"
	// OnDelete waits for someone to delete the pod.
	OnDelete Strategy = "OnDelete"
)

// ParseStrategy reads a strategy in any letter case. For an unknown one it returns OnDelete, which changes nothing.
func ParseStrategy(text string) (Strategy, *fault.Fault) {
	text = strings.TrimSpace(text)
	if text == "" {
		return InPlaceIfPossible, nil
	}
	for _, strategy := range []Strategy{InPlaceIfPossible, InPlace, ReCreate, OnDelete} {
		if strings.EqualFold(text, string(strategy)) {
			return strategy, nil
		}
	}
	return OnDelete, fault.Invalid(dataset.ReasonInvalidRuntime, "updateStrategy %.40q is unknown", text).
		Advise("use %s, %s, %s or %s", InPlaceIfPossible, InPlace, ReCreate, OnDelete)
}

// LastNode is the node on which a worker was last ready.
type LastNode struct {
	Node string
	Gone bool
}

// affinity returns where a new pod belongs.
func (s Strategy) affinity(last LastNode) Affinity {
	if s == ReCreate || last.Node == "" || last.Gone {
		return Affinity{}
	}
	return Affinity{Node: last.Node, Required: s == InPlace}
}

// SetOf returns the set that a runtime asks for, with no pods. A mistake is reported, and stops nothing.
func SetOf(asked *Spec) (Set, *fault.Fault) {
	if asked == nil {
		return Set{}, nil
	}
	strategy, invalid := ParseStrategy(asked.Strategy)
	if asked.Replicas < 0 { // the declaration refuses it, and no worker may go meanwhile
		return Set{Replicas: math.MaxInt32, Strategy: strategy}, invalid
	}
	return Set{Replicas: asked.Replicas, Strategy: strategy}, invalid
}
