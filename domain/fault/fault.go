// Package fault names the problems that a user can act on.
package fault

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Kind says what ends a fault.
type Kind int

const (
	// KindInvalid lasts until a spec changes.
	KindInvalid Kind = iota + 1
	// KindWaiting lasts until something else happens in the cluster.
	KindWaiting
)

// Reason is the machine-readable cause that conditions and events carry. Reasons are API.
type Reason string

// Fault is a problem that a user can act on. It holds no credential.
type Fault struct {
	Kind   Kind
	Reason Reason
	// Message names the object and the cause. Remedy is the next step, unless the fault ends by itself.
	Message, Remedy string
	// Mount, Node and Pod are set if the fault concerns only that one. Mount is a path within the dataset.
	Mount, Node, Pod string
}

// ErrStale means that a write met a newer state than was observed. That change brings another pass.
var ErrStale = errors.New("the state changed meanwhile")

// Error gives the message and the remedy as one sentence.
func (f *Fault) Error() string {
	switch {
	case f.Remedy == "":
		return f.Message
	case strings.Contains(f.Message, ": "):
		return f.Message + "; " + f.Remedy
	}
	return f.Message + ": " + f.Remedy
}

// Advise returns a copy with that remedy.
func (f *Fault) Advise(format string, args ...any) *Fault {
	advised := *f
	advised.Remedy = fmt.Sprintf(format, args...)
	return &advised
}

// At returns a copy that concerns only that node and pod. Either may be empty, and f may be nil.
func (f *Fault) At(node, pod string) *Fault {
	if f == nil {
		return nil
	}
	placed := *f
	placed.Node, placed.Pod = node, pod
	return &placed
}

// Wrap returns a copy with another reason, and with the prefix before its message.
func (f *Fault) Wrap(reason Reason, prefix string) *Fault {
	wrapped := *f
	wrapped.Reason, wrapped.Message = reason, prefix+f.Message
	return &wrapped
}

// Invalid reports a spec that must change.
func Invalid(reason Reason, format string, args ...any) *Fault {
	return &Fault{Kind: KindInvalid, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Waiting reports that something else must happen first.
func Waiting(reason Reason, format string, args ...any) *Fault {
	return &Fault{Kind: KindWaiting, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// From returns the fault in err's chain, or nil.
func From(err error) *Fault {
	f, _ := errors.AsType[*Fault](err)
	return f
}

// First returns the first fault that is set, or nil.
func First(faults ...*Fault) *Fault { return cmp.Or(faults...) }

// IsStale reports whether err is ErrStale and nothing else, so that a conflict hides no error that is joined to it.
func IsStale(err error) bool {
	var joined interface{ Unwrap() []error }
	if errors.As(err, &joined) {
		return !slices.ContainsFunc(joined.Unwrap(), func(part error) bool { return !IsStale(part) })
	}
	return errors.Is(err, ErrStale)
}
