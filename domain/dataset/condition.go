package dataset

import (
	"slices"

	"github.com/sluice/sluice/domain/fault"
)

// Condition is one statement about a dataset.
type Condition struct {
	Type    string
	True    bool
	Reason  fault.Reason
	Message string
}

// Problem is a fault in a dataset's status.
type Problem struct {
	*fault.Fault
	// Condition is the type of the first condition that it makes false.
	Condition string
}

// FindCondition returns the condition of that type.
func FindCondition(conditions []Condition, kind string) (Condition, bool) {
	if i := slices.IndexFunc(conditions, func(c Condition) bool { return c.Type == kind }); i >= 0 {
		return conditions[i], true
	}
	return Condition{}, false
}
