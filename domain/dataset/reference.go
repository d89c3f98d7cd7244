package dataset

import (
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/fault"
)

// Reference is a part of another Dataset.
type Reference struct {
	Owner Key
	// SubPath is absolute within it.
	SubPath string
}

func (m Mount) reference() (string, bool) {
	scheme, rest, found := strings.Cut(strings.TrimSpace(m.Source), "://")
	return rest, found && strings.EqualFold(scheme, "dataset")
}

// IsGuest reports whether a mount refers to another Dataset.
func (s Spec) IsGuest() bool {
	return slices.ContainsFunc(s.Mounts, func(m Mount) bool {
		_, refers := m.reference()
		return refers
	})
}

// Reference returns what a guest refers to.
func (s Spec) Reference() (Reference, *fault.Fault) {
	if len(s.Mounts) != 1 {
		return Reference{}, fault.Invalid(ReasonInvalidMount, "a dataset:// mount must be the Dataset's only one").
			Advise("give the others a Dataset of their own")
	}
	rest, _ := s.Mounts[0].reference()
	var ref Reference
	ref.Owner.Namespace, rest, _ = strings.Cut(rest, "/")
	ref.Owner.Name, rest, _ = strings.Cut(rest, "/")
	if !ref.Owner.Valid() || HasDotDot(rest) || strings.ContainsRune(rest, 0) {
		return Reference{}, fault.Invalid(ReasonInvalidMount,
			"%s must be dataset://<namespace>/<name>[/<sub path>], with no '..'", s.Mounts[0].Describe()).
			Advise("correct it")
	}
	ref.SubPath = path.Join("/", rest)
	return ref, nil
}
